package pipeline

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// pasted returns the steps of a patch, as read would take them.
func pasted(p Patch, installed Installed) []string {
	yaml, _ := p.Steps(installed)
	var steps []string
	for _, v := range object.List(testkit.Object("steps:\n"+yaml), "steps") {
		steps = append(steps, object.FlowYAML(v))
	}
	return steps
}

func TestPastingAPatchMarksTheHealthyOnly(t *testing.T) {
	failingBucket := strings.Replace(readyBucket, "True", "False", 1)
	for name, tc := range map[string]struct {
		kept     []string
		replaced string
		healthy  []string
	}{
		"a rule for a step without an input": {[]string{compose, auto}, ours, []string{widget, role}},
		"a rule beside others":               {[]string{compose, auto}, oursWith("resources: [{kind: Role}]"), []string{widget, role}},
		"detection":                          {[]string{compose, auto}, oursWith("autoDetect: None"), []string{role}},
		"auto-ready":                         {[]string{compose}, ours, []string{readyBucket, role}},
		"auto-ready alone":                   {[]string{compose}, "", []string{readyBucket}},
		"our step":                           {[]string{compose, auto}, "", []string{role}},
		"everything":                         {[]string{compose}, "", []string{readyBucket, role, widget}},
	} {
		t.Run(name, func(t *testing.T) {
			before := read(slices.DeleteFunc(append(slices.Clone(tc.kept), tc.replaced), func(s string) bool { return s == "" })...)
			patch := before.PatchFor(diagnose(before, tc.healthy...))
			if patch.IsEmpty() || strings.HasPrefix(patch.Place(), "replace") != (tc.replaced != "") {
				t.Fatalf("got %+v, to %s", patch, patch.Place())
			}
			after := read(slices.Concat(tc.kept, pasted(patch, nil))...)
			for _, a := range diagnose(after, tc.healthy...) {
				if a.State() != diagnosis.Ready {
					t.Errorf("%s is %s: %s", a.Verdict.Resource.Type().Kind, a.State(), a.Message())
				}
			}
			if a := diagnose(after, failingBucket)[0]; a.State() != diagnosis.Waiting || len(after.Lint()) > 0 {
				t.Errorf("the failing Bucket is %s, and lint finds %v", a.State(), after.Lint())
			}
		})
	}
}

func TestAPatchKeepsAllOfTheStep(t *testing.T) {
	const whole = `{step: "on", functionRef: {name: always-ready}, credentials: [{name: a, source: None}], input: {
		apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, metadata: {name: a}, autoDetect: Schema, ttl: 5m, exclude: [{name: "no"}],
		resources: [{annotations: {"y": "0123", "off": "a: \"b\"\n\u202e", "1": "", a.b/c: "*"}, when: Exists}%s]}}`
	p := read(compose, auto, strings.Replace(whole, "%s", "", 1))
	patch := p.PatchFor(diagnose(p, `{apiVersion: a.io/v1, kind: A, status: {conditions: [{type: x/Applied, status: "True"}]}}`))

	want := testkit.Object(strings.Replace(whole, "%s", `, {apiVersion: a.io, kind: A, readyConditions: ["*/Applied"]}`, 1))
	if diff := cmp.Diff(want, testkit.Object(pasted(patch, nil)[0]), protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestANewStepNamesTheInstalledFunction(t *testing.T) {
	p := read(compose, sequence)
	patch := p.PatchFor(diagnose(p, role, readyBucket))
	yaml, toInstall := patch.Steps(Installed{"ready": "function-always-ready:v1"})
	if !strings.Contains(yaml, `name: "ready"`) || !slices.Equal(toInstall, []string{"function-auto-ready"}) || !strings.Contains(patch.Place(), `move step "sequence"`) {
		t.Errorf("got %q to install, and to %s:\n%s", toInstall, patch.Place(), yaml)
	}
}

func TestALegacyCompositionGetsNoStep(t *testing.T) {
	p := Read(testkit.Object("spec: {mode: Resources, resources: [{name: it}]}"), nil)
	all := diagnose(p, role, readyBucket)
	if !p.PatchFor(all).IsEmpty() || all[0].State() != diagnosis.Stuck || all[1].State() != diagnosis.Ready {
		t.Errorf("got %s and %s", all[0].State(), all[1].State())
	}
}
