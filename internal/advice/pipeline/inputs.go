package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// InputsDiffer is true if two runs of our step have valid inputs that don't mark the same resources.
func (p *Pipeline) InputsDiffer() bool {
	valid := slices.DeleteFunc(p.OurSteps(), func(s Step) bool { return s.Policy == nil })
	return len(slices.CompactFunc(valid, func(a, b Step) bool { return MarkTheSame(a.Policy, b.Policy) })) > 1
}

// MarkTheSame is true if two inputs differ only in spelling, order or ttl.
func MarkTheSame(a, b *readiness.Policy) bool {
	return a.AutoDetect == b.AutoDetect &&
		slices.Equal(normalized(a.Rules), normalized(b.Rules)) &&
		slices.Equal(normalized(a.Exclude), normalized(b.Exclude))
}

func normalized(rules []*readiness.Rule) []string {
	var lines []string
	for _, r := range rules {
		rest, conditions := r.Source, []string{}
		for _, field := range []string{"when", "kind", "apiVersion", "readyConditions"} {
			rest = rest.With(field, object.Value{})
		}
		for v := range object.Items(r.Source, "readyConditions") {
			conditions = append(conditions, v.Text())
		}
		slices.Sort(conditions)
		kind := strings.ToLower(object.String(r.Source, "kind"))
		apiVersion := strings.TrimSuffix(object.String(r.Source, "apiVersion"), "/*")
		lines = append(lines, fmt.Sprintf("%q %q %q %q %s", r.When, kind, apiVersion, conditions, object.FlowYAML(rest.Value())))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
