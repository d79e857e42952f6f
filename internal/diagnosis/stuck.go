package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// whyNoStepMarksIt chooses the advice for a resource that no step is known to mark.
// A rule is advised only where it waits for evidence, or there is nothing to wait for.
func (d *Diagnosis) whyNoStepMarksIt() *Cause {
	v, f := d.Verdict, d.Verdict.Facts
	needsAutoReady := d.others.AutoReadyWouldCheck || getsReadyCondition(f)
	switch {
	case v.Reason == readiness.Excluded && !f.Conditions.HasReady():
		return ExcludedWithoutReady
	case v.Reason == readiness.BadAnnotation && object.IsString(f.Annotation(v1beta1.AnnotationReady)):
		return AnnotationMisspelt
	case v.Reason == readiness.BadAnnotation:
		return AnnotationUnquoted
	case d.others.OursTooEarly && (v.Marked() || v.Reason == readiness.AwaitingConditions):
		return MarkDropped
	case d.others.AutoReadyTooEarly && needsAutoReady:
		return AutoReadyMarkDropped
	case d.others.AutoReadyNeeds != "":
		return AutoReadyTooOld
	case d.stepAbsent && d.detectionWouldMark():
		return StepAbsent
	case v.Policy.AutoDetect == v1beta1.AutoDetectNone && d.detectionWouldMark():
		return AutoDetectOff
	case needsAutoReady:
		return AutoReadyAbsent
	case hasStatus(f) || f.Kind.Class == readiness.HasHealth:
		return d.whyItsStatusIsNotRead()
	}
	return d.whyItHasNoStatus()
}

// whyItsStatusIsNotRead is for a resource that reports something, but not Ready.
func (d *Diagnosis) whyItsStatusIsNotRead() *Cause {
	switch f := d.Verdict.Facts; {
	case failsDespiteSuccessConditions(f):
		return FailsDespiteSuccess
	case len(conditionsToAwait(f)) > 0:
		return HasSuccessConditions
	case len(f.Kind.ReadyConditions) > 0:
		return LacksSuccessConditions
	case f.Kind.Class == readiness.Unlisted && d.view == FromCluster && d.schemaSays("status", "conditions") != readiness.RuledOut:
		return MayBeStarting
	}
	return HealthNotJudged
}

// detectionWouldMark is true if our step, with autoDetect: KnownKinds, would mark the
// resource now or once its error clears.
func (d *Diagnosis) detectionWouldMark() bool {
	detecting := *d.Verdict.Policy
	detecting.AutoDetect = v1beta1.AutoDetectKnownKinds
	v := detecting.Decide(d.Verdict.Resource, nil)
	return v.Marked() || v.Facts.ReportsAnError() && !v.Excluded()
}

// whyItHasNoStatus tells a new object from one whose kind never has a status, as
// far as the schemas at hand allow.
func (d *Diagnosis) whyItHasNoStatus() *Cause {
	if d.view == FromCluster {
		switch d.schemaSays("status") {
		case readiness.RuledOut:
			return NeverHasStatus
		case readiness.Declared:
			return AwaitsFirstStatus
		}
		return SchemaInconclusive
	}
	switch {
	case !d.Verdict.NeedsSchema:
		return NoStatusYet
	case d.view == FromFiles:
		return SchemaNotAtHand
	case d.schemaSays("status") == readiness.SchemaMissing:
		return NoSchemaCame
	}
	return SchemaAllowsStatus
}
