//go:build render

package render

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// composing returns a step that composes an example's observed objects. Those named get a ready annotation.
func composing(t *testing.T, e testkit.Example, annotation string, annotated ...string) testkit.Step {
	template := ""
	for _, o := range e.Objects(t, "observed.yaml") {
		template += fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata:\n  annotations:\n    gotemplating.fn.crossplane.io/composition-resource-name: %s\n",
			o.GetAPIVersion(), o.GetKind(), testkit.ResourceName(o))
		if slices.Contains(annotated, testkit.ResourceName(o)) {
			template += "    gotemplating.fn.crossplane.io/ready: " + strconv.Quote(annotation) + "\n"
		}
	}
	return testkit.TemplateStep("compose", template)
}

// withSteps returns a Composition for the XRs in testdata, and every Function that its steps may need.
func withSteps(t *testing.T, steps ...testkit.Step) (testkit.Composition, []*unstructured.Unstructured) {
	c := testkit.Example{Dir: "../../example/selectors"}.Compositions(t)["composition.yaml"]
	c.Spec.Pipeline = steps
	manifests := ""
	for _, name := range slices.Compact(slices.Sorted(slices.Values(functionsOf(steps)))) {
		manifests += "---\n{apiVersion: pkg.crossplane.io/v1, kind: Function, metadata: {name: " + name + "}, spec: {package: example.org/unused}}\n"
	}
	return c, testkit.Decode[unstructured.Unstructured](t, strings.NewReader(manifests))
}

func lintFindings(t *testing.T, c testkit.Composition) []lint.Finding {
	return lint.Check(pipeline.Read(testkit.Object(testkit.ReadFile(t, write(t, c))), nil))
}

// findings returns those of lint for a Composition, each as its severity and its reason.
func findings(t *testing.T, c testkit.Composition) []string {
	var found []string
	for _, f := range lintFindings(t, c) {
		found = append(found, string(f.Severity)+" "+f.Reason)
	}
	return found
}

// This follows docs/migrating.md on a Composition that annotates everything, and has no auto-ready step.
func TestMigration(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	var (
		e          = testkit.Example{Dir: "testdata/annotated"}
		withHealth = []string{"bucket", "ingress", "report", "web"}
		before     = composing(t, e, "True", append(withHealth, "config")...)
		afterOne   = composing(t, e, "True", withHealth...)
		afterTwo   = composing(t, e, "")
		auto       = testkit.NewStep("auto-ready", autoReady, "")
		ours       = testkit.NewStep("always-ready", testkit.AlwaysReady, "")
		withRules  = testkit.NewStep("always-ready", testkit.AlwaysReady, testkit.CodeBlocks(t, "../../docs/migrating.md", "yaml")[0])
		canWait    = []string{"warning ReadyAnnotation"}
	)
	for name, tc := range map[string]struct {
		steps    []testkit.Step
		want     testkit.Render
		findings []string
	}{
		"before":                                {[]testkit.Step{before}, testkit.Render{}, nil},
		"part 1, with our step":                 {[]testkit.Step{before, ours}, testkit.Render{}, slices.Repeat(canWait, 2)},
		"part 1, done":                          {[]testkit.Step{afterOne, ours}, testkit.Render{}, canWait},
		"part 1, done, with no ProviderConfig":  {[]testkit.Step{afterOne, ours}, testkit.Render{Missing: []string{"config"}, Unready: []string{"config"}}, canWait},
		"part 2, with auto-ready and the rules": {[]testkit.Step{afterOne, auto, withRules}, testkit.Render{}, slices.Repeat(canWait, 2)},
		"part 2, done":                          {[]testkit.Step{afterTwo, auto, withRules}, testkit.Render{}, nil},
		"part 2, done, with no status yet":      {[]testkit.Step{afterTwo, auto, withRules}, testkit.Render{New: withHealth, Unready: []string{"bucket", "web"}}, nil},
		"part 2, without the rules":             {[]testkit.Step{afterTwo, auto, ours}, testkit.Render{Unready: []string{"ingress", "report", "web"}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			c, fns := withSteps(t, tc.steps...)
			got := running.render(t, e, c, fns, tc.want)
			if (got.ready == "True") != (len(tc.want.Unready) == 0) || !slices.Equal(got.unready, tc.want.Unready) {
				t.Errorf("got Ready=%s with unready %q, want %q", got.ready, got.unready, tc.want.Unready)
			}
			if found := findings(t, c); !slices.Equal(found, tc.findings) {
				t.Errorf("lint finds %q", found)
			}
		})
	}
}

