package pipeline

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// paste returns the steps after doing what a patch says.
func paste(t *testing.T, steps []string, p Patch) []string {
	edits, _ := p.Edits(nil)
	if len(edits) == 0 {
		t.Fatal("there is nothing to paste")
	}
	for _, edit := range edits {
		var pasted []string
		for _, v := range object.List(testkit.Object("steps:\n"+edit.YAML), "steps") {
			pasted = append(pasted, object.FlowYAML(v))
		}
		place := regexp.MustCompile(`^(?:(replace|add this after) step "(.*?)"|add this at the end)`).FindStringSubmatch(edit.Place)
		i := slices.IndexFunc(steps, func(s string) bool { return object.String(testkit.Object(s), "step") == place[2] })
		switch place[1] {
		case "replace":
			steps = slices.Concat(steps[:i], pasted, steps[i+1:])
		case "add this after":
			steps = slices.Concat(steps[:i+1], pasted, steps[i+1:])
		default:
			steps = slices.Concat(steps, pasted)
		}
	}
	return steps
}

func TestPastingAPatchMarksTheHealthyOnly(t *testing.T) {
	failingBucket := strings.Replace(readyBucket, "True", "False", 1)
	first := strings.Replace(template(nameLine+"other\n"), "compose", "first", 1)
	named := func(name string) string { return strings.Replace(loadEnv, "env,", name+",", 1) }
	for name, tc := range map[string]struct {
		steps, healthy []string
		want           string
	}{
		"a rule for a step without an input": {[]string{compose, auto, ours}, []string{widget, role}, "compose auto ours"},
		"a rule beside others":               {[]string{compose, auto, oursWith("resources: [{kind: Role}]")}, []string{widget, role}, "compose auto ours"},
		"detection":                          {[]string{compose, auto, oursWith("autoDetect: None")}, []string{role}, "compose auto ours"},
		"auto-ready":                         {[]string{compose, ours}, []string{readyBucket, role}, "compose auto-ready ours"},
		"auto-ready alone":                   {[]string{compose}, []string{readyBucket}, "compose auto-ready"},
		"our step":                           {[]string{compose, auto}, []string{role}, "compose auto always-ready"},
		"everything":                         {[]string{compose}, []string{readyBucket, role, widget}, "compose auto-ready always-ready"},
		"before the sequencer":               {[]string{compose, auto, sequence}, []string{role}, "compose auto always-ready sequence"},
		"names that are taken": {
			[]string{compose, named("auto-ready"), named("always-ready")}, []string{readyBucket, role}, "compose auto-ready always-ready auto-ready-2 always-ready-2",
		},
		"after a later template": {[]string{first, auto, ours, compose, sequence}, []string{readyBucket, widget}, "first auto ours compose auto-ready always-ready sequence"},
		"after a later patch":    {[]string{compose, auto, ours, patches("{name: it}")}, []string{role}, "compose auto ours patch always-ready"},
	} {
		t.Run(name, func(t *testing.T) {
			before := read(tc.steps...)
			after := read(paste(t, tc.steps, before.PatchFor(diagnose(before, tc.healthy...)))...)
			var names []string
			for _, s := range after.steps {
				names = append(names, s.Name)
			}
			if got := strings.Join(names, " "); got != tc.want {
				t.Errorf("got the steps %s", got)
			}
			for _, d := range diagnose(after, tc.healthy...) {
				if d.State() != diagnosis.Ready {
					t.Errorf("%s is %s: %s", d.Verdict.Resource.Type().Kind, d.State(), d.Message())
				}
			}
			if d := diagnose(after, failingBucket)[0]; d.State() != diagnosis.Waiting || len(after.Lint()) > 0 {
				t.Errorf("the failing Bucket is %s, and lint finds %v", d.State(), after.Lint())
			}
		})
	}
}

func TestAPatchKeepsAllOfTheStep(t *testing.T) {
	const whole = `{step: "on", functionRef: {name: always-ready}, credentials: [{name: a, source: None}], input: {
		apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, metadata: {name: a}, autoDetect: Schema, ttl: 5m, exclude: [{name: "no"}],
		resources: [{annotations: {"y": "0123", "off": "a: \"b\"\n\u202e", "1": "", a.b/c: "*"}, when: Exists}%s]}}`
	steps := []string{compose, auto, strings.Replace(whole, "%s", "", 1)}
	p := read(steps...)
	patch := p.PatchFor(diagnose(p, `{apiVersion: a.io/v1, kind: A, status: {conditions: [{type: x/Applied, status: "True"}]}}`))

	want := testkit.Struct(strings.Replace(whole, "%s", `, {apiVersion: a.io, kind: A, readyConditions: ["*/Applied"]}`, 1))
	if diff := cmp.Diff(want, testkit.Struct(paste(t, steps, patch)[2]), protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestANewStepNamesTheInstalledFunction(t *testing.T) {
	p := read(compose, sequence, loadEnv)
	patch := p.PatchFor(diagnose(p, role, readyBucket))
	edits, toInstall := patch.Edits(Installed{"ready": "function-always-ready:v1"})
	if !strings.Contains(edits[0].YAML, `name: "ready"`) || !slices.Equal(toInstall, []string{"function-auto-ready"}) || !strings.Contains(edits[0].Place, `move step "sequence"`) {
		t.Errorf("got %q to install, and %v", toInstall, edits)
	}
}

func TestALegacyCompositionGetsNoStep(t *testing.T) {
	p := Read(testkit.Object("spec: {mode: Resources, resources: [{name: it}]}"), nil)
	all := diagnose(p, role, readyBucket)
	if edits, _ := p.PatchFor(all).Edits(nil); len(edits) > 0 || all[0].State() != diagnosis.Stuck || all[1].State() != diagnosis.Ready {
		t.Errorf("got %s and %s", all[0].State(), all[1].State())
	}
}

func TestANewAutoReadyStepNamesTheChecksAtRisk(t *testing.T) {
	const checks = ", readinessChecks: [{type: NonEmpty, fieldPath: data.token}]}"
	p := read(patches("{name: it, base: {}}, {name: token, base: "+secret+checks+", {name: role, base: "+role+checks), ours)
	if got := p.PatchFor(diagnose(p, deployment)).ChecksAtRisk(); !slices.Equal(got, []string{"token"}) {
		t.Errorf("got %q", got)
	}
}
