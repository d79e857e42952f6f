package lint

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestWhatOurStepDoesToACheckInATemplate(t *testing.T) {
	const (
		will, may, stands, apart = "will give the mark", "may give the mark", `"True" and "False" stand`, "does not select"

		whenFilled = "{{- if .filled }}\n    gotemplating.fn.crossplane.io/ready: \"True\"\n{{- end }}\n"
	)
	orFalse := strings.Replace(whenFilled, "{{- end }}", "{{- else }}\n    gotemplating.fn.crossplane.io/ready: \"False\"\n{{- end }}", 1)
	aSecret, aWidget := composing("v1", "Secret", whenFilled), composing("example.org/v1", "Widget", whenFilled)
	with := func(fields string) string { return steps.OursWith("autoDetect: KnownKinds, " + fields) }
	for name, tc := range map[string]struct {
		each          []string
		says          string
		offersExclude bool
	}{
		"a known kind":                  {[]string{aSecret, steps.Ours}, will, true},
		"one that auto-ready marks too": {[]string{aSecret, steps.Auto, steps.Ours}, will, false},
		"one that a rule selects":       {[]string{aWidget, with("resources: [{kind: Widget}]")}, will, true},
		"one that only one run selects": {[]string{aSecret, with("exclude: [{name: it}]"), steps.Ours}, will, true},

		"a rule may select it":       {[]string{aWidget, with("resources: [{namespace: a}]")}, may, true},
		"a label may exclude it":     {[]string{aSecret, with("exclude: [{labelSelector: {matchLabels: {a: b}}}]")}, may, true},
		"its schema may select it":   {[]string{aWidget, steps.OursWith("autoDetect: Schema")}, may, true},
		"it may be a LoadBalancer":   {[]string{composing("v1", "Service", whenFilled), steps.Ours}, may, true},
		"its kind is computed":       {[]string{composing("v1", "{{ .kind }}", whenFilled), steps.Ours}, may, true},
		"its annotation is included": {[]string{steps.Template(`{{ define "a" }}` + whenFilled + "{{ end }}"), steps.Ours}, may, false},

		"it is False otherwise": {[]string{composing("v1", "Secret", orFalse), steps.Ours}, stands, false},
		"it is excluded":        {[]string{aSecret, with("exclude: [{name: it}]")}, apart, false},
		"nothing selects it":    {[]string{aWidget, steps.Ours}, apart, false},
	} {
		t.Run(name, func(t *testing.T) {
			found := lintWorkarounds(read(tc.each...))
			if len(found) != 1 || !strings.Contains(found[0].Message, tc.says) || strings.Contains(found[0].Fix, "exclude") != tc.offersExclude {
				t.Errorf("got %v", found)
			}
		})
	}

	t.Run("each use has a finding of its own", func(t *testing.T) {
		both := "apiVersion: v1\nkind: Secret\n" + steps.NameLine + "token\n" + whenFilled + "---\napiVersion: apps/v1\nkind: Deployment\n" + steps.NameLine + "web\n" + whenFilled
		found := lintWorkarounds(read(steps.Template(both), steps.Ours))
		if len(found) != 2 || !strings.Contains(found[0].Message, `from "token". `) || !strings.Contains(found[1].Message, `on "web", which`) {
			t.Errorf("got %v", found)
		}
	})
}
