package diagnosis

import (
	"strings"
)

// A State says whether a resource holds its XR back, and who can change that.
// The values are printed by the commands, and are stable.
type State string

// The values of State.
const (
	// Ready: a step of the pipeline marks it.
	Ready State = "Ready"
	// Waiting: a step will mark it once its own controller is done.
	Waiting State = "Waiting"
	// Stuck: no step that we see will ever mark it, so the Composition must change.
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
	// details fill in each $name.
	words string
}

// State returns the state that a cause leads to, which is Unknown for nil.
func (c *Cause) State() State {
	if c == nil {
		return Unknown
	}
	return c.state
}

// changesTheInput is true if the advice is about our input, which a pipeline may have more than once.
func (d *Diagnosis) changesTheInput() bool {
	return d.Cause == AutoDetectOff || strings.Contains(d.Cause.words, "$inEveryRun") || d.AsksForReadyConditions()
}

// The causes.
var (
	MarkedByThisStep    = &Cause{Ready, ""}
	MarkedByAnotherStep = &Cause{Ready, "$actor marks it because it $passed$overridingCheck"}
	MarkedByItsCheck    = &Cause{Ready, "it passes the $check"}
	CountedReady        = &Cause{Ready, "it does not hold the XR back$despiteItsCheck"}

	DoesNotExist = &Cause{Missing, "it does not exist yet"}

	BeingDeleted         = &Cause{Waiting, "it is being deleted"}
	AwaitsAutoReady      = &Cause{Waiting, "function-auto-ready marks it once it has $autoReadyWaitsFor$endlessWait"}
	AwaitsCheck          = &Cause{Waiting, "it is marked once it passes the $check$found"}
	AwaitsCEL            = &Cause{Waiting, "it is marked once it passes " + celRule}
	AwaitsReady          = &Cause{Waiting, "$ready"}
	AwaitsRuleConditions = &Cause{Waiting, ""}
	KnownKindFailing     = &Cause{Waiting, "it reports an error in $errorPath, and function-always-ready waits for that to clear"}
	AwaitsAllTrue        = &Cause{Waiting, "its readiness policy AllTrue waits for $notTrue to be True in the $wrappedKind that it wraps. " +
		"If a healthy one doesn't have that, use the policy DeriveFromCelQuery"}
	AwaitsFirstStatus = &Cause{Waiting, "it has no status yet, though its schema declares one. " +
		"Is its controller running? A rule is right only if nothing ever writes that status"}

	DecidedEarlier       = &Cause{Unknown, "an earlier step gave a verdict"}
	LeftByEarlierSteps   = &Cause{Unknown, "no step has marked it so far, though its status would allow that. A later step may"}
	ExcludedWithoutReady = &Cause{Unknown, "it has no Ready condition, so only another step could mark it. " +
		"To stop waiting for it, select it with when: Exists instead$inEveryRun"}
	OtherStepMayMark    = &Cause{Unknown, "$mayMark"}
	AnnotationMayHold   = &Cause{Unknown, "a ready annotation in step $holdingStep may hold it at False. See what that annotation waits for"}
	SecretMayHavePassed = &Cause{Unknown, "it is marked once it passes the $check. We don't read a Secret's data, " +
		"and the XR's Ready condition doesn't show whether it has"}
	SecretMayHaveLostItsMark = &Cause{Unknown, "we don't read a Secret's data. Either it fails the $check, " +
		"or step $writer writes it again, which drops that mark"}
	CheckMayNeverMark = &Cause{Unknown, "it has the $check, and function-patch-and-transform v0.10.8 never passes MatchInteger$found. " +
		"function-always-ready does test it. To have it marked once it passes, $selectByName$inEveryRun"}
	CELMayHavePassed = &Cause{Unknown, "it is marked once it passes " + celRule + ". The XR's Ready condition doesn't show whether it has"}
	MarkMayBeDropped = &Cause{Unknown, "step $writer may write it again, which drops its mark"}
	CountedUnready   = &Cause{Unknown, "it should be marked, yet Crossplane $counts. The XR may not have caught up, " +
		"a function may be down or old, or another step may hold it back"}
	SchemaMayNotCome = &Cause{Unknown, "that works only if the function gets the schema. Crossplane sends none before 2.2, " +
		"and can cache an old one. A rule for its kind needs no schema$inEveryRun"}
	MayBeStarting   = &Cause{Unknown, "it has no Ready condition, and no step reads $health. If its kind never gets one, $howToJudge"}
	SchemaNotAtHand = &Cause{Unknown, "only its schema can tell whether autoDetect: Schema marks it. " +
		"The why command reads that from a cluster"}
	SchemaInconclusive = &Cause{Unknown, "it has no status, and its schema is missing or allows any field. " +
		"A rule is right only if nothing ever writes a status"}

	BadAnnotation = &Cause{Stuck, "$mendAnnotation"}
	StepAbsent    = &Cause{Stuck, "no step marks it, so the pipeline needs function-always-ready"}
	MarkDropped   = &Cause{Stuck, "step $writer comes later, and writes it without a mark. " +
		"So function-always-ready needs a run after that step$found"}
	AutoReadyMarkDropped = &Cause{Stuck, "step $writer comes after function-auto-ready, and writes it without a mark. $addAutoReady"}
	CheckMarkDropped     = &Cause{Stuck, "step $writer writes it again after the $check, which drops that mark$found. " +
		"function-always-ready tests that check too, so $selectByName$inEveryRun"}
	CheckLeftNoMark = &Cause{Stuck, "it passes the $check, yet came here without a mark. If a later step writes it again, " +
		"$selectByName$inEveryRun"}
	AutoReadyTooOld = &Cause{Stuck, "the installed function-auto-ready reads only Ready=True for it. " +
		"It needs $newerVersion or later. Before you upgrade, see part 2 of docs/migrating.md in function-always-ready's manual"}
	RunsNoFunction = &Cause{Stuck, "its Composition waits for Ready=True, which it does not report. " +
		"Give it a readiness check, or convert the Composition to mode: Pipeline and add function-always-ready"}
	AutoDetectOff        = &Cause{Stuck, "it is a known kind, but autoDetect is not KnownKinds$askWhy"}
	AutoReadyAbsent      = &Cause{Stuck, "no step checks its readiness, as function-auto-ready would. $addAutoReady"}
	HasKnownConditions   = &Cause{Stuck, "its kind has no Ready condition, so it needs a rule that waits for $knownConditions$inEveryRun"}
	HealthNotJudged      = &Cause{Stuck, "$noStep reads $health. To wait for its health, $howToJudge"}
	RuleMissesConditions = &Cause{Stuck, "a rule reads only status.conditions, and it has its own under $conditionsPath. " +
		"Remove that rule, and $useCEL"}
	WrapsAKindWithNoHealth = &Cause{Stuck, "its readiness policy $policy waits for $policyWaitsFor, which the $wrappedKind in it " +
		"never gets. Remove spec.readiness, as that kind has no health to report"}
	WrapsAKindWithOtherHealth = &Cause{Stuck, "its readiness policy $policy waits for $policyWaitsFor, which the $wrappedKind in it " +
		"never gets. Use the policy DeriveFromCelQuery, as function-always-ready's manual shows in docs/troubleshooting.md"}
	MayGetAStatus = &Cause{Stuck, "it has no status yet, but $statusSign. A rule for its kind could mark a failing one, " +
		"so check that its controller runs"}
	NeverHasStatus     = &Cause{Stuck, "its kind never has a status, so it needs a rule$inEveryRun"}
	MayNeverHaveStatus = &Cause{Stuck, "it has no status, $ifItNeverHasOne, it needs a rule$inEveryRun"}
)
