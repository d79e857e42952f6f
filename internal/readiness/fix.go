package readiness

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// successConditions are the condition types that mean success wherever they occur.
var successConditions = []string{
	"Installed", "Healthy", "Established", "Available", "Accepted", "Programmed", "Valid", "Reconciled", "AllReplicasReady", "*/Applied",
}

// failureCondition matches the condition types that mean failure while they are True.
var failureCondition = regexp.MustCompile(`^(Invalid|Failed)|(Degraded|Failed|Failure|Error|NotReady|Stalled)$`)

// whyNoStepMarksIt chooses the advice for a resource that no step is known to mark.
// A rule is advised only where it waits for evidence, or there is nothing to wait for.
func (a *Assessment) whyNoStepMarksIt(env Environment) Cause {
	f := a.facts
	excluded := a.Reason == Excluded
	hasOtherConditions := f.conditions.summary == otherConditions || f.conditions.summary == unreadable
	detectionWouldMark := f.kind.class == known && !f.managed && !excluded && (f.failing || !hasOtherConditions)
	switch {
	case excluded && !f.conditions.hasReady():
		return ExcludedWithoutReady
	case a.Reason == BadAnnotation:
		return AnnotationInvalid
	case env.StepAbsent && (a.Marked() || detectionWouldMark):
		return StepAbsent
	case detectionWouldMark && a.policy.autoDetect == v1beta1.AutoDetectNone:
		return AutoDetectOff
	case a.others.AutoReadyWouldCheck || f.getsReadyCondition():
		return AutoReadyAbsent
	case len(f.successPatterns()) > 0 && !f.failsDespiteSuccessConditions():
		return HasSuccessConditions
	case len(f.statusFields()) > 0 || f.kind.class == hasHealth:
		return HealthNotJudged
	}
	return a.whyItHasNoStatus(env)
}

// whyItHasNoStatus tells a new object from one whose kind never has a status, as
// far as the schemas at hand allow.
func (a *Assessment) whyItHasNoStatus(env Environment) Cause {
	if env.View == FromCluster {
		switch env.Schemas.statusOf(a.facts) {
		case statusRuledOut:
			return NeverHasStatus
		case statusDeclared:
			return AwaitsFirstStatus
		}
		return SchemaInconclusive
	}
	switch {
	case !a.NeedsSchema:
		return NoStatusYet
	case env.View == FromFiles:
		return SchemaNotAtHand
	case env.Schemas.statusOf(a.facts) == schemaMissing:
		return NoSchemaCame
	}
	return SchemaAllowsStatus
}

// successPatterns returns the readyConditions to advise, or none. For a kind that we
// know, that includes those yet to arrive: a Provider is Installed before it is Healthy.
func (f *facts) successPatterns() []pattern {
	var patterns []pattern
	hasAny := false
	for _, conditionType := range successConditions {
		p := newPattern(conditionType)
		has := f.conditions.has(p)
		hasAny = hasAny || has
		if has || slices.Contains(f.kind.readyConditions, conditionType) {
			patterns = append(patterns, p)
		}
	}
	if !hasAny {
		return nil
	}
	return patterns
}

// failsDespiteSuccessConditions is true for a resource such as one with Available=True
// and Degraded=True, which the advised readyConditions would mark.
func (f *facts) failsDespiteSuccessConditions() bool {
	return slices.ContainsFunc(f.conditions.all, func(c object.Condition) bool { return c.IsTrue() && failureCondition.MatchString(c.Type) }) &&
		len(f.successPatterns()) > 0 && len(f.conditions.unsatisfied(f.successPatterns())) == 0
}

// fixFor returns the rule to advise for a cause, or nil.
func fixFor(cause Cause, f *facts) *v1beta1.Rule {
	switch cause {
	case NeverHasStatus, NoSchemaCame, NoStatusYet:
		return f.ruleForKind()
	case HasSuccessConditions:
		fix := f.ruleForKind()
		for _, p := range f.successPatterns() {
			fix.ReadyConditions = append(fix.ReadyConditions, p.String())
		}
		return fix
	}
	return nil
}

// ruleForKind names the group without a version, so that it survives a move from
// v1beta1 to v1. The core group has no name, and is written v1.
func (f *facts) ruleForKind() *v1beta1.Rule {
	return &v1beta1.Rule{Selector: v1beta1.Selector{APIVersion: cmp.Or(f.groupKind.Group, f.apiVersion), Kind: f.groupKind.Kind}}
}
