// Package readiness parses an input, and decides which composed resources to mark ready.
// It knows nothing of other steps, or of why an XR waits. It has no I/O and no state.
//
// Parse turns an input into a Policy. Its Decide gives a Verdict on one Resource. The
// verdict's Reason says whether to mark the resource, and why.
package readiness

import (
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Decide says whether to mark a resource.
func (p *Policy) Decide(r Resource, schemas Schemas) Verdict {
	v := Verdict{Policy: p, Resource: r}
	// An earlier "unready" stands too, as that is how authors hold an XR back.
	if r.Decided {
		v.Reason = EarlierVerdict
		return v
	}

	f := ReadFacts(r)
	v.Facts = f
	switch excludedBy := p.exclusion(f); {
	// Crossplane keeps a mark even when the API server rejects the object. After a
	// change of kind, the live object is still the old one.
	case r.Observed == nil || object.TypeOf(r.Observed).GroupKind() != f.GroupKind:
		v.Reason = NotObserved
	case object.IsBeingDeleted(r.Observed):
		v.Reason = Terminating
	case r.HeldByCheck:
		v.Reason = OwnCheck
	case excludedBy.Source == ByAnnotation && !f.isAnnotated("false"):
		v.Reason, v.By = BadAnnotation, excludedBy
	case excludedBy.Source != ByNothing:
		v.Reason, v.By = Excluded, excludedBy
	default:
		// The schema is the last resort, as asking for it costs Crossplane a second call.
		selections := p.selections(f)
		v.NeedsSchema = len(selections) == 0 && p.schemaCouldSelect(f)
		if v.NeedsSchema && schemas.Field(r.Type(), "status") == RuledOut {
			selections = []Selection{{Source: BySchema}}
		}
		v.Reason, v.By = judgeAll(selections, f)
	}
	return v
}

// exclusion returns what excludes a resource, or the zero Selection.
func (p *Policy) exclusion(f *Facts) Selection {
	for _, r := range p.Exclude {
		if r.Matches(f) {
			return Selection{ByRule, r}
		}
	}
	if f.annotations.Has(v1beta1.AnnotationReady) && !f.isAnnotated("true") {
		return Selection{Source: ByAnnotation}
	}
	return Selection{}
}

// selections lists what selects a resource, its schema aside.
func (p *Policy) selections(f *Facts) []Selection {
	var found []Selection
	for _, r := range p.Rules {
		if r.Matches(f) {
			found = append(found, Selection{ByRule, r})
		}
	}
	if f.isAnnotated("true") {
		found = append(found, Selection{Source: ByAnnotation})
	}
	isDetectable := f.Kind.Class == Known || f.Kind.detectedOnceReady
	if p.AutoDetect != v1beta1.AutoDetectNone && isDetectable && !f.ReportsAnError() {
		found = append(found, Selection{Source: ByKnownKind})
	}
	return found
}

// isAnnotated is true if our annotation is this string, in any letter case.
func (f *Facts) isAnnotated(want string) bool {
	return strings.EqualFold(f.Annotation(v1beta1.AnnotationReady).Text(), want)
}

// judgeAll lets any one selection mark the resource. If none does, the first says why,
// unless a later one is only waiting for its readyConditions.
func judgeAll(selections []Selection, f *Facts) (Reason, Selection) {
	reason, by := NotSelected, Selection{}
	for i, s := range selections {
		switch r := judge(s, f); {
		case r.marks():
			return r, s
		case i == 0, r == AwaitingConditions && reason != AwaitingConditions:
			reason, by = r, s
		}
	}
	return reason, by
}

// judge says whether one selection marks a resource, given its conditions.
func judge(s Selection, f *Facts) Reason {
	when := v1beta1.WhenNoConditions
	if s.Source == ByRule {
		if len(s.Rule.readyConditions) > 0 {
			return judgeReadyConditions(s.Rule.readyConditions, f.Conditions)
		}
		when = s.Rule.When
	}
	switch summary := f.Conditions.summary; {
	case when == v1beta1.WhenExists:
		return Exists
	case summary == readyTrue:
		return ReadyTrue
	case f.needsExactRule() && !s.IsExactFor(f):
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
func judgeReadyConditions(readyConditions []pattern, c Conditions) Reason {
	switch {
	case c.summary == unreadable:
		return UnreadableConditions
	case c.summary == readyNotTrue:
		return NotReady
	case len(c.unmet(readyConditions)) > 0:
		return AwaitingConditions
	}
	return ReadyConditions
}
