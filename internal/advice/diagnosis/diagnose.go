package diagnosis

import (
	"cmp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/health"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Diagnosis is all that there is to say about one resource.
type Diagnosis struct {
	// Verdict is that of our step. If the pipeline lacks the step, it is what the step would say.
	Verdict readiness.Verdict

	Cause *Cause

	// Fix is a rule that would unblock the resource, if one is safe to add.
	Fix *v1beta1.Rule

	// otherwise is what holds if another step is the last to write it, unless that too is Ready.
	otherwise *Diagnosis

	evidence
}

// evidence is all that we know of a resource beside its verdict.
type evidence struct {
	Knowledge

	others   pipeline.Treatment
	reported standing

	// check is nil unless the resource has a readiness check of its own.
	check       *checks.Check
	checkResult checks.Result
	lacksData   bool

	// checkComesLater is true if our step also runs before that check.
	checkComesLater bool

	// stepAbsent is true if the pipeline lacks our step, and runsNoFunction if its mode is Resources.
	stepAbsent, runsNoFunction bool

	*layout

	hasWarning bool

	// peerHasStatus is true if another resource of its kind has one.
	peerHasStatus bool
}

// A layout is what advice needs to know of a whole pipeline. The resources of a group share one.
type layout struct {
	// ourRuns and autoReadyRuns name the steps that run each function.
	ourRuns, autoReadyRuns []string

	// stepsWithoutARun are the gates and sequencers that lack a run of our step.
	stepsWithoutARun []pipeline.Step

	howToAddAutoReady func() string
}

// diagnose looks at one resource alone, so its fix may not be safe yet.
func diagnose(v readiness.Verdict, e evidence) *Diagnosis {
	d := &Diagnosis{Verdict: v, evidence: e}
	d.setCause(d.findCause())
	return d
}

func (d *Diagnosis) setCause(cause *Cause) {
	d.Cause = cause
	d.Fix = d.fixFor(cause)
}

// withCause returns a copy with another cause.
func (d *Diagnosis) withCause(cause *Cause) *Diagnosis {
	other := *d
	other.setCause(cause)
	return &other
}

// State returns the resource's state.
func (d *Diagnosis) State() State {
	return d.Cause.State()
}

func (d *Diagnosis) findCause() *Cause {
	switch d.Verdict.Reason {
	case readiness.EarlierVerdict:
		return DecidedEarlier
	case readiness.NotObserved:
		return DoesNotExist
	case readiness.Terminating:
		return BeingDeleted
	}

	// A resource's own bad news comes before a doubt about the pipeline.
	cause, mayBeHeld := d.whatTheStepsDo(), d.others.Doubts.HoldingStep != "" && !d.isCountedReady()
	switch {
	case !mayBeHeld && cause != OtherStepMayMark, cause.State() == Waiting && d.hasBadNews():
		return cause
	case d.saysItIsUnready():
		return AwaitsReady
	case mayBeHeld:
		return AnnotationMayHold
	}
	return cause
}

// saysItIsUnready is true for a resource whose Ready condition is not True.
func (d *Diagnosis) saysItIsUnready() bool {
	conditions := d.Verdict.Facts.Conditions
	return conditions.HasReady() && !conditions.IsReady()
}

func (d *Diagnosis) hasBadNews() bool {
	isBad := func(c object.Condition) bool { return health.MeaningOf(c) >= health.Bad }
	return d.saysItIsUnready() || d.Verdict.Facts.ReportsAnError() || slices.ContainsFunc(d.Verdict.Facts.Conditions.All(), isBad)
}

// whatTheStepsDo finds the cause, as long as no ready annotation holds the resource at False.
func (d *Diagnosis) whatTheStepsDo() *Cause {
	if d.Verdict.Marked() && d.ourStepCounts() && d.others.Marker.Action != pipeline.JudgesByCEL {
		return MarkedByThisStep
	}

	cause := cmp.Or(d.whatAnotherStepDoes(), d.whatThisStepAwaits())
	switch {
	case cause == AwaitsReady:
		return cmp.Or(d.whatAnObjectAwaits(), cause)
	case cause != nil:
		return cause
	case d.isCountedReady():
		return CountedReady
	}

	cause = d.whyNoStepMarksIt()
	switch {
	case cause.State() == Stuck && d.runsNoFunction:
		return RunsNoFunction
	case d.anUnreadStepMayDisprove(cause):
		return OtherStepMayMark
	}
	return cause
}

// anUnreadStepMayDisprove is true if a cause says that no step marks the resource, though one that we can't predict may.
func (d *Diagnosis) anUnreadStepMayDisprove(cause *Cause) bool {
	claimsNoStepDoes := cause.State() == Stuck || cause == MayBeStarting
	switch doubts := d.others.Doubts; {
	case !claimsNoStepDoes:
		return false
	case doubts.MarkingStep != "":
		return true
	case doubts.UnknownStep == "":
		return false
	}
	// If that step was going to mark it, it would have by now.
	hadItsChance := d.reported == reportedUnready && d.hasNothingLeftToReport(cause)
	return !hadItsChance
}

func (d *Diagnosis) hasNothingLeftToReport(cause *Cause) bool {
	f := d.Verdict.Facts
	switch cause {
	case NeverHasStatus, MarkDropped:
		return true
	case HasKnownConditions:
		return len(f.Conditions.Unmet(f.Kind.ReadyConditions)) == 0
	case HealthNotJudged, MayBeStarting:
		return false
	}
	return f.Kind.Class == readiness.Known || f.Conditions.IsReady()
}

// ourStepCounts is true if a mark of our step would last to the end of the pipeline.
func (d *Diagnosis) ourStepCounts() bool {
	return !d.stepAbsent && !d.others.Writer.DropsOurMark
}

func (d *Diagnosis) schemaSays(path ...string) readiness.Presence {
	return d.Schemas.Field(d.Verdict.Resource.Type(), path...)
}

// hasStatus is false if the live status is absent, null or {}.
func hasStatus(f *readiness.Facts) bool {
	status := object.Field(f.Observed, "status")
	if fields := status.Object(); fields != nil {
		return fields.Len() > 0
	}
	return object.IsSet(status)
}
