package readiness

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const (
	empty     = "is empty; give it a value or remove it."
	selecting = "apiVersion, kind, name, metadataName, namespace, labelSelector or annotations."
	selector  = "resources[0].labelSelector"
)

func labelRule(s string) string      { return rules("{labelSelector: {" + s + "}}") }
func expressionRule(s string) string { return labelRule("matchExpressions: [" + s + "]") }

// badInputs have one mistake each, and map to how its message starts.
var badInputs = map[string]string{
	"apiVersion: autoready.fn.crossplane.io/v1beta1": `apiVersion: is "autoready.fn.crossplane.io/v1beta1"; use alwaysready.fn.crossplane.io/v1beta1.`,
	"kind: Resources":      `kind: is "Resources"; use Input.`,
	"rules: []":            "rules: unknown field; use apiVersion, kind, metadata, autoDetect, resources, exclude or ttl.",
	"autodetect: None":     "autodetect: unknown field; use autoDetect.",
	`"a\nb\e": 1`:          `"a\nb\x1b": unknown field`,
	"autoDetect: schema":   `autoDetect: is "schema"; use None, KnownKinds or Schema.`,
	`autoDetect: ""`:       `autoDetect: is ""; use None`,
	"autoDetect: off":      "autoDetect: must be a string, not a boolean; quote it.",
	"ttl: soon":            `ttl: is "soon"; use a duration`,
	"ttl: -1s":             `ttl: is "-1s"; use a duration`,
	"ttl: 60":              "ttl: must be a string, not a number; quote it.",
	"resources: {name: a}": "resources: must be a list, not an object.",
	"exclude: a":           "exclude: must be a list, not a string.",

	"exclude: [{name: a, when: Exists}]": "exclude[0].when: unknown field; use " + selecting,
	"exclude: [{}]":                      "exclude[0]: has no selecting field; add " + selecting,

	rules("Secret"):                  "resources[0]: must be an object, not a string.",
	rules("null"):                    "resources[0]: must be an object, not null.",
	rules("{when: Exists}"):          "resources[0]: has no selecting field; add " + selecting,
	rules("{name: a}, {knd: Role}"):  "resources[1].knd: unknown field; use apiVersion, kind,",
	rules("{Kind: Role}"):            "resources[0].Kind: unknown field; use kind.",
	rules("{name: a, when: Always}"): `resources[0].when: is "Always"; use NoConditions, NoReadyCondition or Exists.`,
	rules("{name: 0123}"):            "resources[0].name: must be a string, not a number; quote it.",
	rules("{namespace: no}"):         "resources[0].namespace: must be a string, not a boolean; quote it.",
	rules("{kind: [Role]}"):          "resources[0].kind: must be a string, not a list.",

	rules(`{kind: "Role|Secret"}`):   `resources[0].kind: is "Role|Secret"; use one kind`,
	rules(`{kind: ".*Policy"}`):      `resources[0].kind: is ".*Policy"; use one kind`,
	rules(`{kind: "Role "}`):         `resources[0].kind: is "Role "; use one kind`,
	rules("{apiVersion: Apps/v1}"):   `resources[0].apiVersion: is "Apps/v1"; use group/version`,
	rules("{apiVersion: apps/v1/x}"): `resources[0].apiVersion: is "apps/v1/x"`,
	rules("{apiVersion: /v1}"):       `resources[0].apiVersion: is "/v1"`,
	rules("{apiVersion: apps/}"):     `resources[0].apiVersion: is "apps/"`,
	rules(`{apiVersion: "apps/.*"}`): `resources[0].apiVersion: is "apps/.*"`,

	rules("{annotations: [a]}"):        "resources[0].annotations: must be an object, not a list.",
	rules("{annotations: {a: true}}"):  `resources[0].annotations["a"]: must be a string, not a boolean; quote it.`,
	rules("{annotations: {a: null}}"):  `resources[0].annotations["a"]: must be a string, not null.`,
	rules(`{annotations: {"a/*": b}}`): `resources[0].annotations["a/*"]: is not an annotation key; use an exact key`,

	rules("{labelSelector: a=b}"):                            selector + ": must be an object, not a string.",
	labelRule("app: shop"):                                   selector + ".app: unknown field; use matchLabels or matchExpressions.",
	labelRule("matchLabels: {}"):                             selector + ".matchLabels: " + empty,
	labelRule("matchLabels: {a: b}, matchExpressions: null"): selector + ".matchExpressions: " + empty,
	labelRule("matchLabels: {id: 123456789012}"):             selector + `.matchLabels["id"]: must be a string, not a number; quote it.`,
	labelRule("matchLabels: {a: null}"):                      selector + `.matchLabels["a"]: must be a string, not null.`,
	labelRule(`matchLabels: {a: "b*"}`):                      selector + `.matchLabels["a"]: "b*" is not a label value`,
	labelRule(`matchLabels: {"a b": c}`):                     selector + `.matchLabels["a b"]: "a b" is not a label key`,

	expressionRule("a"):                                       selector + ".matchExpressions[0]: must be an object, not a string.",
	expressionRule("{operator: Exists}"):                      selector + ".matchExpressions[0].key: must be a string, not null.",
	expressionRule(`{key: "", operator: Exists}`):             selector + `.matchExpressions[0].key: "" is not a label key`,
	expressionRule("{key: a, operator: in, values: [b]}"):     selector + `.matchExpressions[0].operator: is "in"; use In, NotIn, Exists or DoesNotExist.`,
	expressionRule("{key: a, operator: NotIn}"):               selector + ".matchExpressions[0].values: In and NotIn need at least one value.",
	expressionRule("{key: a, operator: Exists, values: [b]}"): selector + ".matchExpressions[0].values: Exists and DoesNotExist take no values",
	expressionRule("{key: a, operator: In, values: b}"):       selector + ".matchExpressions[0].values: must be a list, not a string.",
	expressionRule("{key: a, operator: In, values: [b, 2]}"):  selector + ".matchExpressions[0].values[1]: must be a string, not a number; quote it.",
	expressionRule("{key: a, operator: Exists, value: b}"):    selector + ".matchExpressions[0].value: unknown field",
}

