package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// This file is about a resource that a step marks, or will mark.

// whatAnotherStepDoes returns nil if no other step marks the resource or waits for it.
func (d *Diagnosis) whatAnotherStepDoes() *Cause {
	action, f := d.others.Marker.Action, d.Verdict.Facts
	if action == pipeline.JudgesByCEL {
		return AwaitsCEL
	}
	if !d.EarlierStepsRan && d.anotherStepWouldMark() {
		return MarkedByAnotherStep
	}
	if cause := d.whatItsCheckDoes(); cause != nil {
		return cause
	}
	switch {
	case d.EarlierStepsRan && d.passesTheOtherStepsTest():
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
	anOldOneLeftIt := d.reported == reportedUnready && d.others.Marker.MayBeOld
	if d.others.Marker.Action == pipeline.MarksOnExistence && !anOldOneLeftIt {
		return true
	}
	return d.passesTheOtherStepsTest()
}

// passesTheOtherStepsTest is true if the resource has the status that another step waits for.
func (d *Diagnosis) passesTheOtherStepsTest() bool {
	f := d.Verdict.Facts
	if d.others.Marker.Action == pipeline.JudgesHealth && pipeline.PassesAutoReady(f.Resource) {
		return true
	}
	return d.others.Marker.Action != pipeline.NoAction && f.Conditions.IsReady()
}

// whatThisStepAwaits returns nil unless our step will mark the resource once its status changes.
func (d *Diagnosis) whatThisStepAwaits() *Cause {
	v := d.Verdict
	isOursToMark := v.Selected() || v.Policy.AutoDetect != v1beta1.AutoDetectNone
	switch {
	case !d.ourStepCounts(), v.Excluded():
		return nil
	case d.awaitsRuleConditions():
		return AwaitsRuleConditions
	case v.Reason == readiness.AwaitingConditions:
		return nil
	case v.Facts.ReportsAnError() && isOursToMark:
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
	return d.CanReadAnySchema && d.schemaSays("status", "conditions") == readiness.RuledOut
}
