package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// This file is about a resource that has a readiness check of its own.

// IsReadyOverAFailingCheck is true if the resource counts as ready while its own readiness check fails.
// That is no fault if the check stands under a condition, as it may be meant for other XRs.
func (d *Diagnosis) IsReadyOverAFailingCheck() bool {
	return d.State() == Ready && d.checkResult == checks.Fails && !d.check.MayNotApply()
}

// OverridesCheck is true if a step marks the resource though its own readiness check fails, or may.
func (d *Diagnosis) OverridesCheck() bool {
	return d.Cause == MarkedByAnotherStep && d.Verdict.Resource.HeldByCheck
}

// whatItsCheckDoes returns nil if the resource has no check, or a later step drops the check's mark and ours would not stand in.
func (d *Diagnosis) whatItsCheckDoes() *Cause {
	if d.check == nil {
		return nil
	}
	if d.checkResult != checks.Passes {
		return d.whatAFailingCheckAwaits()
	}
	switch {
	case d.check.MayNeverMark():
		return CheckMayNeverMark
	case d.others.Writer.ChecksIt:
		return MarkedByItsCheck
	case d.EarlierStepsRan && d.checkComesLater:
		return LeftByEarlierSteps
	}
	return nil
}

func (d *Diagnosis) whatAFailingCheckAwaits() *Cause {
	// A check that fails leaves no mark, so its flag doesn't show whether a later step would drop one.
	itsOwnMarkLasts := d.EarlierStepsRan || d.others.Writer.ChecksIt
	switch {
	case d.ourStepCounts() && marksInTime(d.verdictOnceItsCheckPasses()):
		return AwaitsCheck
	case !itsOwnMarkLasts:
		return nil
	case d.check.MayNeverMark():
		return CheckMayNeverMark
	}
	return AwaitsCheck
}

func (d *Diagnosis) withItsCheckPassed() readiness.Resource {
	r := d.Verdict.Resource
	r.HeldByCheck = false
	return r
}

func (d *Diagnosis) verdictOnceItsCheckPasses() readiness.Verdict {
	if !d.Verdict.Resource.HeldByCheck {
		return d.Verdict
	}
	return d.Verdict.Policy.Decide(d.withItsCheckPassed(), d.Schemas)
}

// marksInTime is true if our step marks the resource, or will once it is healthy.
func marksInTime(v readiness.Verdict) bool {
	awaitsReady := v.Selected() && v.Facts.GetsReadyCondition()
	return v.Marked() || v.Reason == readiness.AwaitingConditions || awaitsReady
}
