package diagnosis

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// paste returns the steps after doing what a patch says.
func paste(t *testing.T, each []string, p Patch) []string {
	edits, _ := p.Edits(nil)
	if len(edits) == 0 {
		t.Fatal("there is nothing to paste")
	}
	for _, edit := range edits {
		var pasted []string
		for v := range object.Items(testkit.Object("steps:\n"+edit.YAML), "steps") {
			pasted = append(pasted, object.FlowYAML(v))
		}
		place := regexp.MustCompile(`^(?:(replace|add this after) step "(.*?)"|add this at the end)`).FindStringSubmatch(edit.Place)
		i := slices.IndexFunc(each, func(s string) bool { return object.String(testkit.Object(s), "step") == place[2] })
		switch place[1] {
		case "replace":
			each = slices.Concat(each[:i], pasted, each[i+1:])
		case "add this after":
			each = slices.Concat(each[:i+1], pasted, each[i+1:])
		default:
			each = slices.Concat(each, pasted)
		}
	}
	return each
}

// again renames a step, so that a pipeline can have it twice.
func again(step string) string {
	return strings.Replace(step, ",", "-again,", 1)
}

// atTheGate returns the state of each object, by the steps before the gate.
func atTheGate(each []string, objects ...string) (states []State) {
	for _, d := range fromFiles(read(each[:slices.Index(each, steps.Gate)]...), objects...) {
		states = append(states, d.State())
	}
	return states
}

func TestAChangeGoesIntoEveryRun(t *testing.T) {
	const keeps = "autoDetect: None, resources: [{kind: Gadget}]"
	for name, tc := range map[string]struct{ first, last, object string }{
		"a rule":                       {steps.Ours, steps.Ours, aWidget},
		"autoDetect":                   {steps.OursWith(keeps), steps.OursWith(keeps), aRole},
		"a rule, if the inputs differ": {steps.OursWith(keeps), steps.Ours, aWidget},
	} {
		t.Run(name, func(t *testing.T) {
			each := []string{steps.Compose, steps.Auto, tc.first, steps.Gate, again(steps.Auto), again(tc.last)}
			stuck := fromFiles(read(each...), tc.object)
			if !strings.HasSuffix(stuck[0].Message(), `in each of the steps "ours" and "ours-again"`) {
				t.Errorf("the message is: %s", stuck[0].Message())
			}
			pasted := paste(t, each, PatchFor(read(each...), stuck))
			if got := atTheGate(pasted, tc.object); got[0] != Ready || fromFiles(read(pasted...), tc.object)[0].State() != Ready {
				t.Errorf("it is %s at the gate of %s", got[0], pasted)
			}
			const aGadget = "{apiVersion: example.org/v1, kind: Gadget}"
			if before, after := atTheGate(each, aGadget), atTheGate(pasted, aGadget); before[0] != after[0] {
				t.Errorf("a Gadget was %s at the gate, and is %s", before[0], after[0])
			}
		})
	}
}

func TestAChangeToOneRunMarksNothingThatAnotherExcludes(t *testing.T) {
	const held = "{" + widget + ", metadata: {labels: {wait: a}}}"
	excluding := steps.OursWith("exclude: [{labelSelector: {matchLabels: {wait: a}}}, {kind: Role}]")
	each := []string{steps.Compose, steps.Auto, steps.Ours, steps.Gate, again(excluding)}
	pasted := paste(t, each, PatchFor(read(each...), fromFiles(read(each...), aWidget, aRole)))
	after := fromFiles(read(pasted...), aWidget, held, aRole)
	if after[0].State() != Ready || after[1].State() == Ready || after[2].State() != Ready {
		t.Errorf("got %s, %s and %s with %s", after[0].State(), after[1].State(), after[2].State(), pasted)
	}
}

func TestAPatchWarnsOfACheckInATemplate(t *testing.T) {
	for annotation, want := range map[string]bool{"{{ if .a }}" + steps.ReadyLine + "{{ end }}": true, steps.ReadyLine: false} {
		p := read(steps.Template(steps.NameLine+"it\n---\n"+steps.NameLine+"token\n"+annotation), steps.Auto)
		if got := PatchFor(p, fromFiles(p, aRole)).AnnotationsAtRisk(); strings.Contains(got, `"compose"`) != want {
			t.Errorf("with %q, got %q", annotation, got)
		}
	}
}

