// Package readiness decides which composed resources to mark ready, and says
// why. It is pure: it has no transport, no I/O and no state.
package readiness

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Decide is the decision table of docs/input.md. The first line that applies wins.
func (p *Policy) Decide(r Resource, schemas Schemas) Verdict {
	if r.Decided { // 1
		return Verdict{Reason: EarlierVerdict}
	}
	s := readFacts(r)
	if r.Observed == nil || object.TypeOf(r.Observed).GroupKind() != s.groupKind { // 2
		return Verdict{Reason: NotObserved}
	}
	if object.IsSet(object.Field(r.Observed, "metadata", "deletionTimestamp")) { // 3
		return Verdict{Reason: Terminating}
	}
	if v, excluded := p.exclusion(s); excluded { // 4
		return v
	}
	selections, needsSchema := p.selections(s, schemas)
	if len(selections) == 0 { // 5
		return Verdict{Reason: NotSelected, NeedsSchema: needsSchema}
	}

	// Any one selection may mark the resource. If none does, the first says why.
	c, h := conditionsOf(r.Observed), s.health()
	i := max(0, slices.IndexFunc(selections, func(sel selection) bool { return judge(sel, c, h).marks() }))
	return Verdict{Reason: judge(selections[i], c, h), By: selections[i].by, NeedsSchema: needsSchema}
}

// judge is the rest of the table, for one selection.
func judge(sel selection, c conditions, h health) Reason {
	switch {
	case sel.when == v1beta1.WhenExists: // 6
		return Exists
	case c == readyTrue: // 7
		return ReadyTrue
	case h != silent && !sel.named: // 8
		return SelfReporting
	case c == noConditions: // 9
		return NoConditions
	case c == otherConditions && sel.when == v1beta1.WhenNoReadyCondition: // 9
		return NoReadyCondition
	case c == otherConditions: // 10
		return OtherConditions
	case c == readyNotTrue: // 10
		return NotReady
	}
	return UnreadableConditions // 10
}
