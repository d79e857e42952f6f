package diagnosis

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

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
		case health.IsGoodNews(c.Type), endsARollout(c):
			others = append(others, c.Type)
		}
	}
	slices.Sort(others)
	return slices.Concat(f.Kind.ReadyConditions, slices.Compact(others))
}

// endsARollout is true for Progressing where it works as on a Deployment: True, unless a rollout fails.
func endsARollout(c object.Condition) bool {
	return c.Type == "Progressing" && c.IsTrue() && health.IsGoodNews(c.Reason)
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
	isBad := func(c object.Condition) bool { return health.MeaningOf(c) >= health.Bad }
	return len(f.Conditions.Unmet(awaited)) == 0 && slices.ContainsFunc(f.Conditions.All(), isBad)
}

// fixFor returns the rule to advise for a cause, or nil.
func (d *Diagnosis) fixFor(cause *Cause) *v1beta1.Rule {
	switch {
	// Unless Crossplane counts it unready, the schema may be doing the rule's job already.
	case cause == SchemaMayNotCome && d.reported == reportedUnready,
		cause == NeverHasStatus, cause == NoSchemaCame, cause == NoStatusYet, cause == HasSuccessConditions:
		f := d.Verdict.Facts
		// The group has no version, so that the rule survives a move from v1beta1 to v1.
		// The core group has no name, and is written v1.
		kind := v1beta1.Selector{APIVersion: cmp.Or(f.GroupKind.Group, f.Type().APIVersion), Kind: f.GroupKind.Kind}
		return &v1beta1.Rule{Selector: kind, ReadyConditions: d.awaited}
	}
	return nil
}

// fixesOf returns the different fixes of some resources, sorted.
func fixesOf(all []*Diagnosis) []v1beta1.Rule {
	byText := map[string]v1beta1.Rule{}
	for _, d := range all {
		if d.Fix != nil {
			byText[formatRule(*d.Fix)] = *d.Fix
		}
	}
	var rules []v1beta1.Rule
	for _, key := range slices.Sorted(maps.Keys(byText)) {
		rules = append(rules, byText[key])
	}
	return rules
}

// formatRules calls formatRule on each rule.
func formatRules(rules []v1beta1.Rule) []string {
	var lines []string
	for _, r := range rules {
		lines = append(lines, formatRule(r))
	}
	return lines
}

// formatRule returns a rule that we advise as one line of YAML.
func formatRule(r v1beta1.Rule) string {
	var fields []string
	for _, f := range []struct{ key, value string }{{"apiVersion", r.APIVersion}, {"kind", r.Kind}, {"name", r.Name}} {
		if f.value != "" {
			fields = append(fields, f.key+": "+strconv.Quote(text.Clip(f.value, text.MaxName)))
		}
	}
	if len(r.ReadyConditions) > 0 {
		fields = append(fields, `readyConditions: ["`+strings.Join(r.ReadyConditions, `", "`)+`"]`)
	}
	if r.When != "" {
		fields = append(fields, "when: "+string(r.When))
	}
	return "{" + strings.Join(fields, ", ") + "}"
}
