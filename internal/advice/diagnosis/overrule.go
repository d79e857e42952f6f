package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// Crossplane's list of unready resources is a fact, and our reading of the steps is a guess. This file lets the first overrule the second.

// isCountedReady is true if Crossplane shows that it does not wait for the resource.
func (d *Diagnosis) isCountedReady() bool {
	return d.reported == reportedReady || d.reported == xrIsReady
}

// deferredToCrossplane returns the diagnosis that agrees with the XR's own Ready condition.
func (d *Diagnosis) deferredToCrossplane() *Diagnosis {
	if d.isCountedReady() {
		if d.State() == Ready {
			return d
		}
		return d.withCause(CountedReady)
	}

	// We could read the schema, but that doesn't show that Crossplane sends it to our step.
	if d.Cause == MarkedByThisStep && d.Verdict.By.Source == readiness.BySchema && d.CanReadAnySchema {
		return d.withCause(SchemaMayNotCome)
	}
	aLaterStepNamesIt := d.otherwise != nil && d.otherwise.others.Writer.NamesIt
	isContradicted := d.reported == reportedUnready || aLaterStepNamesIt
	if d.State() == Ready && isContradicted {
		return d.doubted()
	}
	if d.reported == notReported {
		return d.withoutUnseenWaits()
	}
	return d
}

// withoutUnseenWaits turns Waiting into Unknown where the wait may be over without our seeing it.
func (d *Diagnosis) withoutUnseenWaits() *Diagnosis {
	switch {
	case d.Cause == AwaitsCEL:
		return d.withCause(CELMayHavePassed)
	case d.Cause == AwaitsCheck && d.checkResult == checks.NeedsData:
		return d.withCause(SecretMayHavePassed)
	case d.State() == Waiting && d.others.Doubts.MarkingStep != "" && !d.saysItIsUnready():
		return d.withCause(OtherStepMayMark)
	}
	return d
}

// doubted turns Ready into Unknown, with the likeliest reason.
func (d *Diagnosis) doubted() *Diagnosis {
	switch {
	case d.otherwise == nil:
		return d.withCause(CountedUnready)
	case d.otherwise.State() == Unknown:
		return d.otherwise
	}
	return d.otherwise.withCause(MarkMayBeDropped)
}

// markIsAGuess is true for a Ready resource that a step could leave unready without our seeing it.
func (d *Diagnosis) markIsAGuess() bool {
	if d.otherwise != nil || d.others.Doubts.UnknownStep != "" {
		return true
	}
	// An old function-auto-ready marks only on Ready=True.
	return d.Cause == MarkedByAnotherStep && d.others.Marker.MayBeOld && !d.Verdict.Facts.Conditions.IsReady()
}

// makeCountAddUp takes the state Ready from the resources that the list's "and 2 more" may mean. If that count
// needs one of them, it doubts them all. If it may only be so, it doubts those whose mark rests on a guess.
func (l unreadyList) makeCountAddUp(all []*Diagnosis) {
	if l.more == 0 {
		return
	}
	var ready []int
	surelyUnready, maybeUnready := 0, l.hidden
	for i, d := range all {
		if !l.isInTail(object.ResourceName(d.Verdict.Resource.Observed)) {
			continue
		}
		switch {
		case d.State() == Ready:
			ready = append(ready, i)
		case d.State() == Unknown, d.Cause == BeingDeleted, d.others.Doubts.UnknownStep != "", d.others.Doubts.MarkingStep != "":
			maybeUnready++
		default:
			surelyUnready++
		}
	}

	mayMeanOne, mustMeanOne := l.more > surelyUnready, l.more > surelyUnready+maybeUnready
	for _, i := range ready {
		mayBeMeant := mayMeanOne && all[i].markIsAGuess()
		if mustMeanOne || mayBeMeant {
			all[i] = all[i].doubted()
		}
	}
}
