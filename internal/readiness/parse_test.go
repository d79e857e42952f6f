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

// badInputs have one mistake each. want is how its message starts.
var badInputs = map[string]struct{ input, want string }{
	"another function's apiVersion":   {"apiVersion: autoready.fn.crossplane.io/v1beta1", `apiVersion: is "autoready.fn.crossplane.io/v1beta1"; use alwaysready.fn.crossplane.io/v1beta1.`},
	"another kind":                    {"kind: Resources", `kind: is "Resources"; use Input.`},
	"an unknown field":                {"rules: []", "rules: unknown field; use apiVersion, kind, metadata, autoDetect, resources, exclude or ttl."},
	"a miscased field":                {"autodetect: None", "autodetect: unknown field; use autoDetect."},
	"a field with control characters": {`"a\nb\e": 1`, `"a\nb\x1b": unknown field`},
	"a miscased autoDetect":           {"autoDetect: schema", `autoDetect: is "schema"; use None, KnownKinds or Schema.`},
	"an empty autoDetect":             {`autoDetect: ""`, `autoDetect: is ""; use None`},
	"autoDetect as a boolean":         {"autoDetect: off", "autoDetect: must be a string, not a boolean; quote it."},
	"a ttl in words":                  {"ttl: soon", `ttl: is "soon"; use a duration`},
	"a negative ttl":                  {"ttl: -1s", `ttl: is "-1s"; use a duration`},
	"a ttl without a unit":            {"ttl: 60", "ttl: must be a string, not a number; quote it."},
	"resources as an object":          {"resources: {name: a}", "resources: must be a list, not an object."},
	"exclude as a string":             {"exclude: a", "exclude: must be a list, not a string."},

	"when in exclude":    {"exclude: [{name: a, when: Exists}]", "exclude[0].when: unknown field; use " + selecting},
	"an empty exclusion": {"exclude: [{}]", "exclude[0]: has no selecting field; add " + selecting},

	"a rule as a string":    {rules("Secret"), "resources[0]: must be an object, not a string."},
	"a null rule":           {rules("null"), "resources[0]: must be an object, not null."},
	"when alone":            {rules("{when: Exists}"), "resources[0]: has no selecting field; add " + selecting},
	"a misspelt rule field": {rules("{name: a}, {knd: Role}"), "resources[1].knd: unknown field; use apiVersion, kind,"},
	"a miscased rule field": {rules("{Kind: Role}"), "resources[0].Kind: unknown field; use kind."},
	"an unknown when":       {rules("{name: a, when: Always}"), `resources[0].when: is "Always"; use NoConditions, NoReadyCondition or Exists.`},
	"an unquoted number":    {rules("{name: 0123}"), "resources[0].name: must be a string, not a number; quote it."},
	"an unquoted no":        {rules("{namespace: no}"), "resources[0].namespace: must be a string, not a boolean; quote it."},
	"a list of kinds":       {rules("{kind: [Role]}"), "resources[0].kind: must be a string, not a list."},

	"alternative kinds":               {rules(`{kind: "Role|Secret"}`), `resources[0].kind: is "Role|Secret"; use one kind`},
	"a regular expression as kind":    {rules(`{kind: ".*Policy"}`), `resources[0].kind: is ".*Policy"; use one kind`},
	"a kind with a space":             {rules(`{kind: "Role "}`), `resources[0].kind: is "Role "; use one kind`},
	"a group in upper case":           {rules("{apiVersion: Apps/v1}"), `resources[0].apiVersion: is "Apps/v1"; use group/version`},
	"two slashes":                     {rules("{apiVersion: apps/v1/x}"), `resources[0].apiVersion: is "apps/v1/x"`},
	"no group before the slash":       {rules("{apiVersion: /v1}"), `resources[0].apiVersion: is "/v1"`},
	"no version after the slash":      {rules("{apiVersion: apps/}"), `resources[0].apiVersion: is "apps/"`},
	"a regular expression as version": {rules(`{apiVersion: "apps/.*"}`), `resources[0].apiVersion: is "apps/.*"`},

	"annotations as a list":       {rules("{annotations: [a]}"), "resources[0].annotations: must be an object, not a list."},
	"an annotation as a boolean":  {rules("{annotations: {a: true}}"), `resources[0].annotations["a"]: must be a string, not a boolean; quote it.`},
	"a null annotation":           {rules("{annotations: {a: null}}"), `resources[0].annotations["a"]: must be a string, not null.`},
	"a pattern as annotation key": {rules(`{annotations: {"a/*": b}}`), `resources[0].annotations["a/*"]: is not an annotation key; use an exact key`},

	"a selector as a string":     {rules("{labelSelector: a=b}"), selector + ": must be an object, not a string."},
	"labels without matchLabels": {labelRule("app: shop"), selector + ".app: unknown field; use matchLabels or matchExpressions."},
	"empty matchLabels":          {labelRule("matchLabels: {}"), selector + ".matchLabels: " + empty},
	"null matchExpressions":      {labelRule("matchLabels: {a: b}, matchExpressions: null"), selector + ".matchExpressions: " + empty},
	"a label as a number":        {labelRule("matchLabels: {id: 123456789012}"), selector + `.matchLabels["id"]: must be a string, not a number; quote it.`},
	"a null label":               {labelRule("matchLabels: {a: null}"), selector + `.matchLabels["a"]: must be a string, not null.`},
	"a pattern as label value":   {labelRule(`matchLabels: {a: "b*"}`), selector + `.matchLabels["a"]: "b*" is not a label value`},
	"a label key with a space":   {labelRule(`matchLabels: {"a b": c}`), selector + `.matchLabels["a b"]: "a b" is not a label key`},

	"an expression as a string":   {expressionRule("a"), selector + ".matchExpressions[0]: must be an object, not a string."},
	"an expression without a key": {expressionRule("{operator: Exists}"), selector + ".matchExpressions[0].key: must be a string, not null."},
	"an empty key":                {expressionRule(`{key: "", operator: Exists}`), selector + `.matchExpressions[0].key: "" is not a label key`},
	"a miscased operator":         {expressionRule("{key: a, operator: in, values: [b]}"), selector + `.matchExpressions[0].operator: is "in"; use In, NotIn, Exists or DoesNotExist.`},
	"NotIn without values":        {expressionRule("{key: a, operator: NotIn}"), selector + ".matchExpressions[0].values: In and NotIn need at least one value."},
	"Exists with values":          {expressionRule("{key: a, operator: Exists, values: [b]}"), selector + ".matchExpressions[0].values: Exists and DoesNotExist take no values"},
	"values as a string":          {expressionRule("{key: a, operator: In, values: b}"), selector + ".matchExpressions[0].values: must be a list, not a string."},
	"a value as a number":         {expressionRule("{key: a, operator: In, values: [b, 2]}"), selector + ".matchExpressions[0].values[1]: must be a string, not a number; quote it."},
	"value for values":            {expressionRule("{key: a, operator: Exists, value: b}"), selector + ".matchExpressions[0].value: unknown field"},

	"readyConditions beside when": {rules("{name: a, when: NoConditions, readyConditions: [A]}"), "resources[0].readyConditions: cannot be used together with when"},
	"readyConditions alone":       {rules("{readyConditions: [A]}"), "resources[0]: has no selecting field"},
	"readyConditions in exclude":  {"exclude: [{name: a, readyConditions: [A]}]", "exclude[0].readyConditions: unknown field"},
	"readyConditions as a string": {rules("{name: a, readyConditions: A}"), "resources[0].readyConditions: must be a list, not a string."},
	"an empty condition type":     {rules(`{name: a, readyConditions: [A, ""]}`), "resources[0].readyConditions[1]: " + empty},
	"a null condition type":       {rules("{name: a, readyConditions: [null]}"), "resources[0].readyConditions[0]: must be a string, not null."},
	"two condition types in one":  {rules(`{name: a, readyConditions: ["A, B"]}`), `resources[0].readyConditions[0]: is "A, B"; give one condition type in each item`},
	"a condition with its status": {rules("{name: a, readyConditions: [A=True]}"), `resources[0].readyConditions[0]: is "A=True"`},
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
	for name, tc := range badInputs {
		t.Run(name, func(t *testing.T) {
			if got := mistakesIn(t, tc.input); !strings.HasPrefix(got, tc.want) || strings.Count(got, "resources[") > 1 {
				t.Errorf("\n got %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestParseRefusesEmptyRuleFields(t *testing.T) {
	for _, name := range ruleFieldNames {
		beside := "name: a"
		if name == "name" {
			beside = "kind: A"
		}
		for _, value := range []string{"null", `""`, "{}", "[]"} {
			t.Run(name+": "+value, func(t *testing.T) {
				input := rules(fmt.Sprintf("{%s, %s: %s}", beside, name, value))
				if got, want := mistakesIn(t, input), "resources[0]."+name+": "+empty; got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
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
	for name, tc := range map[string]struct {
		input string
		want  time.Duration
	}{
		"no input":   {"", 0},
		"absent":     {"{}", 0},
		"null":       {"ttl:", 0},
		"zero":       {`ttl: "0"`, 0},
		"a duration": {"ttl: 1h30m", 90 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			if got := policy(t, tc.input).TTL; got != tc.want {
				t.Errorf("got %v, want %v", got, tc.want)
			}
		})
	}
}

// The CRD is generated from the Go type, so this holds the parser to the CRD.
func TestParseMatchesTheInputType(t *testing.T) {
	for typ, want := range map[reflect.Type][]string{
		reflect.TypeFor[v1beta1.Input]():    inputFields,
		reflect.TypeFor[v1beta1.Rule]():     ruleFieldNames,
		reflect.TypeFor[v1beta1.Selector](): selectorFieldNames,
	} {
		t.Run(typ.Name(), func(t *testing.T) {
			if diff := cmp.Diff(slices.Sorted(slices.Values(want)), jsonFields(typ)); diff != "" {
				t.Errorf("-parser +type:\n%s", diff)
			}
		})
	}

	in, err := json.Marshal(v1beta1.Input{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1beta1.APIVersion, Kind: v1beta1.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: "ignored"},
		Resources:  []v1beta1.Rule{{Selector: v1beta1.Selector{Kind: "Widget"}}},
	})
	testkit.Must(t, err)
	if v := decide(t, string(in), live(widget)); !v.Marked() {
		t.Errorf("%s: got %s", in, v.Reason)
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
