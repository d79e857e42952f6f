package readiness

import "github.com/crossplane-contrib/function-always-ready/input/v1beta1"

// An Assessment is all that there is to say about one resource.
type Assessment struct {
	Resource Resource
	Verdict

	Cause Cause

	// Fix is a rule that would unblock a stuck resource, if one is safe to add.
	Fix *v1beta1.Rule

	policy *Policy
	facts  *facts
	others OtherSteps
}

// State returns the resource's state.
func (a Assessment) State() State {
	return a.Cause.State()
}

// Assess returns an assessment of each resource, in the same order. It takes them
// together because a fix for one must be safe for the others of its kind.
func (p *Policy) Assess(resources []Resource, env Environment) []Assessment {
	all := make([]Assessment, len(resources))
	for i, r := range resources {
		all[i] = p.assess(r, env)
	}
	makeFixesSafeForPeers(all)
	return all
}

func (p *Policy) assess(r Resource, env Environment) Assessment {
	a := Assessment{Resource: r, policy: p}
	if r.Decided {
		// An earlier step's verdict stands.
		a.Reason, a.Cause = EarlierVerdict, DecidedEarlier
		return a
	}
	a.facts = readFacts(r)
	a.Verdict = p.decide(a.facts, env.Schemas)
	a.others = env.OtherSteps(r)

	a.Cause = a.deferToCrossplane(a.findCause(env))
	a.Fix = fixFor(a.Cause, a.facts)
	if env.StepAbsent && a.Reason != NotObserved && a.Reason != Terminating {
		a.Verdict = Verdict{Reason: NotSelected}
	}
	return a
}

func (a *Assessment) findCause(env Environment) Cause {
	switch {
	case a.Reason == NotObserved:
		return DoesNotExist
	case a.Reason == Terminating:
		return BeingDeleted
	case a.Marked() && !env.StepAbsent:
		return MarkedByThisStep
	}
	if cause, ok := a.anotherStepHandlesIt(env); ok {
		return cause
	}
	if cause, ok := a.thisStepWaitsForIt(env); ok && !env.StepAbsent {
		return cause
	}
	if a.Resource.Reported == ReportedReady {
		return CountedReady
	}

	cause := a.whyNoStepMarksIt(env)
	switch {
	case cause.State() != Stuck:
		return cause
	case a.others.AnnotatingStep != "":
		return AnnotationMayDecide
	case a.others.OpaqueStep != "" && !a.opaqueStepHadItsChance(cause):
		return OpaqueStepMayMark
	}
	return cause
}

func (a *Assessment) anotherStepHandlesIt(env Environment) (Cause, bool) {
	// Before v0.6.0 function-auto-ready marks nothing on existence, so believe what it did.
	wasLeft := env.View == FromRequest || a.Resource.Reported == ReportedUnready
	switch action := a.others.Action; {
	case action == NoAction:
		return 0, false
	case action == MarksOnExistence && !wasLeft:
		return MarkedOnExistence, true
	case action == JudgesHealth:
		return HealthJudgedElsewhere, true
	case a.facts.conditions.summary == readyTrue:
		return MarkedOnReadyTrue, true
	}
	return AwaitsReadyCondition, a.facts.getsReadyCondition()
}

func (a *Assessment) thisStepWaitsForIt(env Environment) (Cause, bool) {
	f := a.facts
	switch {
	case a.Reason == Excluded || a.Reason == BadAnnotation:
		return 0, false
	case a.Reason == AwaitingConditions:
		return AwaitsReadyConditions, !a.neverGetsConditions(env)
	case f.failing:
		return KnownKindFailing, a.by.source != byNothing || a.policy.autoDetect != v1beta1.AutoDetectNone
	}
	return AwaitsReadyCondition, a.by.source != byNothing && f.getsReadyCondition()
}

// neverGetsConditions is true if a rule's readyConditions would be awaited in vain.
func (a *Assessment) neverGetsConditions(env Environment) bool {
	f := a.facts
	if f.kind.class == known && f.conditions.summary == noConditions && !a.by.isExactFor(f) {
		return true
	}
	return env.View == FromCluster && len(f.statusFields()) == 0 && env.Schemas.statusOf(f) == statusRuledOut
}

// opaqueStepHadItsChance is true if Crossplane counts the resource unready though
// it has nothing left to report, so a step that was going to mark it would have.
func (a *Assessment) opaqueStepHadItsChance(cause Cause) bool {
	if a.Resource.Reported != ReportedUnready {
		return false
	}
	if cause == HasSuccessConditions {
		return len(a.facts.conditions.unsatisfied(a.facts.successPatterns())) == 0
	}
	return cause == NeverHasStatus || a.facts.kind.class == known || a.facts.conditions.summary == readyTrue
}

// deferToCrossplane lets the XR's own Ready condition overrule our account of its pipeline.
func (a *Assessment) deferToCrossplane(cause Cause) Cause {
	switch reported, state := a.Resource.Reported, cause.State(); {
	case reported == ReportedUnready && state == Ready && a.others.AnnotatingStep != "":
		return AnnotationMayDecide
	case reported == ReportedUnready && state == Ready && a.others.Action == JudgesHealth:
		return HealthJudgedElsewhere
	case reported == ReportedUnready && state == Ready:
		return CountedUnready
	case reported == ReportedReady && state == Waiting && cause != BeingDeleted:
		return CountedReady
	}
	return cause
}
