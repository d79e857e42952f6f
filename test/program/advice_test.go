package program

import (
	"regexp"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

// An advice is a stuck resource in two forms. Following what is said of the healthy
// one must mark it, and must not mark the failing one.
type advice struct {
	input            string
	healthy, failing string
}

func twins(input, fields, healthy, failing string) advice {
	return advice{input, "{" + fields + ", " + healthy + "}", "{" + fields + ", " + failing + "}"}
}

var withConditions = testkit.Conditions

func adviceCases() map[string]advice {
	const aWidget = "apiVersion: example.org/v1, kind: Widget"
	cases := map[string]advice{
		"a known kind with detection off": twins("autoDetect: None", "apiVersion: policy/v1, kind: PodDisruptionBudget",
			withConditions("DisruptionAllowed=False"), `status: {conditions: [{type: DisruptionAllowed, status: "False", reason: SyncFailed}]}`),
		"a known kind that keeps its error in a field": twins("resources: [{name: other}]", "apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup",
			"status: {lastCheckTime: now}", "status: {error: bad}"),
		"a Provider": twins("", "apiVersion: pkg.crossplane.io/v1, kind: Provider",
			withConditions("Installed=True", "Healthy=True"), withConditions("Installed=True", "Healthy=False")),
		"a Provider that is not checked yet": twins("", "apiVersion: pkg.crossplane.io/v1, kind: Provider",
			withConditions("Installed=True", "Healthy=True"), withConditions("Installed=True")),
		"a CRD under a wildcard": twins(`resources: [{name: "*"}]`, "apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition",
			withConditions("NamesAccepted=True", "Established=True"), withConditions("NamesAccepted=False", "Established=False")),
		"no status, against Ready=False":       twins("", aWidget, "spec: {}", withConditions("Ready=False")),
		"no status, against another condition": twins("", aWidget, "spec: {}", withConditions("NotReady=True")),
		"no status, and no schema came":        twins("autoDetect: Schema", aWidget, "spec: {}", withConditions("Valid=False")),
	}
	for c := range strings.FieldsSeq("Installed Healthy Established Available Accepted Programmed Valid Reconciled AllReplicasReady a.example.org/Applied") {
		cases["the condition "+c] = twins("", aWidget, withConditions(c+"=True"), withConditions(c+"=False"))
	}
	return cases
}

func isMarked(t *testing.T, input, object string) bool {
	t.Helper()
	rsp := call(t, calls.NewRequest(input, calls.Resources{"it": object}))
	if r := rsp.GetResults(); len(r) > 0 && r[0].GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
		t.Fatalf("%s: %s", input, r[0].GetMessage())
	}
	return rsp.GetDesired().GetResources()["it"].GetReady() == fnv1.Ready_READY_TRUE
}

// followHint returns the input after doing what the hint says, or as it is without a hint.
func followHint(t *testing.T, input, object string) string {
	results := call(t, calls.NewRequest(input, calls.Resources{"it": object})).GetResults()
	if len(results) == 0 {
		return input
	}
	hint := results[0].GetMessage()
	if strings.Contains(hint, "set autoDetect: KnownKinds") {
		input = strings.Replace(input, "autoDetect: None", "", 1) + "\nautoDetect: KnownKinds"
	}
	if rule := regexp.MustCompile(`Add to resources: (\{.*\})`).FindStringSubmatch(hint); rule != nil {
		if !strings.Contains(input, "resources: [") {
			input += "\nresources: []"
		}
		input = strings.Replace(input, "resources: [", "resources: ["+rule[1]+", ", 1)
	}
	return input
}

// followExplain returns the input that explain prints, or the given one if it prints none.
func followExplain(t *testing.T, input, object string) string {
	// explain cannot tell whether a schema would come, and leaves that to why.
	input = strings.Replace(input, "Schema", "KnownKinds", 1)
	args := []string{"explain", testkit.WriteFile(t, object)}
	if input != "" {
		args = append(args, "--input", testkit.WriteFile(t, input))
	}
	if _, merged, found := strings.Cut(testkit.Run(t, testkit.Command(t, nil, args...)), "Give the step this input:\n"); found {
		return merged
	}
	return input
}

