package diagnosis

import (
	"cmp"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Diagnosis is all that there is to say about one resource.
type Diagnosis struct {
	// Verdict is that of our step. If the pipeline lacks the step, it is what the step would say.
	Verdict readiness.Verdict

	Cause *Cause

	// Fix is a rule that would unblock the resource, if one is safe to add.
	Fix *v1beta1.Rule

	// awaited are the conditions that mean success for its kind, as far as we have seen them.
	awaited []string

	// otherwise is what holds if another step is the last to write it, unless that too is Ready.
	otherwise *Diagnosis

	evidence
}

// evidence is all that we know of a resource beside its verdict.
type evidence struct {
	view    View
	schemas readiness.Schemas

	others   pipeline.Treatment
	reported report

	// check is nil unless the resource has a readiness check of its own.
	check       *pipeline.Check
	checkResult pipeline.CheckResult

	stepAbsent, hasWarning, peerHasStatus bool
}

// diagnose looks at one resource alone, so its fix may not be safe yet.
func diagnose(v readiness.Verdict, e evidence) *Diagnosis {
	d := &Diagnosis{Verdict: v, evidence: e}
	d.setCause(d.findCause())
	return d
}

func (d *Diagnosis) setCause(cause *Cause) {
	d.Cause, d.Fix = cause, d.fixFor(cause)
}

// State returns the resource's state.
func (d *Diagnosis) State() State {
	return d.Cause.State()
}

func (d *Diagnosis) findCause() *Cause {
	switch v := d.Verdict; {
	case v.Reason == readiness.EarlierVerdict:
		return DecidedEarlier
	case v.Reason == readiness.NotObserved:
		return DoesNotExist
	case v.Reason == readiness.Terminating:
		return BeingDeleted
	case d.others.HoldingStep != "" && !d.isCountedReady():
		return AnnotationMayHold
	case v.Marked() && d.ourStepCounts() && d.others.Action != pipeline.JudgesByCEL:
		return MarkedByThisStep
	}
	if cause := cmp.Or(d.whatAnotherStepDoes(), d.whatThisStepAwaits()); cause != nil {
		if cause == AwaitsReady {
			return cmp.Or(d.whyAnObjectNeverTurnsReady(), cause)
		}
		return cause
	}
	if d.isCountedReady() {
		return CountedReady
	}

	cause := d.whyNoStepMarksIt()
	switch {
	case cause == MayBeStarting && d.others.MarkingStep+d.others.UnknownStep != "":
		return OtherStepMayMark
	case cause.State() != Stuck:
		return cause
	case d.others.RunsNoFunction:
		return RunsNoFunction
	case d.others.MarkingStep != "", d.others.UnknownStep != "" && !d.unknownStepDidNotMark(cause):
		return OtherStepMayMark
	}
	return cause
}

// ourStepCounts is true if a mark of our step would last to the end of the pipeline.
func (d *Diagnosis) ourStepCounts() bool {
	return !d.stepAbsent && !d.others.OursTooEarly
}

// IsReadyOverAFailingCheck is true if the resource counts as ready while its own readiness check fails.
func (d *Diagnosis) IsReadyOverAFailingCheck() bool {
	return d.State() == Ready && d.checkResult == pipeline.CheckFails
}

// OverridesCheck is true if a step marks the resource though its own readiness check fails, or may.
func (d *Diagnosis) OverridesCheck() bool {
	return d.Cause == MarkedByAnotherStep && d.Verdict.Resource.HeldByCheck
}

// whatAnotherStepDoes returns nil if no other step marks the resource or waits for it.
func (d *Diagnosis) whatAnotherStepDoes() *Cause {
	action, f := d.others.Action, d.Verdict.Facts
	if action == pipeline.JudgesByCEL {
		return AwaitsCEL
	}
	if d.view != FromRequest && d.anotherStepWouldMark() {
		return MarkedByAnotherStep
	}
	if cause := d.whatItsCheckDoes(); cause != nil {
		return cause
	}
	switch {
	case d.view == FromRequest && d.passesTheOtherStepsTest():
		return LeftByEarlierSteps
	case action == pipeline.JudgesHealth:
		return AwaitsAutoReady
	case action != pipeline.NoAction && f.GetsReadyCondition():
		return AwaitsReady
	}
	return nil
}

// anotherStepWouldMark predicts what steps do that we have not seen run.
func (d *Diagnosis) anotherStepWouldMark() bool {
	// Before v0.6.0 function-auto-ready has no checks, so believe what it did.
	anOldOneLeftIt := d.reported == reportedUnready && d.others.ActorMayBeOld
	if d.others.Action == pipeline.MarksOnExistence && !anOldOneLeftIt {
		return true
	}
	return d.passesTheOtherStepsTest()
}

// passesTheOtherStepsTest is true if the resource has the status that another step waits for.
func (d *Diagnosis) passesTheOtherStepsTest() bool {
	f := d.Verdict.Facts
	if d.others.Action == pipeline.JudgesHealth && pipeline.PassesAutoReady(f.Resource) {
		return true
	}
	return d.others.Action != pipeline.NoAction && f.Conditions.IsReady()
}

// whatItsCheckDoes returns nil if the resource has no check, or a later step drops the check's mark and ours would not stand in.
func (d *Diagnosis) whatItsCheckDoes() *Cause {
	switch {
	case d.check == nil:
		return nil
	case d.checkResult != pipeline.CheckPasses:
		if d.view == FromRequest || d.others.WriterChecksIt || d.ourStepAwaitsOnlyTheCheck() {
			return AwaitsCheck
		}
	case d.check.MayNeverMark():
		return CheckMayNeverMark
	case d.others.WriterChecksIt:
		return MarkedByItsCheck
	case d.view == FromRequest && d.check.FollowsOurStep:
		return LeftByEarlierSteps
	}
	return nil
}

// ourStepAwaitsOnlyTheCheck is true if our step will mark the resource once it passes its check, and is otherwise healthy.
func (d *Diagnosis) ourStepAwaitsOnlyTheCheck() bool {
	passing := d.Verdict.Resource
	passing.HeldByCheck = false
	v := d.Verdict.Policy.Decide(passing, d.schemas)
	awaitsHealth := v.Reason == readiness.AwaitingConditions || v.Selected() && v.Facts.GetsReadyCondition()
	return d.ourStepCounts() && (v.Marked() || awaitsHealth)
}

// whatThisStepAwaits returns nil unless our step will mark the resource once its status changes.
func (d *Diagnosis) whatThisStepAwaits() *Cause {
	switch v := d.Verdict; {
	case !d.ourStepCounts(), v.Excluded():
		return nil
	case d.awaitsRuleConditions():
		return AwaitsRuleConditions
	case v.Reason == readiness.AwaitingConditions:
		return nil
	case v.Facts.ReportsAnError() && (v.Selected() || v.Policy.AutoDetect != v1beta1.AutoDetectNone):
		return KnownKindFailing
	case v.Selected() && v.Facts.GetsReadyCondition():
		return AwaitsReady
	}
	return nil
}

// awaitsRuleConditions is true if a rule waits for readyConditions that may yet come.
func (d *Diagnosis) awaitsRuleConditions() bool {
	return d.Verdict.Reason == readiness.AwaitingConditions && !d.neverGetsConditions()
}

// neverGetsConditions is true if a rule's readyConditions would be awaited in vain.
func (d *Diagnosis) neverGetsConditions() bool {
	f := d.Verdict.Facts
	if len(f.Conditions.All()) > 0 {
		return false
	}
	if f.Kind.Class == readiness.Known && !d.Verdict.By.IsExactFor(f) {
		return true
	}
	if f.ConditionsElsewhere() != "" {
		return true
	}
	return d.view == FromCluster && d.schemaSays("status", "conditions") == readiness.RuledOut
}

// unknownStepDidNotMark is true if Crossplane counts the resource unready though
// it has nothing left to report, so a step that was going to mark it would have.
func (d *Diagnosis) unknownStepDidNotMark(cause *Cause) bool {
	f := d.Verdict.Facts
	if d.reported != reportedUnready {
		return false
	}
	switch cause {
	case HasSuccessConditions:
		return len(f.Conditions.Unmet(d.awaited)) == 0
	case HealthNotJudged:
		// That step may read what we don't.
		return false
	}
	return cause == NeverHasStatus || cause == MarkDropped || f.Kind.Class == readiness.Known || f.Conditions.IsReady()
}

func (d *Diagnosis) schemaSays(path ...string) readiness.Presence {
	return d.schemas.Field(d.Verdict.Resource.Type(), path...)
}

// hasStatus is false if the live status is absent, null or {}.
func hasStatus(f *readiness.Facts) bool {
	status := object.Field(f.Observed, "status")
	if fields := status.Object(); fields != nil {
		return fields.Len() > 0
	}
	return object.IsSet(status)
}
