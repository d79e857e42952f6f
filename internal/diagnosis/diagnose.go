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

	evidence
}

// evidence is all that we know of a resource beside its verdict.
type evidence struct {
	view    View
	schemas readiness.Schemas

	others   pipeline.Treatment
	reported report

	stepAbsent, hasWarning bool
}

// diagnose looks at one resource alone, so its fix may not be safe yet.
func diagnose(v readiness.Verdict, e evidence) *Diagnosis {
	d := &Diagnosis{Verdict: v, evidence: e}
	d.Cause = d.deferToCrossplane(d.findCause())
	d.Fix = fixFor(d.Cause, d.Verdict.Facts)
	return d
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
	case v.Marked() && d.ourStepCounts():
		return MarkedByThisStep
	}
	if cause := cmp.Or(d.whatAnotherStepDoes(), d.whatThisStepAwaits(), d.countedReady()); cause != nil {
		return cause
	}

	cause := d.whyNoStepMarksIt()
	switch {
	case cause.State() != Stuck:
		return cause
	case d.others.RunsNoFunction:
		return RunsNoFunction
	case d.others.MarkingStep != "":
		return AnnotationMayMark
	case d.others.UnknownStep != "" && !d.unknownStepDidNotMark(cause):
		return UnknownStepMayMark
	}
	return cause
}

// ourStepCounts is true if a mark of our step would last to the end of the pipeline.
func (d *Diagnosis) ourStepCounts() bool {
	return !d.stepAbsent && !d.others.OursTooEarly
}

// OverridesCheck is true if a step marks the resource whether or not its own readiness check passes.
func (d *Diagnosis) OverridesCheck() bool {
	return d.others.Check != "" && (d.Cause == MarkedOnExistence || d.Cause == MarkedOnReadyTrue)
}

// whatAnotherStepDoes returns nil if no other step marks the resource or waits for it.
func (d *Diagnosis) whatAnotherStepDoes() *Cause {
	// Before v0.6.0 function-auto-ready marks nothing on existence, so believe what it did.
	wasLeft := d.view == FromRequest || d.reported == reportedUnready && d.others.ActorMayBeOld
	switch action, f := d.others.Action, d.Verdict.Facts; {
	case action == pipeline.JudgesByCEL:
		return AwaitsCELRule
	case action == pipeline.MarksOnExistence && !wasLeft:
		return MarkedOnExistence
	case action != pipeline.NoAction && f.Conditions.IsReady():
		return MarkedOnReadyTrue
	case d.Verdict.Resource.HasCheck:
		return AwaitsCheck
	case action == pipeline.JudgesHealth:
		return AwaitsAutoReady
	case action != pipeline.NoAction && getsReadyCondition(f):
		return AwaitsReady
	}
	return nil
}

// whatThisStepAwaits returns nil unless our step will mark the resource once its status changes.
func (d *Diagnosis) whatThisStepAwaits() *Cause {
	switch v := d.Verdict; {
	case !d.ourStepCounts(), v.Excluded():
		return nil
	case v.Reason == readiness.AwaitingConditions && d.neverGetsConditions():
		return nil
	case v.Reason == readiness.AwaitingConditions:
		return AwaitsRuleConditions
	case v.Facts.ReportsAnError() && (v.Selected() || v.Policy.AutoDetect != v1beta1.AutoDetectNone):
		return KnownKindFailing
	case v.Selected() && getsReadyCondition(v.Facts):
		return AwaitsReady
	}
	return nil
}

// neverGetsConditions is true if a rule's readyConditions would be awaited in vain.
func (d *Diagnosis) neverGetsConditions() bool {
	f := d.Verdict.Facts
	if f.Kind.Class == readiness.Known && len(f.Conditions.All) == 0 && !d.Verdict.By.IsExactFor(f) {
		return true
	}
	return d.view == FromCluster && !hasStatus(f) && d.schemaSays("status") == readiness.RuledOut
}

// unknownStepDidNotMark is true if Crossplane counts the resource unready though
// it has nothing left to report, so a step that was going to mark it would have.
func (d *Diagnosis) unknownStepDidNotMark(cause *Cause) bool {
	f := d.Verdict.Facts
	if d.reported != reportedUnready {
		return false
	}
	if cause == HasSuccessConditions {
		return len(f.Conditions.Unmet(conditionsToAwait(f))) == 0
	}
	return cause == NeverHasStatus || cause == MarkDropped || f.Kind.Class == readiness.Known || f.Conditions.IsReady()
}

// countedReady returns nil unless Crossplane shows that it does not wait for the resource.
func (d *Diagnosis) countedReady() *Cause {
	switch d.reported {
	case reportedReady:
		return CountedReady
	case xrIsReady:
		return NotHoldingBack
	}
	return nil
}

// deferToCrossplane lets the XR's own Ready condition overrule our account of its pipeline.
// Where that condition is silent, it doubts a mark that rests on what we can't see.
func (d *Diagnosis) deferToCrossplane(cause *Cause) *Cause {
	counted, unready := d.countedReady(), d.reported == reportedUnready
	bySchema := d.Verdict.By.Source == readiness.BySchema && cause == MarkedByThisStep
	switch {
	case counted != nil && cause.State() == Waiting && cause != BeingDeleted:
		return counted
	case counted != nil, cause.State() != Ready, d.view != FromCluster:
		return cause
	case d.others.HoldingStep != "":
		return AnnotationMayHold
	case d.others.Action == pipeline.JudgesByCEL:
		return AwaitsCELRule
	case bySchema && unready:
		return CountedUnreadyBySchema
	case bySchema:
		return SchemaMayNotCome
	case unready:
		return CountedUnready
	}
	return cause
}

func (d *Diagnosis) schemaSays(path ...string) readiness.Presence {
	return d.schemas.Field(d.Verdict.Resource.Type(), path...)
}

// getsReadyCondition is true for a resource that has a Ready condition, or will have.
func getsReadyCondition(f *readiness.Facts) bool {
	return f.Managed || f.Kind.Class == readiness.ReportsReady || f.Conditions.HasReady()
}

// hasStatus is false if the live status is absent, null or {}.
func hasStatus(f *readiness.Facts) bool {
	status := object.Field(f.Observed, "status")
	if fields := status.Object(); fields != nil {
		return fields.Len() > 0
	}
	return object.IsSet(status)
}