func TestFollowingAFixMarksOnlyTheHealthy(t *testing.T) {
	for source, follow := range map[string]func(t *testing.T, input, object string) string{"hint": followHint, "explain": followExplain} {
		for name, tc := range adviceCases() {
			t.Run(source+"/"+name, func(t *testing.T) {
				if isMarked(t, tc.input, tc.healthy) {
					t.Fatal("it needs no fix")
				}
				fixed := follow(t, tc.input, tc.healthy)
				if !isMarked(t, fixed, tc.healthy) || isMarked(t, fixed, tc.failing) {
					t.Errorf("this must mark the healthy object, and not the failing one:\n%s", fixed)
				}
				if isMarked(t, tc.input, calls.Secret) && !isMarked(t, fixed, calls.Secret) {
					t.Errorf("this turns detection off:\n%s", fixed)
				}
				if fixed := follow(t, tc.input, tc.failing); isMarked(t, fixed, tc.failing) {
					t.Errorf("the fix for the failing object marks it:\n%s", fixed)
				}
			})
		}
	}
}

func TestCorrectingTheAnnotationMarksOnlyTheHealthy(t *testing.T) {
	annotated := func(value, status string) string {
		return "{apiVersion: example.org/v1, kind: Widget, metadata: {annotations: {alwaysready.fn.crossplane.io/ready: " + value + "}}, " + status + "}"
	}
	for says, value := range map[string]string{"correct it": "ture", "quote it": "true"} {
		t.Run(says, func(t *testing.T) {
			hint := call(t, calls.NewRequest("", calls.Resources{"it": annotated(value, "spec: {}")})).GetResults()[0].GetMessage()
			if !strings.Contains(hint, says) {
				t.Errorf("got %s", hint)
			}
			if !isMarked(t, "", annotated(`"true"`, "spec: {}")) || isMarked(t, "", annotated(`"true"`, withConditions("Ready=False"))) {
				t.Error("the right value must mark the healthy object, and not the failing one")
			}
		})
	}
}

func TestHealthThatWeCannotJudgeGetsNoRule(t *testing.T) {
	for name, object := range map[string]string{
		"a topic that is NotReady":        "{apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, " + withConditions("NotReady=True") + "}",
		"a cluster in a failed phase":     "{apiVersion: elasticsearch.k8s.elastic.co/v1, kind: Elasticsearch, status: {phase: Invalid}}",
		"a degraded Application":          "{apiVersion: argoproj.io/v1alpha1, kind: Application, status: {health: {status: Degraded}}}",
		"a status that is a string":       "{apiVersion: example.org/v1, kind: Widget, status: Failed}",
		"a route with no status yet":      "{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute}",
		"an error with a Not in its name": "{apiVersion: example.org/v1, kind: Widget, " + withConditions("Available=True", "SecretNotFoundError=True") + "}",
		"a denial in unknown words":       "{apiVersion: example.org/v1, kind: Widget, " + withConditions("Available=True", "SecretNotFound=True") + "}",
		"available, but also degraded":    "{apiVersion: example.org/v1, kind: Widget, " + withConditions("Available=True", "Degraded=True") + "}",
	} {
		t.Run(name, func(t *testing.T) {
			if results := call(t, calls.NewRequest("", calls.Resources{"it": object})).GetResults(); len(results) != 1 {
				t.Errorf("want a hint, got %v", results)
			}
			if fromHint, fromExplain := followHint(t, "", object), followExplain(t, "", object); fromHint+fromExplain != "" {
				t.Errorf("got the inputs %q and %q", fromHint, fromExplain)
			}
		})
	}
}

// adviceFor returns the rule that explain gives for a healthy object.
func adviceFor(t *testing.T, o testkit.EndlessWait) string {
	said := testkit.Run(t, testkit.Command(t, nil, "explain", testkit.WriteFile(t, o.Object(o.Healthy))))
	rule := regexp.MustCompile(`add to resources: (\{.*\}) and set autoDetect: KnownKinds`).FindStringSubmatch(said)
	if rule == nil {
		t.Fatalf("want a rule in:\n%s", said)
	}
	return rule[1]
}

// make render shows that the real function-auto-ready passes none of these.
func TestTheRuleForAnEndlessWaitEndsIt(t *testing.T) {
	for name, o := range testkit.EndlessWaits {
		t.Run(name, func(t *testing.T) {
			fixed := "resources: [" + adviceFor(t, o) + "]"
			if !isMarked(t, fixed, o.Object(o.Healthy)) || o.Failing != "" && isMarked(t, fixed, o.Object(o.Failing)) {
				t.Errorf("%s must mark the healthy object, and not a failing one", fixed)
			}
		})
	}
}
