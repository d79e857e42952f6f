package program

import (
	"regexp"
	"strings"
	"testing"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

// An advice is a stuck resource. Following what is said of it while it is healthy must mark it then, and in none
// of the ways that it can fail. Most of those are ways that the advice says nothing of.
type advice struct {
	input, fields, healthy string
	failures               []string
}

func (a advice) object(state string) string {
	return "{" + a.fields + ", " + state + "}"
}

var withConditions = testkit.Conditions

const aWidget = "apiVersion: example.org/v1, kind: Widget"

var adviceCases = map[string]advice{
	"a Provider": {"", "apiVersion: pkg.crossplane.io/v1, kind: Provider", withConditions("Installed=True", "Healthy=True"), []string{
		"status: {}", withConditions("Installed=True"), withConditions("Installed=False", "Healthy=True"), withConditions("Installed=True", "Healthy=Unknown"),
		withConditions("Installed=True", "Healthy=True") + `, metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`,
	}},
	"a CRD under a wildcard": {
		`resources: [{name: "*"}]`, "apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition", withConditions("NamesAccepted=True", "Established=True"),
		[]string{"status: {}", withConditions("NamesAccepted=False", "Established=False"), withConditions("NamesAccepted=True")},
	},
	"no status":                     {"", aWidget, "spec: {}", []string{withConditions("Ready=False"), withConditions("NotReady=True"), withConditions("Available=True", "Degraded=True")}},
	"no status, and no schema came": {"autoDetect: Schema", aWidget, "spec: {}", []string{withConditions("Valid=False")}},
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
	if rule := regexp.MustCompile(`Add to resources: (\{.*\})`).FindStringSubmatch(hint); rule != nil {
		if strings.Contains(hint, "set autoDetect: KnownKinds") {
			input += "\nautoDetect: KnownKinds"
		}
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
		for name, tc := range adviceCases {
			t.Run(source+"/"+name, func(t *testing.T) { tc.check(t, follow) })
		}
	}
}

// The hint leaves this advice to the commands, as it can't see a check that the known kinds would override.
func TestTurningTheKnownKindsOnMarksOnlyTheHealthy(t *testing.T) {
	for name, tc := range map[string]advice{
		"a budget": {"autoDetect: None", "apiVersion: policy/v1, kind: PodDisruptionBudget", withConditions("DisruptionAllowed=False"),
			[]string{withConditions("DisruptionAllowed=False=SyncFailed")}},
		"a kind that keeps its error in a field": {"resources: [{name: other}]", "apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup",
			"status: {lastCheckTime: now}", []string{"status: {error: bad}"}},
	} {
		t.Run(name, func(t *testing.T) {
			tc.check(t, followExplain)
			if got := followHint(t, tc.input, tc.object(tc.healthy)); got != tc.input {
				t.Errorf("the hint leads to %s", got)
			}
		})
	}
}

func (a advice) check(t *testing.T, follow func(t *testing.T, input, object string) string) {
	if isMarked(t, a.input, a.object(a.healthy)) {
		t.Fatal("it needs no fix")
	}
	fixed := follow(t, a.input, a.object(a.healthy))
	if !isMarked(t, fixed, a.object(a.healthy)) {
		t.Errorf("this does not mark the healthy object:\n%s", fixed)
	}
	if isMarked(t, a.input, calls.Secret) && !isMarked(t, fixed, calls.Secret) {
		t.Errorf("this turns detection off:\n%s", fixed)
	}
	for _, state := range a.failures {
		failing := a.object(state)
		if isMarked(t, fixed, failing) || isMarked(t, follow(t, a.input, failing), failing) {
			t.Errorf("the advice marks %s", failing)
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
		"initialized, in a failed phase":  "{" + aWidget + `, status: {phase: Failed, conditions: [{type: Initialized, status: "True"}]}}`,
		"available, for now":              "{" + aWidget + ", " + withConditions("Available=True", "Degraded=False") + "}",
		"a Gateway":                       "{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, " + withConditions("Accepted=True", "Programmed=True") + "}",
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
