package diagnosis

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

// A Cause is the reason for a State. Causes are compared as pointers.
type Cause struct {
	state State

	// words follow those of the verdict, and are empty where that says it all.
	// Diagnosis.detail fills in each $name.
	words string
}

// State returns the state that a cause leads to, which is Unknown for nil.
func (c *Cause) State() State {
	if c == nil {
		return Unknown
	}
	return c.state
}

// The causes.
var (
	MarkedByThisStep  = &Cause{Ready, ""}
	MarkedOnExistence = &Cause{Ready, "$actor marks it because it exists"}
	MarkedOnReadyTrue = &Cause{Ready, "it has Ready=True, so $actor marks it"}
	CountedReady      = &Cause{Ready, "Crossplane counts it ready$despite"}

	DoesNotExist = &Cause{Missing, "it does not exist yet"}

	BeingDeleted          = &Cause{Waiting, "it is being deleted"}
	HealthJudgedElsewhere = &Cause{Waiting, "$actor judges its health, and marks it once it is healthy"}
	AwaitsReady           = &Cause{Waiting, "$ready"}
	AwaitsRuleConditions  = &Cause{Waiting, ""}
	KnownKindFailing      = &Cause{Waiting, "its status reports an error, and function-always-ready waits for that to clear"}
	AwaitsFirstStatus     = &Cause{Waiting, "it has no status yet, though its schema declares one. Is its controller running? A rule is right only if nothing ever writes that status"}

	DecidedEarlier       = &Cause{Unknown, "an earlier step gave a verdict"}
	ExcludedWithoutReady = &Cause{Unknown, "it has no Ready condition, so only another step could mark it. To stop waiting for it, select it with when: Exists instead"}
	AnnotationMayMark    = &Cause{Unknown, "a ready annotation in step $annotatingStep may mark it"}
	AnnotationMayHold    = &Cause{Unknown, "a ready annotation in step $annotatingStep may hold it at False. Check that annotation, or remove it"}
	UnknownStepMayMark   = &Cause{Unknown, "no step that we know marks it, but step $unknownStep may"}
	CountedUnready       = &Cause{Unknown, "Crossplane counts it unready all the same. The XR may not have caught up, or an earlier step may hold it back"}
	SchemaMayBeOld       = &Cause{Unknown, "Crossplane counts it unready, and may have cached an old schema. Annotate any CRD, and then the XR"}
	SchemaNotAtHand      = &Cause{Unknown, "only its schema can tell whether autoDetect: Schema marks it. The why command reads that from a cluster"}
	SchemaInconclusive   = &Cause{Unknown, "it has no status, and its schema is missing or allows any field. A rule is right only if nothing ever writes a status"}

	AnnotationMisspelt     = &Cause{Stuck, "correct it$andAddStep"}
	AnnotationUnquoted     = &Cause{Stuck, "quote it$andAddStep. Crossplane drops all of a resource's annotations when one is not a string"}
	StepAbsent             = &Cause{Stuck, "no step marks it. Add function-always-ready to the pipeline"}
	AutoDetectOff          = &Cause{Stuck, "it is a known kind; set autoDetect: KnownKinds"}
	AutoReadyAbsent        = &Cause{Stuck, "no step checks its readiness. Add function-auto-ready before function-always-ready"}
	HasSuccessConditions   = &Cause{Stuck, "it has no Ready condition, but others that mean success. It needs a rule whose readyConditions are those seen so far$unread"}
	LacksSuccessConditions = &Cause{Stuck, "its kind never reports Ready. A rule with readyConditions can wait for $kindConditions, which it does not have yet"}
	HealthNotJudged        = &Cause{Stuck, "no step reads $health. $waysToJudge"}
	PeerHasStatus          = &Cause{Stuck, "it has no status yet, but another of its kind has one. A rule for its kind alone could mark a failing one"}
	SchemaAllowsStatus     = &Cause{Stuck, "it has no status yet, but its schema declares a status or allows any field. Check that its controller runs"}
	NeverHasStatus         = &Cause{Stuck, "its kind never has a status, so it needs a rule"}
	NoSchemaCame           = &Cause{Stuck, "it has no status, and no schema came for it. If its kind never has a status, it needs a rule"}
	NoStatusYet            = &Cause{Stuck, "it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule"}
)
