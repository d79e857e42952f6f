//go:build render

package render

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// This follows docs/migrating.md on a Composition that annotates everything, and has no auto-ready step.
func TestMigrationFromReadyAnnotations(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	e := testkit.Example{Dir: "testdata/annotated"}
	compose := func(annotation string) testkit.Step {
		template := ""
		for _, o := range e.Objects(t, "observed.yaml") {
			template += fmt.Sprintf("---\n{apiVersion: %s, kind: %s, metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: %s, %s} } }\n",
				o.GetAPIVersion(), o.GetKind(), testkit.ResourceName(o), annotation)
		}
		return testkit.TemplateStep("compose", template)
	}
	annotated, auto := compose(`gotemplating.fn.crossplane.io/ready: "True"`), testkit.NewStep("auto-ready", autoReady, "")
	ours := testkit.NewStep("always-ready", testkit.AlwaysReady, testkit.CodeBlocks(t, "../../docs/migrating.md", "yaml")[0])

	selectors := testkit.Example{Dir: "../../example/selectors"}
	for name, tc := range map[string]struct {
		steps []testkit.Step
		want  testkit.Render
	}{
		"before":                     {[]testkit.Step{annotated}, testkit.Render{}},
		"with both steps added":      {[]testkit.Step{annotated, auto, ours}, testkit.Render{}},
		"after":                      {[]testkit.Step{compose(""), auto, ours}, testkit.Render{}},
		"after, with none healthy":   {[]testkit.Step{compose(""), auto, ours}, testkit.Render{New: []string{"bucket", "egress", "web"}, Unready: []string{"bucket", "egress", "web"}}},
		"after, without auto-ready":  {[]testkit.Step{compose(""), ours}, testkit.Render{Unready: []string{"bucket", "web"}}},
		"with our annotation on all": {[]testkit.Step{compose(`alwaysready.fn.crossplane.io/ready: "true"`), ours}, testkit.Render{Unready: []string{"web"}}},
	} {
		t.Run(name, func(t *testing.T) {
			c := selectors.Compositions(t)["composition.yaml"]
			c.Spec.Pipeline = tc.steps
			got := running.render(t, e, c, selectors.Objects(t, "functions.yaml"), tc.want)
			if (got.ready == "True") != (len(tc.want.Unready) == 0) || !slices.Equal(got.unready, tc.want.Unready) {
				t.Errorf("got Ready=%s with unready %q, want %q", got.ready, got.unready, tc.want.Unready)
			}
		})
	}
}

func TestTheExamplesREADME(t *testing.T) {
	const page = "../../example/README.md"
	shell := func(script string) *exec.Cmd {
		cmd := exec.Command("bash", "-o", "pipefail", "-c", script)
		cmd.Dir = "../.."
		return cmd
	}
	for line := range strings.Lines(testkit.CodeBlocks(t, page, "sh")[0]) {
		if command, inBackground := strings.CutSuffix(line, " &\n"); inBackground {
			words := strings.Fields(command)
			testkit.Serve(t, shell("exec "+command), words[slices.Index(words, "--address")+1])
		}
	}

	samples := testkit.CodeBlocks(t, page, "console")
	for i, name := range []string{"before", "after"} {
		t.Run(name, func(t *testing.T) {
			command, want := testkit.SplitSample(samples[i])
			if diff := cmp.Diff(want, testkit.Run(t, shell(command))); diff != "" {
				t.Errorf("-README +real:\n%s", diff)
			}
		})
	}
}