func mistakesIn(t *testing.T, input string) string {
	t.Helper()
	_, err := Parse(testkit.Object(input))
	if err == nil {
		t.Fatalf("%.200s: got no error", input)
	}
	return strings.TrimPrefix(err.Error(), "invalid input: ")
}

func TestParseNamesEachMistake(t *testing.T) {
	for input, want := range badInputs {
		got := mistakesIn(t, input)
		if !strings.HasPrefix(got, want) || strings.Count(got, "resources[") > 1 {
			t.Errorf("%s:\n got %s\nwant %s", input, got, want)
		}
	}
}

func TestParseRefusesEmptyRuleFields(t *testing.T) {
	for _, name := range ruleFieldNames {
		beside := "name: a"
		if name == "name" {
			beside = "kind: A"
		}
		for _, value := range []string{"null", `""`, "{}", "[]"} {
			input := rules(fmt.Sprintf("{%s, %s: %s}", beside, name, value))
			if got, want := mistakesIn(t, input), "resources[0]."+name+": "+empty; got != want {
				t.Errorf("%s: got %q, want %q", input, got, want)
			}
		}
	}
}

func TestParseListsMistakesInOneOrder(t *testing.T) {
	input := "{ttl: 1, autoDetect: 2, resources: [{labelSelector: {matchLabels: {c: 3, b: 4}}}, {name: 5}]}"
	var want []string
	for _, path := range []string{"autoDetect", selector + `.matchLabels["b"]`, selector + `.matchLabels["c"]`, "resources[1].name", "ttl"} {
		want = append(want, path+": must be a string, not a number; quote it.")
	}
	for range 20 {
		if diff := cmp.Diff(strings.Join(want, " "), mistakesIn(t, input)); diff != "" {
			t.Fatalf("-want +got:\n%s", diff)
		}
	}
}

func TestParseBoundsItsMessage(t *testing.T) {
	_, err := Parse(testkit.Object(rules(strings.Repeat("{name: 1},", 500))))
	got := err.Error()
	if want := fmt.Sprintf(" And %d more.", 500-strings.Count(got, "quote it")); len(got) > text.MaxMessage || !strings.HasSuffix(got, want) {
		t.Errorf("got %d bytes, want at most %d ending in %q: %s", len(got), text.MaxMessage, want, got)
	}
}

func TestParseLimitsRules(t *testing.T) {
	input := func(exclusions int) string {
		return rules(strings.Repeat("{name: a},", 600)) + "\nexclude: [" + strings.Repeat("{name: b},", exclusions) + "]"
	}
	policy(t, input(400))
	if got, want := mistakesIn(t, input(401)), "has 1001 rules, and the limit is 1000"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
}

func TestParseTTL(t *testing.T) {
	for input, want := range map[string]time.Duration{"": 0, "{}": 0, "ttl:": 0, `ttl: "0"`: 0, "ttl: 1h30m": 90 * time.Minute} {
		if got := policy(t, input).TTL; got != want {
			t.Errorf("%q: got %v, want %v", input, got, want)
		}
	}
}

// The CRD is generated from the Go type, so this holds the parser to the CRD.
func TestParseMatchesTheInputType(t *testing.T) {
	for typ, want := range map[reflect.Type][]string{
		reflect.TypeFor[v1beta1.Input]():    inputFields,
		reflect.TypeFor[v1beta1.Rule]():     ruleFieldNames,
		reflect.TypeFor[v1beta1.Selector](): selectorFieldNames,
	} {
		if diff := cmp.Diff(slices.Sorted(slices.Values(want)), jsonFields(typ)); diff != "" {
			t.Errorf("%v: -parser +type:\n%s", typ, diff)
		}
	}

	in, err := json.Marshal(v1beta1.Input{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1beta1.APIVersion, Kind: v1beta1.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: "ignored"},
		Resources:  []v1beta1.Rule{{Selector: v1beta1.Selector{Kind: "Widget"}}},
	})
	testkit.Must(t, err)
	if v := policy(t, string(in)).Decide(live(widget), nil); !v.Marked() {
		t.Errorf("%s: got %v", in, v)
	}
}

func jsonFields(typ reflect.Type) []string {
	var names []string
	for f := range typ.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" {
			names = append(names, name)
		} else {
			names = append(names, jsonFields(f.Type)...)
		}
	}
	slices.Sort(names)
	return names
}
