package readiness

// A State says whether a resource holds its XR back, and who can change that.
// The values are printed by the commands, and are stable.
type State string

// The values of State.
const (
	// Ready: a step of the pipeline marks it.
	Ready State = "Ready"
	// Waiting: a step will mark it once its own controller is done.
	Waiting State = "Waiting"
	// Stuck: no step will ever mark it, so the Composition must change.
	Stuck State = "Stuck"
	// Missing: the XR refers to it, but it does not exist.
	Missing State = "Missing"
	// Unknown: what we were given cannot tell.
	Unknown State = "Unknown"
)

// A Cause is the reason for a State, in the detail that its message and fix need.
type Cause int

// The values of Cause. State groups them.
const (
	MarkedByThisStep Cause = iota
	MarkedOnExistence
	MarkedOnReadyTrue
	CountedReady

	DoesNotExist

	BeingDeleted
	HealthJudgedElsewhere
	AwaitsReadyCondition
	AwaitsReadyConditions
	KnownKindFailing
	AwaitsFirstStatus

	DecidedEarlier
	ExcludedWithoutReady
	AnnotationMayDecide
	OpaqueStepMayMark
	CountedUnready
	SchemaNotAtHand
	SchemaInconclusive

	AnnotationInvalid
	StepAbsent
	AutoDetectOff
	AutoReadyAbsent
	HasSuccessConditions
	HealthNotJudged
	PeerHasStatus
	SchemaAllowsStatus
	NeverHasStatus
	NoSchemaCame
	NoStatusYet
)

// State returns the state that a cause leads to.
func (c Cause) State() State {
	switch c {
	case MarkedByThisStep, MarkedOnExistence, MarkedOnReadyTrue, CountedReady:
		return Ready
	case DoesNotExist:
		return Missing
	case BeingDeleted, HealthJudgedElsewhere, AwaitsReadyCondition, AwaitsReadyConditions, KnownKindFailing, AwaitsFirstStatus:
		return Waiting
	case AnnotationInvalid, StepAbsent, AutoDetectOff, AutoReadyAbsent, HasSuccessConditions, HealthNotJudged,
		PeerHasStatus, SchemaAllowsStatus, NeverHasStatus, NoSchemaCame, NoStatusYet:
		return Stuck
	}
	return Unknown
}
