package diagnosis

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// fixFor returns the rule to advise for a cause, or nil.
func (d *Diagnosis) fixFor(cause *Cause) *v1beta1.Rule {
	if !d.needsARuleFor(cause) {
		return nil
	}
	// The group has no version, so that the rule survives a move from v1beta1 to v1.
	// The core group has no name, and is written v1.
	f := d.Verdict.Facts
	kind := v1beta1.Selector{APIVersion: cmp.Or(f.GroupKind.Group, f.Type().APIVersion), Kind: f.GroupKind.Kind}
	return &v1beta1.Rule{Selector: kind, ReadyConditions: d.awaited}
}

func (d *Diagnosis) needsARuleFor(cause *Cause) bool {
	switch cause {
	case NeverHasStatus, MayNeverHaveStatus, HasSuccessConditions:
		return true
	case SchemaMayNotCome:
		// Unless Crossplane counts it unready, the schema may be doing the rule's job already.
		return d.reported == reportedUnready
	}
	return false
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
