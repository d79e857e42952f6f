package diagnosis

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// successConditions are the condition types that mean success wherever they occur.
var successConditions = []string{
	"Installed", "Healthy", "Established", "Available", "Accepted", "Programmed", "Valid", "Reconciled", "AllReplicasReady", "*/Applied",
}

// conditionsToAwait returns the readyConditions to advise, or none. For a kind that we
// know, that includes those yet to arrive: a Provider is Installed before it is Healthy.
func conditionsToAwait(f *readiness.Facts) []string {
	var awaited []string
	hasAny := false
	for _, conditionType := range successConditions {
		has := len(f.Conditions.Matching(conditionType)) > 0
		hasAny = hasAny || has
		if has || slices.Contains(f.Kind.ReadyConditions, conditionType) {
			awaited = append(awaited, conditionType)
		}
	}
	if !hasAny {
		return nil
	}
	return awaited
}

// failsDespiteSuccessConditions is true for a resource such as one with Available=True
// and Degraded=True, which the advised readyConditions would mark.
func failsDespiteSuccessConditions(f *readiness.Facts) bool {
	fails := slices.ContainsFunc(f.Conditions.All, func(c object.Condition) bool { return c.IsTrue() && c.IsFailureType() })
	awaited := conditionsToAwait(f)
	return fails && len(awaited) > 0 && len(f.Conditions.Unmet(awaited)) == 0
}

// fixFor returns the rule to advise for a cause, or nil.
func fixFor(cause *Cause, f *readiness.Facts) *v1beta1.Rule {
	switch cause {
	case NeverHasStatus, NoSchemaCame, NoStatusYet, HasSuccessConditions, CountedUnreadyBySchema, SchemaMayNotCome:
		// The group has no version, so that the rule survives a move from v1beta1 to v1.
		// The core group has no name, and is written v1.
		kind := v1beta1.Selector{APIVersion: cmp.Or(f.GroupKind.Group, f.Type().APIVersion), Kind: f.GroupKind.Kind}
		return &v1beta1.Rule{Selector: kind, ReadyConditions: conditionsToAwait(f)}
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
