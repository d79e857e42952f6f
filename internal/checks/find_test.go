package checks

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestWhichChecksCount(t *testing.T) {
	const (
		wantsA = "readinessChecks: [{type: NonEmpty, fieldPath: a}]"
		wantsB = "readinessChecks: [{type: NonEmpty, fieldPath: b}]"
	)
	entry := func(fields string) string { return steps.Patches("{name: it, " + fields + "}") }
	first := entry("base: {}, " + wantsA)
	for name, tc := range map[string]struct {
		each []string

		// needs are the fields that an object must have to pass.
		needs string
	}{
		"one entry":                    {[]string{first}, "a"},
		"a later one that patches":     {[]string{first, entry("patches: []")}, "a"},
		"one with an empty list":       {[]string{first, entry("base: null, readinessChecks: []")}, "a"},
		"one with a base":              {[]string{first, entry("base: {}")}, ""},
		"one with checks":              {[]string{first, entry(wantsB)}, "b"},
		"one with None":                {[]string{first, entry("readinessChecks: [{type: None}]")}, ""},
		"one for another resource":     {[]string{first, steps.Patches("{name: other, base: {}}")}, "a"},
		"a rule of ours with its name": {[]string{first, steps.OursWith("resources: [{name: it}]")}, "a"},

		"a base under a condition":   {[]string{first, entry("condition: x, base: {}")}, "a"},
		"None under a condition":     {[]string{first, entry("condition: x, readinessChecks: [{type: None}]")}, "a"},
		"checks under a condition":   {[]string{first, entry("condition: x, " + wantsB)}, "a b"},
		"an input under a condition": {[]string{first, steps.Step("fork", "a.io", "condition: x, resources: [{name: it, base: {}, "+wantsB+"}]")}, "a b"},
		"two conditions in one step": {[]string{steps.Patches("{name: it, condition: x, " + wantsA + "}, {name: it, condition: z, " + wantsB + "}")}, "a b"},
		"a base after a condition":   {[]string{entry("condition: x, " + wantsA), entry("base: {}")}, ""},
		"a condition that is null":   {[]string{first, entry("condition: null, " + wantsB)}, "b"},

		"a mistyped group":       {[]string{steps.Step("patch", "pt.crossplane.io", "resources: [{name: it, "+wantsA+"}]")}, "a"},
		"a name that holds ours": {[]string{"{functionRef: {name: always-ready-patches}, input: {resources: [{name: it, " + wantsA + "}]}}"}, "a"},
	} {
		t.Run(name, func(t *testing.T) {
			check := InPipeline(steps.Composition(tc.each...))["it"]
			var needs []string
			for _, c := range [][2]string{{"a", "b: 1"}, {"b", "a: 1"}} {
				if lacking, fields := c[0], c[1]; check.Result(testkit.Object(fields)) == Fails {
					needs = append(needs, lacking)
				}
			}
			if got := strings.Join(needs, " "); got != tc.needs || check.Result(testkit.Object("{a: 1, b: 1}")) == Fails {
				t.Errorf("it needs %q", got)
			}
		})
	}
}
