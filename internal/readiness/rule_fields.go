package readiness

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A ruleField is one field of a rule. A selecting field has a selector, which
// parses it into the test that a resource must pass. Any other has an option.
type ruleField struct {
	name     string
	selector func(*Rule, inputValue) matcher
	option   func(*Rule, inputValue)
}

var (
	selectorFields = []ruleField{
		{name: "apiVersion", selector: selectByAPIVersion},
		{name: "kind", selector: selectByKind},
		{name: "name", selector: selectByName},
		{name: "metadataName", selector: selectByMetadataName},
		{name: "namespace", selector: selectByNamespace},
		{name: "labelSelector", selector: selectByLabels},
		{name: "annotations", selector: selectByAnnotations},
	}
	ruleFields = slices.Concat(selectorFields, []ruleField{
		{name: "when", option: parseWhen},
		{name: "readyConditions", option: parseReadyConditions},
	})

	selectorFieldNames, ruleFieldNames = fieldNames(selectorFields), fieldNames(ruleFields)
)

func fieldNames(fields []ruleField) []string {
	var names []string
	for _, f := range fields {
		names = append(names, f.name)
	}
	return names
}

func (f ruleField) parseInto(r *Rule, in inputValue) {
	if f.option != nil {
		f.option(r, in)
		return
	}
	r.matchers = append(r.matchers, f.selector(r, in))
}

func selectByAPIVersion(r *Rule, in inputValue) matcher {
	s, ok := in.requireString()
	group, version, hasVersion := strings.Cut(s, "/")
	isValid := madeOf(group, lower+digits+"-.*")
	if hasVersion && !madeOf(version, lower+digits+"-*") {
		isValid = false
	}
	if ok && !isValid {
		in.failf("is %s; use group/version, a group or v1, in lower case; * is the only wildcard", text.Quote(s))
	}
	r.hasExactGroup = !strings.Contains(group, "*")

	p := newPattern(s)
	return func(f *Facts) bool {
		if f.GroupKind.Group == "" {
			// The core group has no name to match alone, but */v1 covers it.
			return p.matches(f.apiVersion) || p.matches("/"+f.apiVersion)
		}
		return p.matches(f.apiVersion) || p.matches(f.GroupKind.Group)
	}
}

func selectByKind(r *Rule, in inputValue) matcher {
	s, ok := in.requireString()
	if ok && !madeOf(s, letters+digits+"-*") {
		in.failf("is %s; use one kind, of letters, digits and -; * is the only wildcard", text.Quote(s))
	}
	p := newPattern(strings.ToLower(s))
	r.hasExactKind = p.literal()
	return func(f *Facts) bool { return p.matches(f.lowerKind) }
}

func selectByName(r *Rule, in inputValue) matcher {
	p := parsePattern(in)
	r.hasExactName = r.hasExactName || p.literal()
	return func(f *Facts) bool { return p.matches(f.Name) }
}

func selectByMetadataName(r *Rule, in inputValue) matcher {
	p := parsePattern(in)
	r.hasExactName = r.hasExactName || p.literal()
	return func(f *Facts) bool { return p.matches(f.metadataName) }
}

func selectByNamespace(_ *Rule, in inputValue) matcher {
	p := parsePattern(in)
	return func(f *Facts) bool { return p.matches(f.namespace) }
}

func selectByLabels(_ *Rule, in inputValue) matcher {
	selector := parseLabelSelector(in)
	return func(f *Facts) bool { return selector.Matches(&f.labels) }
}

func selectByAnnotations(_ *Rule, in inputValue) matcher {
	keys := in.requireKeys()
	patterns := make([]pattern, len(keys))
	for i, key := range keys {
		entry := in.entry(key)
		// Kubernetes allows as an annotation's key what it allows as a label's, in any case.
		if len(content.IsLabelKey(strings.ToLower(key))) > 0 {
			entry.failf("is not an annotation key; %s", keyAdvice)
		}
		patterns[i] = parsePattern(entry)
	}
	return func(f *Facts) bool {
		for i, key := range keys {
			if value, ok := f.annotations.Lookup(key); !ok || !patterns[i].matches(value) {
				return false
			}
		}
		return true
	}
}

func parseWhen(r *Rule, in inputValue) {
	r.When = requireOneOf(in, v1beta1.WhenNoConditions, v1beta1.WhenNoReadyCondition, v1beta1.WhenExists)
}

func parseReadyConditions(r *Rule, in inputValue) {
	if object.Has(r.Source, "when") {
		in.failf("cannot be used together with when; remove one of them")
	}
	for item := range in.requireList() {
		s, ok := item.requireString()
		isMoreThanAType := strings.ContainsAny(s, ",=|") || s != strings.TrimSpace(s)
		if ok && item.requireNonEmpty() && isMoreThanAType {
			item.failf("is %s; give one condition type in each item, as in [Installed, Healthy]", text.Quote(s))
		}
		r.readyConditions = append(r.readyConditions, newPattern(s))
	}
}

func parsePattern(in inputValue) pattern {
	s, _ := in.requireString()
	return newPattern(s)
}
