package diagnosis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const everyRun = " If the pipeline repeats this step, change every run."

func hint(t *testing.T, input string, e evidence, stuck ...readiness.Resource) string {
	all := withEvidence(t, input, e, stuck...)
	isNotStuck := func(d *Diagnosis) bool { return d.State() != Stuck }
	return Hint(pipeline.Assumed(all[0].Verdict.Policy), slices.DeleteFunc(slices.Clone(all), isNotStuck), all)
}

func TestHintDescribesTheFirstFourByName(t *testing.T) {
	var stuck []readiness.Resource
	for name := range strings.FieldsSeq("f b e a d c") {
		stuck = append(stuck, readiness.Resource{Name: name, Observed: live(secret).Observed})
	}
	want := "Not marked ready by this step: "
	for name := range strings.FieldsSeq("a b c d") {
		want += fmt.Sprintf("%q: it is a known kind, but autoDetect is not KnownKinds. The why command tells whether it is safe to change that. ", name)
	}
	if diff := cmp.Diff(want+"And 2 more."+everyRun, hint(t, "autoDetect: None", inServer, stuck...)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestHintKeepsDetectionOn(t *testing.T) {
	for name, tc := range map[string]struct{ input, ending string }{
		"on by default": {"", ruleForWidgets + " and set autoDetect: KnownKinds."},
		"set":           {"autoDetect: KnownKinds", ruleForWidgets + "."},
		"off":           {other, ruleForWidgets + "."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := hint(t, tc.input, inServer, live(widget)); !strings.HasSuffix(got, "Add to resources: "+tc.ending+everyRun) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestHintSaysWhenCrossplaneSendsNoSchemas(t *testing.T) {
	const input = "autoDetect: Schema"
	if got := hint(t, input, inServer, live(widget)); !strings.Contains(got, "Crossplane 2.2") {
		t.Errorf("without schemas: %s", got)
	}
	if got := hint(t, input, inServer.withSchema(""), live(widget)); strings.Contains(got, "Crossplane 2.2") {
		t.Errorf("with schemas: %s", got)
	}
}

func TestHintKeepsAWholeFixWhateverTheNames(t *testing.T) {
	// The group and the kind are as long as Kubernetes allows.
	long := strings.Repeat("a", 1000)
	r := live("apiVersion: " + long[:text.MaxName] + "/v1, kind: " + long[:63])
	r.Name = "\n\x1b[2J" + strings.Repeat("x", 1<<20)
	got := hint(t, "autoDetect: Schema", inServer, slices.Repeat([]readiness.Resource{r}, 3)...)
	if len(got) > text.MaxMessage || strings.ContainsAny(got, "\n\x1b") || !strings.HasSuffix(got, long[:63]+`"}. And 2 more.`+everyRun) {
		t.Errorf("got %d bytes: %q", len(got), got)
	}
}

func TestHintGivesNoRuleThatOverridesTheAuthors(t *testing.T) {
	theirs := live(provider, has("Installed=True", "Healthy=True"))
	theirs.Name = "main"
	for input, wantsRule := range map[string]bool{
		"resources: [{name: main, readyConditions: [Healthy, Verified]}]":  false,
		"resources: [{name: other, readyConditions: [Healthy, Verified]}]": true,
	} {
		if got := hint(t, input, inServer, live(provider), theirs); strings.Contains(got, "Add to resources") != wantsRule {
			t.Errorf("with %s, got %s", input, got)
		}
	}
}
