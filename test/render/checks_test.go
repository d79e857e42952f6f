//go:build render

package render

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc/credentials/insecure"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// TestOurAccountOfReadinessChecks holds our evaluation to the real function-patch-and-transform's.
func TestOurAccountOfReadinessChecks(t *testing.T) {
	running := startFunctions(t)
	running.need(t, patchAndTransform)
	client := fnv1.NewFunctionRunnerServiceClient(testkit.Dial(t, running[patchAndTransform], insecure.NewCredentials()))

	cases := testkit.CheckCases
	random := checkDice{rand.New(rand.NewPCG(1, 2))}
	for range 8000 {
		cases = append(cases, testkit.CheckCase{Checks: random.checks(), Fields: random.fields()})
	}
	outcomes := map[string]int{}
	for _, c := range cases {
		input := "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: it, readinessChecks: [" + c.Checks + "]}]}"
		check := checks.InPipeline(testkit.Object("spec: {pipeline: [{input: " + input + "}]}"))["it"]
		ours := check.Result(testkit.Object(c.Object()))
		if ours == checks.NoCheck {
			continue
		}
		rsp, err := client.RunFunction(t.Context(), requestAbout(input, c.Object()))
		testkit.Must(t, err)
		marked := rsp.GetDesired().GetResources()["it"].GetReady() == fnv1.Ready_READY_TRUE

		agrees := marked == (ours == checks.Passes)
		if ours == checks.Passes && check.MayNeverMark() {
			// It must have found the number, and refused it for its type alone.
			agrees = !marked && strings.Contains(fmt.Sprint(rsp.GetResults()), "not a (int64) number")
		}
		if !agrees {
			t.Errorf("%s on %s: the real function has marked=%v, and the results %v", c.Checks, c.Fields, marked, rsp.GetResults())
		}
		firstType, _, _ := strings.Cut(strings.TrimPrefix(c.Checks, "{type: "), ",")
		outcomes[firstType+" "+strconv.FormatBool(ours == checks.Passes)]++
	}

	t.Log(outcomes)
	for _, checkType := range checkTypes {
		if outcomes[checkType+" true"] < 10 || outcomes[checkType+" false"] < 10 {
			t.Errorf("%s seldom passed, or seldom failed", checkType)
		}
	}
}

var checkTypes = []string{"NonEmpty", "MatchString", "MatchInteger", "MatchTrue", "MatchFalse", "MatchCondition", "None"}

// A checkDice makes up checks and objects from few enough pieces that they often meet.
type checkDice struct{ *rand.Rand }

func (d checkDice) pick(from ...string) string { return from[d.IntN(len(from))] }

// mostly returns the usual value nine times in ten.
func (d checkDice) mostly(usual string, odd ...string) string {
	if d.IntN(10) > 0 {
		return usual
	}
	return d.pick(odd...)
}

func (d checkDice) checks() string {
	if d.IntN(5) == 0 {
		return d.check() + ", " + d.check()
	}
	return d.check()
}

func (d checkDice) check() string {
	checkType := d.mostly(d.pick(checkTypes...), "matchTrue", `""`, "3", "null")
	fields := "type: " + checkType + ", " + d.mostly("fieldPath: "+strconv.Quote(d.path()), "fieldPath: 3", "fieldPath: null", "path: data")
	switch checkType {
	case "MatchString":
		fields += ", matchString: " + d.mostly(d.pick("a", `""`, `"3"`), "3", "true", "null")
	case "MatchInteger":
		fields += ", matchInteger: " + d.mostly(d.pick("0", "3"), `"3"`, "3.5", "null")
	case "MatchCondition":
		// The real function crashes if this is absent.
		fields += ", matchCondition: " + d.mostly("{"+d.condition()+"}", "{}", "Ready", `{type: Up, status: "True", reason: A}`)
	}
	return "{" + fields + "}"
}

func (d checkDice) path() string {
	if d.IntN(4) > 0 {
		return d.pick("data.a", "data[a]", "data['a']", `data["a"]`, "data[b.c/d]", "data.list[0]", "data.list[1].a", "data.0")
	}
	path := d.pick("data", "data", "data.list", "status", "")
	for range d.IntN(4) {
		path += d.pick(".a", ".0", "[0]", "[1]", "[2]", "[-1]", "[01]", "[*]", "[]", "[", "]", ".", "a", " ", "['0']", ".conditions", "[4294967296]")
	}
	return path
}

func (d checkDice) value() string {
	return d.pick("a", `""`, `"3"`, `"true"`, "0", "3", "3.5", "true", "false", "null", "{}", "[]", "{a: true}", "[false]")
}