func TestPastingAPatchMarksTheHealthyOnly(t *testing.T) {
	failingBucket := strings.Replace(readyBucket, "True", "False", 1)
	first := strings.Replace(steps.Template(steps.NameLine+"other\n"), "compose", "first", 1)
	named := func(name string) string { return strings.Replace(steps.LoadEnv, "env,", name+",", 1) }
	for name, tc := range map[string]struct {
		each, healthy []string
		want          string
	}{
		"a rule for a step without an input": {[]string{steps.Compose, steps.Auto, steps.Ours}, []string{aWidget, aRole}, "compose auto ours"},
		"a rule beside others":               {[]string{steps.Compose, steps.Auto, steps.OursWith("resources: [{kind: Role}]")}, []string{aWidget, aRole}, "compose auto ours"},
		"detection":                          {[]string{steps.Compose, steps.Auto, steps.OursWith("autoDetect: None")}, []string{aRole}, "compose auto ours"},
		"auto-ready":                         {[]string{steps.Compose, steps.Ours}, []string{readyBucket, aRole}, "compose auto-ready ours"},
		"auto-ready alone":                   {[]string{steps.Compose}, []string{readyBucket}, "compose auto-ready"},
		"our step":                           {[]string{steps.Compose, steps.Auto}, []string{aRole}, "compose auto always-ready"},
		"everything":                         {[]string{steps.Compose}, []string{readyBucket, aRole, aWidget}, "compose auto-ready always-ready"},
		"before the sequencer":               {[]string{steps.Compose, steps.Auto, steps.Sequence}, []string{aRole}, "compose auto always-ready sequence"},
		"names that are taken": {
			[]string{steps.Compose, named("auto-ready"), named("always-ready")}, []string{readyBucket, aRole}, "compose auto-ready always-ready auto-ready-2 always-ready-2",
		},
		"after a later template":                   {[]string{first, steps.Auto, steps.Ours, steps.Compose, steps.Sequence}, []string{readyBucket, aWidget}, "first auto ours compose auto-ready always-ready sequence"},
		"our step before a gate":                   {[]string{steps.Compose, steps.Auto, steps.Gate, again(steps.Auto)}, []string{aRole}, "compose auto always-ready gate auto-again always-ready-2"},
		"auto-ready before a gate":                 {[]string{steps.Compose, steps.Ours, steps.Gate, again(steps.Ours)}, []string{readyBucket}, "compose auto-ready ours gate ours-again"},
		"both before a gate":                       {[]string{steps.Compose, steps.Gate, steps.Auto}, []string{aRole}, "compose auto-ready always-ready gate auto always-ready-2"},
		"a rule for a gate that precedes our step": {[]string{steps.Compose, steps.Auto, steps.Gate, again(steps.Auto), steps.Ours}, []string{aWidget}, "compose auto always-ready gate auto-again ours"},
		"one for a sequencer that does":            {[]string{steps.Compose, steps.Auto, steps.Sequence, steps.Ours}, []string{aWidget}, "compose auto always-ready sequence ours"},
		"a template that is no gate":               {[]string{steps.Compose, first, steps.Auto}, []string{aRole}, "compose first auto always-ready"},
		"after a later patch":                      {[]string{steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")}, []string{aRole}, "compose auto ours patch always-ready"},
	} {
		t.Run(name, func(t *testing.T) {
			before := read(tc.each...)
			pasted := paste(t, tc.each, PatchFor(before, fromFiles(before, tc.healthy...)))
			after := read(pasted...)
			var names []string
			for _, s := range after.Steps {
				names = append(names, s.Name)
			}
			if got := strings.Join(names, " "); got != tc.want {
				t.Errorf("got the steps %s", got)
			}
			for _, d := range fromFiles(after, tc.healthy...) {
				if d.State() != Ready {
					t.Errorf("%s is %s: %s", d.Verdict.Resource.Type().Kind, d.State(), d.Message())
				}
			}
			if slices.Contains(pasted, steps.Gate) {
				if got := atTheGate(pasted, tc.healthy...); got[0] != Ready {
					t.Errorf("it is %s at the gate", got[0])
				}
			}
			if d := fromFiles(after, failingBucket)[0]; d.State() != Waiting {
				t.Errorf("the failing Bucket is %s", d.State())
			}
		})
	}
}

func TestAPatchKeepsAllOfTheStep(t *testing.T) {
	const whole = `{step: "on", functionRef: {name: always-ready}, credentials: [{name: a, source: None}], input: {
		apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, metadata: {name: a}, autoDetect: Schema, ttl: 5m, exclude: [{name: "no"}],
		resources: [{annotations: {"y": "0123", "off": "a: \"b\"\n\u202e", "1": "", a.b/c: "*"}, when: Exists}%s]}}`
	each := []string{steps.Compose, steps.Auto, strings.Replace(whole, "%s", "", 1)}
	p := read(each...)
	patch := PatchFor(p, fromFiles(p, `{apiVersion: a.io/v1, kind: A, status: {conditions: [{type: x/Applied, status: "True"}]}}`))

	want := testkit.Struct(strings.Replace(whole, "%s", `, {apiVersion: a.io, kind: A, readyConditions: ["*/Applied"]}`, 1))
	if diff := cmp.Diff(want, testkit.Struct(paste(t, each, patch)[2]), protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestANewStepNamesTheInstalledFunction(t *testing.T) {
	p := read(steps.Compose, steps.Sequence, steps.LoadEnv)
	patch := PatchFor(p, fromFiles(p, aRole, readyBucket))
	edits, toInstall := patch.Edits(pipeline.Installed{"ready": "function-always-ready:v1"})
	if !strings.Contains(edits[0].YAML, `name: "ready"`) || !slices.Equal(toInstall, []string{"function-auto-ready"}) || !strings.Contains(edits[0].Place, `move step "sequence"`) {
		t.Errorf("got %q to install, and %v", toInstall, edits)
	}
}

func TestALegacyCompositionGetsNoStep(t *testing.T) {
	p := pipeline.Read(testkit.Object("spec: {mode: Resources, resources: [{name: it}]}"), nil)
	all := fromFiles(p, aRole, readyBucket)
	if edits, _ := PatchFor(p, all).Edits(nil); len(edits) > 0 || all[0].State() != Stuck || all[1].State() != Ready {
		t.Errorf("got %s and %s", all[0].State(), all[1].State())
	}
}

func TestANewAutoReadyStepNamesTheChecksAtRisk(t *testing.T) {
	const checks = ", readinessChecks: [{type: NonEmpty, fieldPath: data.token}]}"
	p := read(steps.Patches("{name: it, base: {}}, {name: token, base: "+aSecret+checks+", {name: role, base: "+aRole+checks), steps.Ours)
	if got := PatchFor(p, fromFiles(p, aDeployment)).ChecksAtRisk(); !slices.Equal(got, []string{"token"}) {
		t.Errorf("got %q", got)
	}
}
