package diagnosis

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// fixFor returns the rule to advise for a cause, or nil.
func (d *Diagnosis) fixFor(cause *Cause) *v1beta1.Rule {
	if !d.needsARuleFor(cause) {
		return nil
	}
	rule := ruleForKind(d.Verdict.Facts.Type())
	rule.ReadyConditions = d.Verdict.Facts.Kind.ReadyConditions
	return &rule
}

// ruleForKind gives no version, so that the rule survives a move from v1beta1 to v1. The core group has no name, and is written v1.
func ruleForKind(t object.Type) v1beta1.Rule {
	return v1beta1.Rule{Selector: v1beta1.Selector{APIVersion: cmp.Or(t.GroupKind().Group, t.APIVersion), Kind: t.Kind}}
}

// needsARuleFor is true for only two sorts of kind: one that has no status, and one whose readyConditions are in our table.
func (d *Diagnosis) needsARuleFor(cause *Cause) bool {
	switch cause {
	case NeverHasStatus, MayNeverHaveStatus, HasKnownConditions:
		return true
	case SchemaMayNotCome:
		// Unless Crossplane counts it unready, the schema may be doing the rule's job already.
		return d.reported == reportedUnready
	}
	return false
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
