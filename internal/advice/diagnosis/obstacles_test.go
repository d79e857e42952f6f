package diagnosis

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// Each case is a pipeline with an obstacle, and the same once its remedy is followed. The resource "it" is stuck in both.
func TestEachObstacleHasARemedyThatClearsIt(t *testing.T) {
	const excluded = `    alwaysready.fn.crossplane.io/ready: "false"` + "\n"
	var (
		with      = func(more string) string { return steps.Template(steps.Document("it", widget, "") + more) }
		withToken = func(annotations string) string { return with(steps.Document("token", secret, annotations)) }
		celAuto   = steps.Step("auto", "autoready.fn.crossplane.io", "celHealthCheckCustomization: {_v1_Secret: x}")
		aBucket   = with(steps.Document("data", bucket, ""))
		excluding = steps.OursWith("exclude: [{name: token}]")
		manyRules = func(n int) string { return steps.OursWith("resources: [" + strings.Repeat("{name: a}, ", n) + "]") }
	)
	type each = []string
	for name, tc := range map[string]struct {
		blocked, mended each
		says            string
	}{
		"our step is first": {each{steps.Ours, with("")}, each{with(""), steps.Ours}, "StepIsFirst"},
		"the inputs differ": {
			each{with(""), excluding, steps.Gate, again(steps.Ours)}, each{with(""), excluding, steps.Gate, again(excluding)}, "the same input",
		},
		"the input is full": {each{with(""), manyRules(1000)}, each{with(""), manyRules(999)}, "the limit is 1000"},

		"an annotation is withheld": {each{withToken(steps.TrueOrNone)}, each{withToken(steps.TrueOrFalse)}, `say "False"`},
		"its resource is selected":  {each{withToken(steps.TrueOrNone), steps.Ours}, each{withToken(steps.TrueOrNone), excluding}, `from "token"`},
		"a third branch has none": {
			each{withToken(strings.Replace(steps.TrueOrFalse, "else", "else if .b", 1))}, each{withToken(steps.TrueOrFalse)}, "may withhold",
		},
		"the other branch is Unspecified": {
			each{withToken(strings.Replace(steps.TrueOrFalse, "False", "Unspecified", 1))}, each{withToken(steps.TrueOrFalse)}, "may withhold",
		},
		"a patch erases a False": {
			each{withToken(steps.TrueOrFalse), steps.Patches("{name: token}")},
			each{withToken(steps.TrueOrFalse), steps.Patches("{name: token, readinessChecks: [{type: NonEmpty, fieldPath: data.a}]}")},
			`same check in step "patch"`,
		},

		"a CEL rule": {
			each{withToken(""), celAuto, steps.Ours}, each{withToken(""), celAuto, steps.OursWith(`exclude: [{apiVersion: "v1", kind: "Secret"}]`)},
			`{apiVersion: "v1", kind: "Secret"} to the input's exclude`,
		},
		"one with no step of ours": {each{withToken(""), celAuto}, each{withToken(excluded), celAuto}, strings.TrimSpace(excluded)},
		"one for a kind that may be computed": {
			each{with("---\n" + steps.NameLine + "x\n"), celAuto, steps.Ours}, each{with("---\n" + steps.NameLine + "x\n"), celAuto, steps.OursWith("exclude: [{kind: Secret}]")}, "CEL rule",
		},

		"the author's rule for that kind": {
			each{with(steps.Document("main", widget, "")), steps.OursWith("resources: [{name: main, readyConditions: [A]}]")},
			each{with(steps.Document("main", provider, "")), steps.OursWith("resources: [{name: main, readyConditions: [A]}]")}, `name: "it"}`,
		},
		"one by label": {
			each{with(steps.Document("main", widget, "")), steps.OursWith("resources: [{labelSelector: {matchLabels: {a: b}}, readyConditions: [A]}]")},
			each{with(steps.Document("main", widget, "")), steps.OursWith("resources: [{kind: Gadget, labelSelector: {matchLabels: {a: b}}, readyConditions: [A]}]")},
			"resources[0]",
		},

		"auto-ready comes after a gate": {
			each{aBucket, steps.Gate, steps.Auto}, each{aBucket, again(steps.Auto), steps.Gate, steps.Auto}, `between step "compose" and step "gate"`,
		},
		"it comes after a sequencer": {each{aBucket, steps.Sequence, steps.Auto}, each{aBucket, steps.Auto, steps.Sequence}, `"data"`},
		"a custom kind is yet to be created": {
			each{with(steps.Document("new", "apiVersion: a.io/v1, kind: A", "")), steps.Gate, steps.Auto},
			each{with(steps.Document("new", "apiVersion: a.io/v1, kind: A", steps.TrueOrFalse)), steps.Gate, steps.Auto}, `"new"`,
		},
		"a later patch gives the mark": {
			each{aBucket, steps.Gate, steps.Patches("{name: data}")}, each{aBucket, steps.Patches("{name: data}"), steps.Gate}, `"data"`,
		},
		"an earlier auto-ready would override a check": {
			each{steps.Patches("{name: token, base: " + aSecret + ", readinessChecks: [{type: NonEmpty, fieldPath: a}]}"), aBucket, steps.Gate, steps.Auto},
			each{aBucket, again(steps.Auto), steps.Patches("{name: token, base: " + aSecret + ", readinessChecks: [{type: NonEmpty, fieldPath: a}]}"), steps.Gate, steps.Auto},
			`would override the check of "token"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			patchFor := func(each []string) Patch { return PatchFor(read(each...), fromFiles(read(each...), aWidget)) }
			if blocked := patchFor(tc.blocked); !blocked.IsNeeded() || !strings.Contains(fmt.Sprint(blocked.Obstacles()), tc.says) {
				t.Errorf("got %q", blocked.Obstacles())
			}
			if d := fromFiles(read(paste(t, tc.mended, patchFor(tc.mended))...), aWidget)[0]; d.State() != Ready {
				t.Errorf("after the paste it is %s: %s", d.State(), d.Message())
			}
		})
	}
}

func TestAnAnnotationThatWeCannotTieToAResource(t *testing.T) {
	helper := func(body string) string { return steps.Template(`{{ define "a" }}` + body + "{{ end }}") }
	for step, isAnObstacle := range map[string]bool{
		helper(steps.TrueOrNone):  true,
		helper(steps.AlwaysTrue):  true,
		helper(steps.TrueOrFalse): false,
		steps.Template(`{{ $a := dict "gotemplating.fn.crossplane.io/ready" "True" }}`):                       true,
		steps.Template(`{{ $a := dict "gotemplating.fn.crossplane.io/ready" (ternary "True" "False" .ok) }}`): false,
		steps.KCL(`if a: b = {"krm.kcl.dev/ready" = "True"}`):                                                 true,
		steps.KCL(`b = {"krm.kcl.dev/ready" = "True" if a else "False"}`):                                     false,
	} {
		if got := PatchFor(read(step), nil).Obstacles(); (len(got) > 0) != isAnObstacle {
			t.Errorf("%s: got %q", step, got)
		}
	}
}

func TestWhatWeSayOfAddingAutoReady(t *testing.T) {
	var (
		with    = func(more string) string { return steps.Template(steps.Document("it", bucket, "") + more) }
		checked = steps.Patches("{name: token, base: " + aSecret + ", readinessChecks: [{type: NonEmpty, fieldPath: data.a}]}")
		later   = again(steps.Template(steps.Document("late", bucket, "")))
		celAuto = steps.Step("auto", "autoready.fn.crossplane.io", "celHealthCheckCustomization: {s3.aws.upbound.io_v1beta1_Bucket: x}")
	)
	const overrides = `a new function-auto-ready step would override the check of "token"; ` + seeChecks
	for name, tc := range map[string]struct {
		each []string
		want string
	}{
		"one place":                {[]string{with(""), later, steps.Ours}, `add function-auto-ready directly after step "compose-again"`},
		"one for each reader":      {[]string{with(""), steps.Gate}, `add function-auto-ready directly after step "compose" and directly after step "gate"`},
		"before a later check":     {[]string{with(""), checked, steps.Ours}, `add function-auto-ready directly after step "compose"`},
		"after a check":            {[]string{checked, with(""), steps.Ours}, overrides},
		"after a template's":       {[]string{with(steps.Document("token", secret, steps.TrueOrNone))}, overrides},
		"a False stands":           {[]string{with(steps.Document("token", secret, steps.TrueOrFalse))}, `add function-auto-ready directly after step "compose"`},
		"unless a patch erases it": {[]string{steps.Template(steps.Document("token", secret, steps.TrueOrFalse)), steps.Patches("{name: token}"), later}, overrides},
		"beside a CEL rule":        {[]string{with(""), celAuto, later}, `a new function-auto-ready step would override the check of "it" and "late"; ` + seeChecks},
		"a gate lacks our run": {
			[]string{with(""), steps.Gate, steps.Ours},
			`adding function-auto-ready is not safe yet, as step "gate" needs a run of function-always-ready directly before it. ` +
				"First add that, with the same input as the other runs",
		},
		"our inputs differ": {
			[]string{with(""), steps.Ours, steps.Gate, again(steps.OursWith("autoDetect: None"))},
			`adding function-auto-ready is not safe yet, as the steps "ours" and "ours-again" have different inputs. First ` + OneInput,
		},
	} {
		if got := HowToAddAutoReady(read(tc.each...)); got != tc.want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
