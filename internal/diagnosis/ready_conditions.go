package diagnosis

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// This file chooses the readyConditions of a rule, and says when none are safe.

// plainType matches a type of condition that a rule's readyConditions can hold as it is.
var plainType = regexp.MustCompile(`^[\w./-]{1,316}$`)

// conditionsToAwait returns the readyConditions to advise, or none. For a kind that we know, those
// come first that it must have, even if they are yet to arrive: a Provider is Installed before it is Healthy.
func conditionsToAwait(f *readiness.Facts) []string {
	var others []string
	for _, c := range f.Conditions.All() {
		switch {
		case !plainType.MatchString(c.Type), slices.Contains(f.Kind.ReadyConditions, c.Type), c.Type == "Ready":
		case strings.HasSuffix(c.Type, "/Applied"):
			// Each agent that applies the object writes one, under its own name.
			others = append(others, "*/Applied")
		case health.IsGoodNews(c.Type), health.EndsARollout(c):
			others = append(others, c.Type)
		}
	}
	slices.Sort(others)
	return slices.Concat(f.Kind.ReadyConditions, slices.Compact(others))
}

// healthBesideConditions returns the path of a field that tells of health which these readyConditions would miss, or "".
func healthBesideConditions(f *readiness.Facts, awaited []string) string {
	status := object.Struct(f.Observed, "status")
	// A workload stays Available while its old replicas run, however its new ones fail.
	if slices.Equal(awaited, []string{"Available"}) && object.Has(status, "readyReplicas") {
		return "status.readyReplicas"
	}
	if object.Has(status, "health") {
		return "status.health"
	}
	for _, key := range status.Keys() {
		if object.Has(object.Field(status, key).Item(0).Object(), "health") {
			return "status." + key + "[0].health"
		}
	}
	return ""
}

// wouldBeMarkedWrongly is true if a rule with these readyConditions would mark a resource that
// has a bad condition, such as Degraded=True beside Available=True.
func wouldBeMarkedWrongly(f *readiness.Facts, awaited []string) bool {
	return len(f.Conditions.Unmet(awaited)) == 0 && slices.ContainsFunc(f.Conditions.All(), health.MayTellOfAFailure)
}
