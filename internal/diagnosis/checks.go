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
		// A check that fails leaves no mark, so its flag doesn't show whether a later step would drop one.
		if d.EarlierStepsRan || d.others.Writer.ChecksIt || d.ourStepAwaitsOnlyTheCheck() {
			return AwaitsCheck
		}
		return nil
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

// ourStepAwaitsOnlyTheCheck is true if our step will mark the resource once it passes its check, and is otherwise healthy.
func (d *Diagnosis) ourStepAwaitsOnlyTheCheck() bool {
	passing := d.Verdict.Resource
	passing.HeldByCheck = false
	v := d.Verdict.Policy.Decide(passing, d.Schemas)
	if !d.ourStepCounts() {
		return false
	}
	awaitsReady := v.Selected() && v.Facts.GetsReadyCondition()
	return v.Marked() || v.Reason == readiness.AwaitingConditions || awaitsReady
}
