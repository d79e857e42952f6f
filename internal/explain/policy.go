package explain

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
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
		lines = append(lines, r.Path+": "+object.FlowYAML(structpb.NewStructValue(r.Source)))
	}
	return lines
}

// marksManagedResourceEarly is true if a managed resource, XR or claim would be marked
// while it is new, only to turn unready when its first condition arrives.
func marksManagedResourceEarly(p *readiness.Policy, r readiness.Resource) bool {
	if !readiness.ReadFacts(r).Managed {
		return false
	}
	r.Observed = proto.CloneOf(r.Observed)
	delete(r.Observed.Fields, "status")
	whileNew := p.Decide(r, nil).Marked()
	r.Observed.Fields["status"] = unreadyStatus
	return whileNew && !p.Decide(r, nil).Marked()
}

// The error is for types that JSON lacks.
var unreadyStatus, _ = structpb.NewValue(map[string]any{"conditions": []any{map[string]any{"type": "Ready", "status": "False"}}})

// markTheSame is true if two inputs differ only in spelling, order or ttl.
func markTheSame(a, b *readiness.Policy) bool {
	return a.AutoDetect == b.AutoDetect &&
		slices.Equal(normalized(a.Rules), normalized(b.Rules)) &&
		slices.Equal(normalized(a.Exclude), normalized(b.Exclude))
}

func normalized(rules []*readiness.Rule) []string {
	var lines []string
	for _, r := range rules {
		o := proto.CloneOf(r.Source)
		o.Fields["when"] = structpb.NewStringValue(string(r.When))
		o.Fields["kind"] = structpb.NewStringValue(strings.ToLower(object.String(o, "kind")))
		o.Fields["apiVersion"] = structpb.NewStringValue(strings.TrimSuffix(object.String(o, "apiVersion"), "/*"))
		slices.SortFunc(object.List(o, "readyConditions"), func(a, b *structpb.Value) int { return strings.Compare(a.GetStringValue(), b.GetStringValue()) })
		lines = append(lines, object.FlowYAML(structpb.NewStructValue(o)))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
