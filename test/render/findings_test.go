//go:build render

package render

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// Each case is a pipeline, what lint says of it, and what the real functions then leave unready.
// The Bucket fails, so it should always be among those.
func TestTheHarmBehindEachFinding(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady, sequencer, patchAndTransform)
	e := testkit.Example{Dir: "testdata/findings"}

	patching := func(step, resource string) testkit.Step {
		return testkit.NewStep(step, patchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: ["+resource+"]}")
	}
	const waitsForToken = "{name: token, readinessChecks: [{type: NonEmpty, fieldPath: data.token}]}"
	templates := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(templates, "role.yaml"),
		[]byte("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: role} } }"), 0o600))
	var (
		compose = composing(t, e, "")
		check   = patching("check", waitsForToken)
		patch   = patching("patch", "{name: role}")
		unseen  = testkit.NewStep("unseen", testkit.GoTemplating,
			"{apiVersion: gotemplating.fn.crossplane.io/v1beta1, kind: GoTemplate, source: FileSystem, fileSystem: {dirPath: "+templates+"}}")
		deleteOnly = testkit.NewStep("sequence", sequencer,
			"{apiVersion: sequencer.fn.crossplane.io/v1beta1, kind: Input, rules: [{sequence: [role, token], deleteOnly: true}]}")
	)
	type steps = []testkit.Step
	for name, tc := range map[string]struct {
		steps            steps
		finding, unready string
	}{
		"a check without our step": {steps{compose, auto, check}, "", "bucket role token"},
		"our step respects it":     {steps{compose, auto, check, ours}, "", "bucket token"},
		"so does a rule":           {steps{compose, auto, check, oursWith("ours", "autoDetect: KnownKinds, resources: [{name: token, when: Exists}]")}, "", "bucket token"},
		"auto-ready overrides it":  {steps{compose, check, auto, ours}, "warning OverridesCheck", "bucket"},

		"a later patch erases a mark": {steps{compose, auto, ours, patch}, "warning MarksErased", "bucket role"},
		"our step after the patch":    {steps{compose, auto, patch, ours}, "", "bucket"},

		"an unseen template composes later": {steps{compose, auto, ours, unseen}, "warning ComposedLater", "bucket role"},
		"our step after that template":      {steps{compose, auto, unseen, ours}, "", "bucket"},

		"a rule turns the known kinds off": {steps{compose, auto, oursWith("ours", "resources: [{kind: FeatureFlag}]")}, "warning KnownKindsOff", "bucket role"},
		"autoDetect turns them on":         {steps{compose, auto, oursWith("ours", "autoDetect: KnownKinds, resources: [{kind: FeatureFlag}]")}, "", "bucket"},

		"a rule marks everything": {steps{compose, auto, oursWith("ours", "autoDetect: None, resources: [{name: '*', when: Exists}]")}, "warning MarksEverything", ""},
		"one that names its own":  {steps{compose, auto, oursWith("ours", "autoDetect: None, resources: [{name: role, when: Exists}]")}, "", "bucket"},

		"an annotation that is only False": {steps{composing(t, e, "False", "role"), auto, ours}, "", "bucket role"},
	} {
		t.Run(name, func(t *testing.T) {
			c, fns := withSteps(t, tc.steps...)
			finding, unready := strings.Join(findings(t, c), ", "), strings.Join(running.render(t, e, c, fns, testkit.Render{}).unready, " ")
			if finding != tc.finding || unready != tc.unready {
				t.Errorf("lint finds %q, and %q are unready", finding, unready)
			}
		})
	}

	t.Run("a sequencer that only orders deletion withholds nothing", func(t *testing.T) {
		c, fns := withSteps(t, compose, auto, deleteOnly, ours)
		if got := running.render(t, e, c, fns, testkit.Render{Missing: []string{"token"}}); len(got.withheld) > 0 || len(findings(t, c)) > 0 {
			t.Errorf("%q are withheld, and lint finds %q", got.withheld, findings(t, c))
		}
	})
}

// This is the README's row on the None check.
func TestWhatANoneCheckMarks(t *testing.T) {
	running := startFunctions(t)
	marks := running.marker(t, patchAndTransform)
	const input = "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: it, readinessChecks: [{type: None}]}]}"
	for _, fields := range []string{testkit.Conditions("Ready=False"), `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`} {
		if !marks(t, input, "{apiVersion: example.org/v1, kind: Widget, "+fields+"}") {
			t.Errorf("it does not mark an object with %s", fields)
		}
	}

	e := testkit.Example{Dir: "testdata/findings"}
	c, fns := withSteps(t, composing(t, e, ""), testkit.NewStep("none", patchAndTransform, strings.Replace(input, "name: it", "name: role", 1)))
	if got := running.render(t, e, c, fns, testkit.Render{Missing: []string{"role"}}); !slices.Contains(got.unready, "role") {
		t.Error("it marks a missing object")
	}
}

// lint gives the error ComposedLater for just those templates that are certain.
func TestRepeatingOurStepGivesAMarkWhereThatIsCertain(t *testing.T) {
	running := startFunctions(t)
	e := testkit.Example{Dir: "testdata/findings"}
	first := testkit.TemplateStep("first", "{apiVersion: v1, kind: Secret, metadata: {annotations: { {{ setResourceNameAnnotation \"token\" }} } } }")
	for name, tc := range testkit.LaterTemplates {
		t.Run(name, func(t *testing.T) {
			ours := func(step string) testkit.Step { return testkit.NewStep(step, testkit.AlwaysReady, "{"+tc.Input+"}") }
			markedWith := func(more ...testkit.Step) []string {
				c, fns := withSteps(t, append([]testkit.Step{first, ours("ours"), testkit.TemplateStep("later", tc.Template)}, more...)...)
				return running.render(t, e, c, fns, testkit.Render{}).marked
			}
			if before, after := markedWith(), markedWith(ours("again")); !slices.Equal(before, after) != tc.IsCertain {
				t.Errorf("%q are marked, and then %q", before, after)
			}
		})
	}
}
