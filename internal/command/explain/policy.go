package explain

import (
	"slices"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// unusedRules returns the rules and exclusions that match no resource, each as its
// path and its YAML.
func unusedRules(p *readiness.Policy, resources []readiness.Resource) []string {
	unused := slices.Concat(p.Rules, p.Exclude)
	for _, r := range resources {
		f := readiness.ReadFacts(r)
		unused = slices.DeleteFunc(unused, func(r *readiness.Rule) bool { return r.Matches(f) })
	}
	var lines []string
	for _, r := range unused {
		lines = append(lines, r.Path+": "+object.FlowYAML(r.Source.Value()))
	}
	return lines
}

// marksManagedResourceEarly is true if a managed resource, XR or claim would be marked
// while it is new, only to turn unready when its first condition arrives.
func marksManagedResourceEarly(p *readiness.Policy, r readiness.Resource) bool {
	if !readiness.ReadFacts(r).Managed {
		return false
	}
	isMarkedWith := func(status object.Value) bool {
		r.Observed = r.Observed.With("status", status)
		return p.Decide(r, nil).Marked()
	}
	return isMarkedWith(object.Value{}) && !isMarkedWith(object.ValueOf(unreadyStatus))
}

// The error is for types that JSON lacks.
var unreadyStatus, _ = structpb.NewValue(map[string]any{"conditions": []any{map[string]any{"type": "Ready", "status": "False"}}})
