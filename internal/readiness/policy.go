package readiness

import (
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// A selection is one rule, annotation or detection that selects a resource.
type selection struct {
	by    string
	when  v1beta1.When
	named bool
}

// exclusion returns the verdict on a resource that is excluded.
func (p *Policy) exclusion(s *facts) (Verdict, bool) {
	for i := range p.exclude {
		if r := p.exclude[i]; r.matches(s) {
			return Verdict{Reason: Excluded, By: r.path}, true
		}
	}
	switch {
	case !s.annotations.Has(v1beta1.AnnotationReady), s.annotated("true"):
		return Verdict{}, false
	case s.annotated("false"):
		return Verdict{Reason: Excluded, By: byAnnotation}, true
	}
	return Verdict{Reason: BadAnnotation, By: byAnnotation}, true
}

// selections lists what selects a resource. Its schema is the last resort.
func (p *Policy) selections(s *facts, schemas Schemas) (found []selection, needsSchema bool) {
	for i := range p.rules {
		if r := p.rules[i]; r.matches(s) {
			found = append(found, selection{by: r.path, when: r.when, named: r.isExactFor(s)})
		}
	}
	if s.annotated("true") {
		found = append(found, selection{by: byAnnotation, named: true})
	}
	if p.autoDetect != v1beta1.AutoDetectNone && s.isKnownKind() {
		found = append(found, selection{by: byKnownKinds})
	}
	needsSchema = len(found) == 0 && p.schemaCouldSelect(s)
	if needsSchema && schemas != nil && rulesOutStatus(schemas(s.Type())) {
		found = append(found, selection{by: bySchema})
	}
	return found, needsSchema
}

// annotated is true if our annotation is this string, in any letter case.
func (s *facts) annotated(want string) bool {
	return strings.EqualFold(s.annotations.value(v1beta1.AnnotationReady).GetStringValue(), want)
}
