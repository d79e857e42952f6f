package diagnosis

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/testing/protocmp"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// paste returns the steps after doing what a patch says.
func paste(t *testing.T, each []string, p Patch) []string {
	edits := p.Edits("function-always-ready")
	if obstacles := p.Obstacles(); !p.IsNeeded() || len(edits) == 0 || len(obstacles) > 0 {
		t.Fatalf("there is nothing to paste; the obstacles are %q", obstacles)
	}
	for _, edit := range edits {
		pasted := []string{object.FlowYAML(object.Field(testkit.Object("steps:\n"+edit.YAML), "steps").Item(0))}
		place := regexp.MustCompile(`^(?:(replace|add this directly before) step "(.*?)"|add this at the end)`).FindStringSubmatch(edit.Place)
		i := slices.IndexFunc(each, func(s string) bool { return object.String(testkit.Object(s), "step") == place[2] })
		switch place[1] {
		case "replace":
			each = slices.Concat(each[:i], pasted, each[i+1:])
		case "":
			each = slices.Concat(each, pasted)
		default:
			each = slices.Concat(each[:i], pasted, each[i:])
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
		"a rule":     {steps.Ours, steps.Ours, aWidget},
		"autoDetect": {steps.OursWith(keeps), steps.OursWith(keeps), aRole},
	} {
		t.Run(name, func(t *testing.T) {
			each := []string{steps.Compose, steps.Auto, tc.first, steps.Gate, again(steps.Auto), again(tc.last)}
			stuck := fromFiles(read(each...), tc.object)
			if stuck[0].Fix != nil && !strings.HasSuffix(stuck[0].Message(), `in each of the steps "ours" and "ours-again"`) {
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
		"our step":                           {[]string{steps.Compose, steps.Auto}, []string{aRole}, "compose auto always-ready"},
		"before the sequencer":               {[]string{steps.Compose, steps.Auto, steps.Sequence}, []string{aRole}, "compose auto always-ready sequence"},
		"one that is not last":               {[]string{steps.Compose, steps.Auto, steps.Sequence, steps.LoadEnv}, []string{aRole}, "compose auto always-ready sequence env"},
		"a name that is taken":               {[]string{steps.Compose, steps.Auto, named("always-ready")}, []string{aRole}, "compose auto always-ready always-ready-2"},
		"after a later template": {
			[]string{first, steps.Auto, steps.Ours, steps.Compose, again(steps.Auto), steps.Sequence}, []string{aWidget}, "first auto ours compose auto-again always-ready sequence",
		},
		"our step before a gate":                   {[]string{steps.Compose, steps.Auto, steps.Gate, again(steps.Auto)}, []string{aRole}, "compose auto always-ready gate auto-again always-ready-2"},
		"auto-ready is not pasted":                 {[]string{steps.Compose, steps.Gate, steps.Auto}, []string{aRole}, "compose always-ready gate auto always-ready-2"},
		"a rule for a gate that precedes our step": {[]string{steps.Compose, steps.Auto, steps.Gate, again(steps.Auto), steps.Ours}, []string{aWidget}, "compose auto always-ready gate auto-again ours"},
		"one for a sequencer that does":            {[]string{steps.Compose, steps.Auto, steps.Sequence, steps.Ours}, []string{aWidget}, "compose auto always-ready sequence ours"},
		"a gate that today's stuck resource follows": {
			[]string{first, steps.Auto, steps.Sequence, steps.Compose, again(steps.Auto)}, []string{aRole}, "first auto always-ready sequence compose auto-again always-ready-2",
		},
		"a template that is no gate": {[]string{steps.Compose, first, steps.Auto}, []string{aRole}, "compose first auto always-ready"},
		"after a later patch":        {[]string{steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")}, []string{aRole}, "compose auto ours patch always-ready"},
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
	patch := PatchFor(p, fromFiles(p, "{"+provider+"}"))

	want := testkit.Struct(strings.Replace(whole, "%s", ", {apiVersion: pkg.crossplane.io, kind: Provider, readyConditions: [Installed, Healthy]}", 1))
	if diff := cmp.Diff(want, testkit.Struct(paste(t, each, patch)[2]), protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestALegacyCompositionGetsNoStep(t *testing.T) {
	p := pipeline.Read(testkit.Object("spec: {mode: Resources, resources: [{name: it}]}"), nil)
	all := fromFiles(p, aRole, readyBucket)
	if PatchFor(p, all).IsNeeded() || all[0].State() != Stuck || all[1].State() != Ready {
		t.Errorf("got %s and %s", all[0].State(), all[1].State())
	}
}

func TestANewStepNamesTheInstalledFunction(t *testing.T) {
	patch := PatchFor(read(steps.Compose), nil)
	if name, found := patch.FunctionName(pipeline.Installed{"ready": "function-always-ready:v1"}); name != "ready" || !found {
		t.Errorf("got %q, found=%v", name, found)
	}
	if name, found := patch.FunctionName(pipeline.Installed{}); name != "function-always-ready" || found {
		t.Errorf("with none installed, got %q, found=%v", name, found)
	}
}

func TestAPatchTurnsTheKnownKindsOnForAGate(t *testing.T) {
	compose := steps.Template(steps.Document("it", widget, "") + steps.Document("token", secret, ""))
	each := []string{compose, steps.Gate, steps.Auto, steps.OursWith("resources: [{kind: Gadget}]")}
	patch := PatchFor(read(each...), fromFiles(read(each...), aWidget))
	if pasted := paste(t, each, patch); !strings.Contains(pasted[1], "KnownKinds") || patch.FixesStandAlone() {
		t.Errorf("got %s, and the rule alone is offered: %v", pasted[1], patch.FixesStandAlone())
	}
}

func TestAPatchFollowsAnUnknownFunctionThatComposes(t *testing.T) {
	each := []string{steps.Template(steps.NameLine + "other\n"), steps.Ours, steps.Custom}
	r := Resource{Resource: live(secret, "metadata: {annotations: {crossplane.io/composition-resource-name: it}}")}
	xr := testkit.Object(`status: {conditions: [{type: Synced, status: "True"}, {type: Ready, message: "Unready resources: it"}]}`)
	all := Assess(Knowledge{}, Group{Pipeline: read(each...), XR: xr, Resources: []Resource{r}})[0]
	if pasted := paste(t, each, PatchFor(read(each...), all)); len(pasted) != 4 || pasted[2] != steps.Custom {
		t.Errorf("got %s", pasted)
	}
}
