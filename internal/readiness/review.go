package readiness

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// Unused returns the paths of the rules and exclusions that match no resource.
func (p *Policy) Unused(resources []Resource) []string {
	unused := slices.Concat(p.rules, p.exclude)
	for _, r := range resources {
		s := readFacts(r)
		unused = slices.DeleteFunc(unused, func(r *rule) bool { return r.matches(s) })
	}
	paths := make([]string, len(unused))
	for i, r := range unused {
		paths[i] = r.path
	}
	return paths
}

// NamesManaged reports whether a managed resource, XR or claim is named without
// when: Exists, which makes it ready when new and unready at its first condition.
func (p *Policy) NamesManaged(r Resource) bool {
	s := readFacts(r)
	if _, excluded := p.exclusion(s); excluded || s.health() != managed {
		return false
	}
	selections, _ := p.selections(s, nil)
	return slices.ContainsFunc(selections, func(sel selection) bool { return sel.named }) &&
		!slices.ContainsFunc(selections, func(sel selection) bool { return sel.when == v1beta1.WhenExists })
}
