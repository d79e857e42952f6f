package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// Crossplane's count of unready resources is a fact, and our reading of the steps is a guess. This file lets the first overrule the second.

// isCountedReady is true if Crossplane shows that it does not wait for the resource.
func (d *Diagnosis) isCountedReady() bool {
	return d.reported == reportedReady || d.reported == xrIsReady
}

// deferToCrossplane goes by the XR's own Ready condition. Where that is silent, it drops a claim that rests on what we can't see.
func (d *Diagnosis) deferToCrossplane() {
	isOpen := d.view == FromCluster && d.reported == notReported
	switch state := d.State(); {
	case d.isCountedReady() && state != Ready:
		d.setCause(CountedReady)
	case d.isCountedReady():
	case d.Cause == MarkedByThisStep && d.Verdict.By.Source == readiness.BySchema && d.view == FromCluster:
		d.setCause(SchemaMayNotCome)
	case state == Ready && (d.reported == reportedUnready || d.otherwise != nil && d.otherwise.others.WriterNamesIt):
		d.doubtMark()
	case isOpen && d.Cause == AwaitsCEL:
		d.setCause(CELMayHavePassed)
	case isOpen && d.Cause == AwaitsCheck && d.checkResult == pipeline.CheckNeedsData:
		d.setCause(SecretMayHavePassed)
	case isOpen && state == Waiting && d.others.MarkingStep != "":
		d.setCause(OtherStepMayMark)
	}
}

// markIsAGuess is true for a Ready resource that a step could leave unready without our seeing it.
func (d *Diagnosis) markIsAGuess() bool {
	return d.otherwise != nil || d.others.UnknownStep != "" || d.Cause == MarkedByAnotherStep && d.others.ActorMayBeOld && !d.Verdict.Facts.Conditions.IsReady()
}

// doubtMark turns Ready into Unknown, with the likeliest reason.
func (d *Diagnosis) doubtMark() {
	if d.otherwise == nil {
		d.setCause(CountedUnready)
		return
	}
	if *d = *d.otherwise; d.State() != Unknown {
		d.setCause(MarkMayBeDropped)
	}
}