// A checkInATemplate composes a Secret, and marks it only once it has a password.
type checkInATemplate struct {
	running functions

	// annotation is the part of the template that marks it.
	annotation string
}

// guidesCheck returns the guide's sample of such a check, with its other branch and without.
func guidesCheck(t *testing.T) (before, after string) {
	after = testkit.CodeBlocks(t, "../../docs/migrating.md", "text")[0]
	return regexp.MustCompile(`(?s) *\{\{- else.*"False"\n`).ReplaceAllString(after, ""), after
}

// waits renders the XR with the password and without, and reports whether it is Ready only with it. It also returns lint's messages.
func (c checkInATemplate) waits(t *testing.T, later ...testkit.Step) (bool, string) {
	e := testkit.Example{Dir: "testdata/findings"}
	var ready []string
	var composition testkit.Composition
	for _, password := range []string{"", "set"} {
		template := "{{ $password := " + strconv.Quote(password) + " }}\napiVersion: v1\nkind: Secret\nmetadata:\n  annotations:\n" +
			"   {{ setResourceNameAnnotation \"token\" }}\n" + c.annotation
		var fns []*unstructured.Unstructured
		composition, fns = withSteps(t, append([]testkit.Step{testkit.TemplateStep("compose", template)}, later...)...)
		ready = append(ready, c.running.render(t, e, composition, fns, testkit.Render{}).ready)
	}
	return slices.Equal(ready, []string{"False", "True"}), fmt.Sprint(lintFindings(t, composition))
}

func TestMigrationKeepsACheckInATemplate(t *testing.T) {
	running := startFunctions(t)
	before, after := guidesCheck(t)
	ours := testkit.NewStep("always-ready", testkit.AlwaysReady, "")
	const willMark = "function-always-ready will give the mark"

	if waits, _ := (checkInATemplate{running, before}).waits(t); !waits {
		t.Error("the XR doesn't wait before the migration")
	}
	if waits, _ := (checkInATemplate{running, after}).waits(t); !waits {
		t.Error("it doesn't wait after step 1")
	}
	if waits, said := (checkInATemplate{running, after}).waits(t, ours); !waits || strings.Contains(said, willMark) {
		t.Errorf("after step 2, got waits=%v and the findings %s", waits, said)
	}

	if waits, said := (checkInATemplate{running, before}).waits(t, ours); waits || !strings.Contains(said, willMark) {
		t.Errorf("without step 1, got waits=%v and the findings %s", waits, said)
	}
}

func TestMigrationKeepsACheckThroughPart2(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	before, after := guidesCheck(t)
	auto, excluding := testkit.NewStep("auto-ready", autoReady, ""), testkit.NewStep("always-ready", testkit.AlwaysReady, "exclude: [{name: token}]")
	if waits, _ := (checkInATemplate{running, after}).waits(t, auto, testkit.NewStep("always-ready", testkit.AlwaysReady, "")); !waits {
		t.Error(`the XR doesn't wait with "False" in the other branch`)
	}
	if waits, _ := (checkInATemplate{running, before}).waits(t, auto, excluding); waits {
		t.Error("an exclusion holds function-auto-ready back, which the guide denies")
	}
}

// This follows steps 2 and 3 of the guide, where function-auto-ready comes only after a gate.
func TestMigrationKeepsAGateOpen(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	w := settled(t, running, nil, testkit.TemplateStep("compose", document("config", steps.AlwaysTrue)+document("bucket", "")), gate("config"), auto)
	w.steps = each{template("compose", "config", "bucket"), ours, gate("config"), auto, oursWith("again", "")}
	w.settle(t)
	created := settled(t, running, nil, w.steps...)
	if c, _ := withSteps(t, w.steps...); !w.isReady() || !created.isReady() || len(created.exists) != 3 || len(findings(t, c)) > 0 {
		t.Errorf("the XR has Ready=%s, a new one has Ready=%s with %q, and lint finds %q", w.last.ready, created.last.ready, created.exists, findings(t, c))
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

	command, want := testkit.SplitSample(testkit.Sample(t, page, ".bin/crossplane"))
	if diff := cmp.Diff(want, testkit.Run(t, shell(command))); diff != "" {
		t.Errorf("-README +real:\n%s", diff)
	}
}
