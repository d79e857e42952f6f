// Package readiness decides which composed resources to mark ready, and says
// what holds back the others. It is pure: it has no transport, no I/O and no state.
package readiness

import (
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// decide says whether to mark a resource that has no verdict from an earlier step.
func (p *Policy) decide(f *facts, schemas Schemas) Verdict {
	// After a change of kind, the live object is still the old one.
	if f.Observed == nil || object.TypeOf(f.Observed).GroupKind() != f.groupKind {
		return Verdict{Reason: NotObserved}
	}
	if object.IsBeingDeleted(f.Observed) {
		return Verdict{Reason: Terminating}
	}
	if verdict, excluded := p.exclusion(f); excluded {
		return verdict
	}

	// The schema is the last resort, as asking for it costs Crossplane a second call.
	selections := p.selections(f)
	verdict := Verdict{Reason: NotSelected, NeedsSchema: len(selections) == 0 && p.schemaCouldSelect(f)}
	if verdict.NeedsSchema && schemas.statusOf(f) == statusRuledOut {
		selections = []selection{{source: bySchema}}
	}

	// Any one selection may mark the resource. If none does, the first says why,
	// unless a later one is only waiting for its readyConditions.
	for i, s := range selections {
		reason := judge(s, f)
		if i == 0 || reason.marks() || reason == AwaitingConditions && verdict.Reason != AwaitingConditions {
			verdict.Reason, verdict.by = reason, s
		}
		if reason.marks() {
			break
		}
	}
	return verdict
}

// exclusion returns the verdict on a resource that is excluded.
func (p *Policy) exclusion(f *facts) (Verdict, bool) {
	for _, r := range p.exclude {
		if r.matches(f) {
			return Verdict{Reason: Excluded, by: selection{byRule, r}}, true
		}
	}
	switch {
	case !f.annotations.Has(v1beta1.AnnotationReady), f.isAnnotated("true"):
		return Verdict{}, false
	case f.isAnnotated("false"):
		return Verdict{Reason: Excluded, by: selection{source: byAnnotation}}, true
	}
	return Verdict{Reason: BadAnnotation, by: selection{source: byAnnotation}}, true
}

// selections lists what selects a resource, its schema aside.
func (p *Policy) selections(f *facts) []selection {
	var found []selection
	for _, r := range p.rules {
		if r.matches(f) {
			found = append(found, selection{byRule, r})
		}
	}
	if f.isAnnotated("true") {
		found = append(found, selection{source: byAnnotation})
	}
	if p.autoDetect != v1beta1.AutoDetectNone && f.kind.class == known && !f.failing {
		found = append(found, selection{source: byKnownKind})
	}
	return found
}

// isAnnotated is true if our annotation is this string, in any letter case.
func (f *facts) isAnnotated(want string) bool {
	return strings.EqualFold(f.annotations.value(v1beta1.AnnotationReady).GetStringValue(), want)
}

// judge says whether one selection marks a resource, given its conditions.
func judge(s selection, f *facts) Reason {
	if s.hasReadyConditions() {
		return judgeReadyConditions(s.rule.readyConditions, f.conditions)
	}
	when := v1beta1.WhenNoConditions
	if s.source == byRule {
		when = s.rule.when
	}
	switch summary := f.conditions.summary; {
	case when == v1beta1.WhenExists:
		return Exists
	case summary == readyTrue:
		return ReadyTrue
	case f.needsExactRule() && !s.isExactFor(f):
		return SelfReporting
	case summary == noConditions:
		return NoConditions
	case summary == otherConditions && when == v1beta1.WhenNoReadyCondition:
		return NoReadyCondition
	case summary == otherConditions:
		return OtherConditions
	case summary == readyNotTrue:
		return NotReady
	}
	return UnreadableConditions
}

// judgeReadyConditions needs no exact rule, since it waits for evidence of health.
func judgeReadyConditions(patterns []pattern, c conditions) Reason {
	switch {
	case c.summary == unreadable:
		return UnreadableConditions
	case c.summary == readyNotTrue:
		return NotReady
	case len(c.unsatisfied(patterns)) > 0:
		return AwaitingConditions
	}
	return ReadyConditions
}
