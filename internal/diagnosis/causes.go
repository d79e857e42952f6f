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
	MarkedOnExistence = &Cause{Ready, "$actor marks it because it exists$overridingCheck"}
	MarkedOnReadyTrue = &Cause{Ready, "it has Ready=True, so $actor marks it$overridingCheck"}
	CountedReady      = &Cause{Ready, "Crossplane counts it ready"}
	NotHoldingBack    = &Cause{Ready, "it does not hold the XR back"}

	DoesNotExist = &Cause{Missing, "it does not exist yet"}

	BeingDeleted         = &Cause{Waiting, "it is being deleted"}
	AwaitsAutoReady      = &Cause{Waiting, "function-auto-ready marks it once it has $needs$mayHavePassed"}
	AwaitsCELRule        = &Cause{Waiting, "a CEL rule of function-auto-ready judges it, provided that function runs with $celGate$mayHavePassed"}
	AwaitsCheck          = &Cause{Waiting, "it is marked once it passes $check$mayHavePassed"}
	AwaitsReady          = &Cause{Waiting, "$ready"}
	AwaitsRuleConditions = &Cause{Waiting, ""}
	KnownKindFailing     = &Cause{Waiting, "its status reports an error, and function-always-ready waits for that to clear"}
	AwaitsFirstStatus    = &Cause{Waiting, "it has no status yet, though its schema declares one. Is its controller running? A rule is right only if nothing ever writes that status"}

	DecidedEarlier         = &Cause{Unknown, "an earlier step gave a verdict"}
	ExcludedWithoutReady   = &Cause{Unknown, "it has no Ready condition, so only another step could mark it. To stop waiting for it, select it with when: Exists instead"}
	AnnotationMayMark      = &Cause{Unknown, "a ready annotation in step $markingStep may mark it"}
	AnnotationMayHold      = &Cause{Unknown, "a ready annotation in step $holdingStep may hold it at False. Check that annotation, or remove it"}
	UnknownStepMayMark     = &Cause{Unknown, "no step that we know marks it, but step $unknownStep may"}
	CountedUnready         = &Cause{Unknown, "it should be marked, yet Crossplane counts it unready. The XR may not have caught up, a function may be down, or an earlier step may hold it back"}
	CountedUnreadyBySchema = &Cause{Unknown, "it should be marked, yet Crossplane counts it unready. A function may be down, or the schema may be at fault: $schemaLimits"}
	SchemaMayNotCome       = &Cause{Unknown, "that works only if the function gets the schema: $schemaLimits"}
	MayBeStarting          = &Cause{Unknown, "it has no Ready condition, and may still be starting. If its kind never gets one, no step reads $health. $waysToJudge"}
	SchemaNotAtHand        = &Cause{Unknown, "only its schema can tell whether autoDetect: Schema marks it. The why command reads that from a cluster"}
	SchemaInconclusive     = &Cause{Unknown, "it has no status, and its schema is missing or allows any field. A rule is right only if nothing ever writes a status"}

	AnnotationMisspelt     = &Cause{Stuck, "correct it$andAddStep"}
	AnnotationUnquoted     = &Cause{Stuck, "quote it$andAddStep. Crossplane drops all of a resource's annotations when one is not a string"}
	StepAbsent             = &Cause{Stuck, "no step marks it. Add function-always-ready to the pipeline"}
	MarkDropped            = &Cause{Stuck, "step $writer comes later, and writes it without a mark. Run function-always-ready after that step"}
	AutoReadyMarkDropped   = &Cause{Stuck, "step $writer comes after function-auto-ready, and writes it without a mark. Run function-auto-ready after that step"}
	AutoReadyTooOld        = &Cause{Stuck, "the installed function-auto-ready reads only Ready=True for it. Upgrade that function to $autoReadyNeeds or later"}
	RunsNoFunction         = &Cause{Stuck, "its Composition waits for Ready=True, which it does not report. Give it a readiness check, or convert the Composition to mode: Pipeline and add function-always-ready"}
	AutoDetectOff          = &Cause{Stuck, "it is a known kind; set autoDetect: KnownKinds"}
	AutoReadyAbsent        = &Cause{Stuck, "no step checks its readiness. Add function-auto-ready before function-always-ready"}
	HasSuccessConditions   = &Cause{Stuck, "it has no Ready condition, but others that mean success. It needs a rule whose readyConditions are those seen so far$unread"}
	LacksSuccessConditions = &Cause{Stuck, "its kind never reports Ready. A rule with readyConditions can wait for $kindConditions, which it does not have yet"}
	HealthNotJudged        = &Cause{Stuck, "no step reads $health. $waysToJudge"}
	FailsDespiteSuccess    = &Cause{Stuck, "its kind can report success beside a failure, so readyConditions could mark a failing one. A CEL rule of function-auto-ready can judge it, with $celGate"}
	PeerHasStatus          = &Cause{Stuck, "it has no status yet, but another of its kind has one. A rule for its kind alone could mark a failing one"}
	SchemaAllowsStatus     = &Cause{Stuck, "it has no status yet, but its schema declares a status or allows any field. Check that its controller runs"}
	NeverHasStatus         = &Cause{Stuck, "its kind never has a status, so it needs a rule"}
	NoSchemaCame           = &Cause{Stuck, "it has no status, and no schema came for it. If its kind never has a status, it needs a rule"}
	NoStatusYet            = &Cause{Stuck, "it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule"}
)