func (d checkDice) condition() string {
	return "type: " + d.mostly(d.pick("Ready", "Up"), `""`, "3", "null") +
		", status: " + d.mostly(d.pick(`"True"`, `"False"`, "Unknown"), `""`, "true", `"true"`, "null")
}

func (d checkDice) fields() string {
	data := "{a: " + d.value() + ", b.c/d: " + d.value() + `, "0": ` + d.value() + ", list: [" + d.value() + ", {a: " + d.value() + "}]}"
	var conditions []string
	for range d.IntN(4) {
		more := d.mostly(`lastTransitionTime: "2026-01-01T00:00:00Z"`, "lastTransitionTime: today", `lastTransitionTime: ""`, "lastTransitionTime: null",
			"observedGeneration: 2", "observedGeneration: 2.5", `observedGeneration: "2"`, "reason: 3", "message: []", "Status: 3", "severity: 3")
		conditions = append(conditions, d.mostly("{"+d.condition()+", "+more+"}", "null", "Ready", "{}"))
	}
	status := d.mostly("status: {conditions: ["+strings.Join(conditions, ", ")+"]}", "spec: {}", "status: "+d.value(), "status: {conditions: "+d.value()+"}")
	return "data: " + d.mostly(data, d.value()) + ", " + status
}

// Following the advice must mark the resource that passes its check, and not the other.
func TestTheAdviceOnChecks(t *testing.T) {
	running := startFunctions(t)
	running.need(t, patchAndTransform)
	e := testkit.Example{Dir: "testdata/checks"}
	checking := func(step, check string) testkit.Step {
		return testkit.NewStep(step, patchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: "+
			"[{name: passing, readinessChecks: ["+check+"]}, {name: failing, readinessChecks: ["+check+"]}]}")
	}
	const hasAddress, hasSize = "{type: NonEmpty, fieldPath: status.address}", "{type: MatchInteger, fieldPath: status.size, matchInteger: 3}"
	compose, again := composing(t, e, ""), composing(t, e, "")
	again.Step = "again"
	ours := testkit.NewStep("ours", testkit.AlwaysReady, "")
	selecting := testkit.NewStep("ours", testkit.AlwaysReady,
		"{apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, resources: [{kind: Widget, when: Exists}]}")

	type steps = []testkit.Step
	for name, tc := range map[string]struct{ before, after steps }{
		"select a resource whose check's mark is dropped": {
			steps{compose, checking("check", hasAddress), again, ours},
			steps{compose, checking("check", hasAddress), again, selecting},
		},
		"select a resource with MatchInteger": {
			steps{compose, checking("check", hasSize), ours},
			steps{compose, checking("check", hasSize), selecting},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for want, each := range map[string]steps{"failing passing": tc.before, "failing": tc.after} {
				c, fns := withSteps(t, each...)
				if got := strings.Join(running.render(t, e, c, fns, testkit.Render{}).unready, " "); got != want {
					t.Errorf("%q are unready, want %q", got, want)
				}
			}
		})
	}
}

// The Secret is empty, so the XR must wait for it, however the step with its check is written.
func TestNoMarkOverACheck(t *testing.T) {
	running := startFunctions(t)
	running.need(t, patchAndTransform)
	e := testkit.Example{Dir: "testdata/findings"}
	step := func(name, function, group, entry string) testkit.Step {
		running[function] = running[patchAndTransform]
		return testkit.NewStep(name, function, "{apiVersion: "+group+"/v1beta1, kind: Resources, resources: [{name: token, "+entry+"}]}")
	}
	const (
		group  = "pt.fn.crossplane.io"
		labels = "patches: [{type: FromCompositeFieldPath, fromFieldPath: metadata.name, toFieldPath: metadata.labels.app}]"
	)
	ours := testkit.NewStep("ours", testkit.AlwaysReady, "")
	for path, want := range map[string][]string{"data.token": {"token"}, "metadata.annotations": nil} {
		check := "base: {apiVersion: v1, kind: Secret}, readinessChecks: [{type: NonEmpty, fieldPath: " + path + "}]"
		for name, each := range map[string][]testkit.Step{
			"a later step patches it":           {step("check", patchAndTransform, group, check), step("label", patchAndTransform, group, labels), ours},
			"another name and a mistyped group": {step("check", "function-pt", "pt.crossplane.io", check), ours},
			"a name that holds ours":            {step("check", "always-ready-patches", group, check), ours},
		} {
			t.Run(name+"/"+path, func(t *testing.T) {
				c, fns := withSteps(t, each...)
				got := running.render(t, e, c, fns, testkit.Render{})
				if !slices.Equal(got.unready, want) || (got.ready == "True") != (want == nil) || len(findings(t, c)) > 0 {
					t.Errorf("got Ready=%s with unready %q, and lint finds %q", got.ready, got.unready, findings(t, c))
				}
			})
		}
	}
}
