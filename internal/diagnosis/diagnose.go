package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Diagnosis is all that there is to say about one resource.
type Diagnosis struct {
	Evidence

	Cause *Cause

	// Fix is a rule that would unblock the resource, if one is safe to add.
	Fix *v1beta1.Rule
}

// Diagnose looks at one resource alone. Call MakeFixesSafe before you show its fix.
func Diagnose(e Evidence) *Diagnosis {
	d := &Diagnosis{Evidence: e}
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
	case v.Marked() && !d.StepAbsent:
		return MarkedByThisStep
	}
	if cause := d.whatAnotherStepDoes(); cause != nil {
		return cause
	}
	if cause := d.whatThisStepAwaits(); cause != nil {
		return cause
	}
	if d.Reported == ReportedReady {
		return CountedReady
	}

	cause := d.whyNoStepMarksIt()
	switch {
	case cause.State() != Stuck:
		return cause
	case d.Others.AnnotatingStep != "" && d.Reported == ReportedUnready:
		return AnnotationMayHold
	case d.Others.AnnotatingStep != "":
		return AnnotationMayMark
	case d.Others.UnknownStep != "" && !d.unknownStepDidNotMark(cause):
		return UnknownStepMayMark
	}
	return cause
}

// whatAnotherStepDoes returns nil if no other step marks the resource or waits for it.
func (d *Diagnosis) whatAnotherStepDoes() *Cause {
	// Before v0.6.0 function-auto-ready marks nothing on existence, so believe what it did.
	wasLeft := d.View == FromRequest || d.Reported == ReportedUnready
	switch action := d.Others.Action; {
	case action == NoAction:
		return nil
	case action == MarksOnExistence && !wasLeft:
		return MarkedOnExistence
	case action == JudgesHealth:
		return HealthJudgedElsewhere
	case d.Verdict.Facts.Conditions.IsReady():
		return MarkedOnReadyTrue
	case getsReadyCondition(d.Verdict.Facts):
		return AwaitsReady
	}
	return nil
}

// whatThisStepAwaits returns nil unless our step will mark the resource once its status changes.
func (d *Diagnosis) whatThisStepAwaits() *Cause {
	switch v := d.Verdict; {
	case d.StepAbsent, v.Excluded():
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
	return d.View == FromCluster && !hasStatus(f) && d.schemaSays("status") == readiness.RuledOut
}

// unknownStepDidNotMark is true if Crossplane counts the resource unready though
// it has nothing left to report, so a step that was going to mark it would have.
func (d *Diagnosis) unknownStepDidNotMark(cause *Cause) bool {
	f := d.Verdict.Facts
	if d.Reported != ReportedUnready {
		return false
	}
	if cause == HasSuccessConditions {
		return len(f.Conditions.Unmet(conditionsToAwait(f))) == 0
	}
	return cause == NeverHasStatus || f.Kind.Class == readiness.Known || f.Conditions.IsReady()
}

// deferToCrossplane lets the XR's own Ready condition overrule our account of its pipeline.
func (d *Diagnosis) deferToCrossplane(cause *Cause) *Cause {
	switch {
	case d.Reported == ReportedReady && cause.State() == Waiting && cause != BeingDeleted:
		return CountedReady
	case d.Reported != ReportedUnready || cause.State() != Ready:
		return cause
	case d.Others.AnnotatingStep != "":
		return AnnotationMayHold
	case d.Others.Action == JudgesHealth:
		return HealthJudgedElsewhere
	case d.Verdict.By.Source == readiness.BySchema:
		return SchemaMayBeOld
	}
	return CountedUnready
}

func (d *Diagnosis) schemaSays(path ...string) readiness.Presence {
	return d.Schemas.Field(d.Verdict.Resource.Type(), path...)
}

// getsReadyCondition is true for a resource that has a Ready condition, or will have.
func getsReadyCondition(f *readiness.Facts) bool {
	return f.Managed || f.Kind.Class == readiness.ReportsReady || f.Conditions.HasReady()
}

// hasStatus is false if the live status is absent, null or {}.
func hasStatus(f *readiness.Facts) bool {
	status := object.Field(f.Observed, "status")
	if fields := status.GetStructValue(); fields != nil {
		return len(fields.GetFields()) > 0
	}
	return object.IsSet(status)
}
