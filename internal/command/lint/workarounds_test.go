package lint

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestWhatOurStepDoesToACheckInATemplate(t *testing.T) {
	const will, may, stands, apart = "will give the mark", "may give the mark", `"True" and "False" stand`, "does not select"
	aSecret, aWidget := composing("v1", "Secret", steps.TrueOrNone), composing("example.org/v1", "Widget", steps.TrueOrNone)
	with := func(fields string) string { return steps.OursWith("autoDetect: KnownKinds, " + fields) }
	for name, tc := range map[string]struct {
		each []string
		says string
	}{
		"a known kind":                  {[]string{aSecret, steps.Ours}, will},
		"one that auto-ready marks too": {[]string{aSecret, steps.Auto, steps.Ours}, will},
		"one that a rule selects":       {[]string{aWidget, with("resources: [{kind: Widget}]")}, will},
		"one that only one run selects": {[]string{aSecret, with("exclude: [{name: it}]"), steps.Ours}, will},

		"a rule may select it":       {[]string{aWidget, with("resources: [{namespace: a}]")}, may},
		"a label may exclude it":     {[]string{aSecret, with("exclude: [{labelSelector: {matchLabels: {a: b}}}]")}, may},
		"its schema may select it":   {[]string{aWidget, steps.OursWith("autoDetect: Schema")}, may},
		"it may be a LoadBalancer":   {[]string{composing("v1", "Service", steps.TrueOrNone), steps.Ours}, may},
		"its kind is computed":       {[]string{composing("v1", "{{ .kind }}", steps.TrueOrNone), steps.Ours}, may},
		"its annotation is included": {[]string{steps.Template(`{{ define "a" }}` + steps.TrueOrNone + "{{ end }}"), steps.Ours}, may},

		"it is False otherwise":      {[]string{composing("v1", "Secret", steps.TrueOrFalse), steps.Ours}, stands},
		"it is excluded":             {[]string{aSecret, with("exclude: [{name: it}]")}, apart},
		"nothing selects it":         {[]string{aWidget, steps.Ours}, apart},
		"a rule is for another kind": {[]string{aWidget, with("resources: [{kind: Gadget, namespace: a}]")}, apart},
	} {
		t.Run(name, func(t *testing.T) {
			found := lintWorkarounds(read(tc.each...))
			if len(found) != 1 || !strings.Contains(found[0].Message, tc.says) || strings.Contains(found[0].Fix, "remove") {
				t.Errorf("got %v", found)
			}
		})
	}

	t.Run("each use has a finding of its own", func(t *testing.T) {
		both := steps.Document("token", "apiVersion: v1, kind: Secret", steps.TrueOrNone) + steps.Document("web", "apiVersion: apps/v1, kind: Deployment", steps.TrueOrNone)
		found := lintWorkarounds(read(steps.Template(both), steps.Ours))
		if len(found) != 2 || !strings.Contains(found[0].Message, `from "token". `) || !strings.Contains(found[1].Message, `from "web". `) {
			t.Errorf("got %v", found)
		}
	})
}

func TestAWorkaroundStaysWhileAGateMayNeedIt(t *testing.T) {
	again := strings.Replace(steps.Ours, "ours", "again", 1)
	for _, workaround := range []string{
		composing("v1", "Secret", steps.AlwaysTrue), steps.Patches("{name: it, base: " + secret + ", readinessChecks: [{type: None}]}"),
	} {
		for name, tc := range map[string]struct {
			later  []string
			starts string
		}{
			"every reader has a run":   {[]string{steps.Ours, steps.Gate, again}, "remove it"},
			"a gate has none":          {[]string{steps.Gate, steps.Ours}, "keep it until"},
			"a sequencer has none":     {[]string{steps.Sequence, steps.Ours}, "keep it until"},
			"the inputs differ":        {[]string{steps.OursWith("autoDetect: None"), steps.Gate, again}, "keep it until"},
			"a step may be a gate":     {[]string{steps.Custom, steps.Ours}, `keep it if step "custom"`},
			"one that follows our run": {[]string{steps.Ours, steps.Custom}, "remove it"},
		} {
			if found := lintWorkarounds(read(append([]string{workaround}, tc.later...)...)); len(found) != 1 || !strings.HasPrefix(found[0].Fix, tc.starts) {
				t.Errorf("%s: got %v", name, found)
			}
		}
		if found := fmt.Sprint(lintWorkarounds(read(workaround, steps.OursWith("autoDetect: None")))); strings.Contains(found, "remove it") {
			t.Errorf("for a resource that we don't select, got %s", found)
		}
	}
}

func TestAWildcardTakesOverNoWorkaround(t *testing.T) {
	for _, kind := range []string{"Deployment", "Widget"} {
		found := lintWorkarounds(read(composing("apps/v1", kind, steps.AlwaysTrue), steps.OursWith("resources: [{name: '*'}]")))
		if len(found) != 1 || !strings.HasPrefix(found[0].Fix, "keep it") {
			t.Errorf("%s: got %v", kind, found)
		}
	}
}

func TestANoneThatEndsAConditionalCheckStays(t *testing.T) {
	none := steps.Patches("{name: it, readinessChecks: [{type: None}]}")
	for condition, want := range map[string]int{"condition: x": 0, "": 1} {
		if found := lintWorkarounds(read(steps.Checked("base: "+secret+", "+condition), none, steps.Ours)); len(found) != want {
			t.Errorf("with %q, got %v", condition, found)
		}
	}
}
