package diagnosis

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// whyNoStepMarksIt chooses the advice for a resource that no step is known to mark.
// A rule is advised only where it waits for evidence, or there is nothing to wait for.
func (d *Diagnosis) whyNoStepMarksIt() *Cause {
	v, f := d.Verdict, d.Verdict.Facts
	switch {
	case v.Reason == readiness.Excluded && !f.Conditions.HasReady():
		return ExcludedWithoutReady
	case v.Reason == readiness.BadAnnotation:
		return BadAnnotation
	}
	if cause := d.whatThePipelineLacks(); cause != nil {
		return cause
	}
	switch {
	case v.Reason == readiness.AwaitingConditions && f.ConditionsElsewhere() != "":
		return RuleMissesConditions
	case hasStatus(f), f.Kind.Class == readiness.HasHealth:
		return d.whyItsStatusIsNotRead()
	}
	return d.whyItHasNoStatus()
}

// whatThePipelineLacks returns nil unless a step that is absent, misplaced, too old or turned off would mark the resource.
func (d *Diagnosis) whatThePipelineLacks() *Cause {
	v, writer := d.verdictOnceItsCheckPasses(), d.others.Writer
	ourStepWouldMark := v.Marked() || d.awaitsRuleConditions() || d.check != nil && marksInTime(v)
	autoReadyWouldMark := d.others.AutoReady.WouldCheck || v.Facts.GetsReadyCondition()

	// function-auto-ready is no cure for a resource with a check of its own, as it would override that.
	hasCheck := d.check != nil
	switch {
	case writer.DropsOurMark && ourStepWouldMark:
		return MarkDropped
	case writer.DropsAutoReadysMark && autoReadyWouldMark && !hasCheck:
		return AutoReadyMarkDropped
	case d.others.AutoReady.NewerVersion != "" && !hasCheck:
		return AutoReadyTooOld
	case d.stepAbsent && d.detectionWouldMark():
		return StepAbsent
	case v.Policy.AutoDetect == v1beta1.AutoDetectNone && d.detectionWouldMark():
		return AutoDetectOff
	case hasCheck && d.EarlierStepsRan:
		return CheckLeftNoMark
	case hasCheck:
		return CheckMarkDropped
	case autoReadyWouldMark:
		return AutoReadyAbsent
	}
	return nil
}

// whyItsStatusIsNotRead is for a resource that reports something, but not Ready.
func (d *Diagnosis) whyItsStatusIsNotRead() *Cause {
	f := d.Verdict.Facts
	showsSuccess := func(c object.Condition) bool { return health.IsGoodNews(c.Type) || health.EndsARollout(c) }
	switch known := f.Kind.ReadyConditions; {
	case len(known) > 0 && (len(f.Conditions.Unmet(known)) > 0 || !d.hasBadNews()):
		return HasKnownConditions
	case f.ConditionsElsewhere() != "", slices.ContainsFunc(f.Conditions.All(), showsSuccess):
		return HealthNotJudged
	case f.Kind.Class == readiness.Unlisted && d.CanReadAnySchema && d.schemaSays("status", "conditions") != readiness.RuledOut:
		return MayBeStarting
	}
	return HealthNotJudged
}

// detectionWouldMark is true if our step, with autoDetect: KnownKinds, would mark the
// resource now, or once its error clears and its check passes.
func (d *Diagnosis) detectionWouldMark() bool {
	detecting := *d.Verdict.Policy
	detecting.AutoDetect = v1beta1.AutoDetectKnownKinds
	v := detecting.Decide(d.withItsCheckPassed(), nil)
	waitsForItsError := v.Facts.ReportsAnError() && !v.Excluded()
	return v.Marked() || waitsForItsError
}

// whyItHasNoStatus tells a new object from one whose kind never has a status, as
// far as the schemas at hand allow.
func (d *Diagnosis) whyItHasNoStatus() *Cause {
	if d.CanReadAnySchema {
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
		return MayNeverHaveStatus
	case !d.EarlierStepsRan:
		// Only in a running pipeline does our step get the schema that it asks for.
		return SchemaNotAtHand
	case d.schemaSays("status") == readiness.SchemaMissing:
		return MayNeverHaveStatus
	}
	return MayGetAStatus
}
