package readiness

import (
	"reflect"
	"slices"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

func TestSelectors(t *testing.T) {
	var (
		core    = live(secret)
		aws     = live("apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig")
		placed  = live(widget, "metadata: {name: bot-token, namespace: ci}").desiring("metadata: {name: wished, namespace: wished}")
		labeled = live(widget, "metadata: {labels: {live: a, both: old}}").
			desiring("metadata: {labels: {desired: b, both: new, flag: true, id: 123456789012, blank: null, odd: [x]}}")
		annotated = live(widget, `metadata: {annotations: {src: "https://git.example.org/a/b", both: old, empty: ""}}`).
				desiring("metadata: {annotations: {both: new, size: 1.5}}")
		expression = func(e string) string { return "labelSelector: {matchExpressions: [{" + e + "}]}" }
	)
	cases := map[string]struct {
		resource     Resource
		match, other []string
	}{
		"the core group": {
			core,
			[]string{"apiVersion: v1", `apiVersion: "*"`, `apiVersion: "*/v1"`, `apiVersion: "*/*"`, "kind: Secret", "kind: sECRET", `kind: "s*T"`},
			[]string{"apiVersion: v2", "apiVersion: apps", `apiVersion: "*/v2"`, `apiVersion: "*.io"`, "kind: Secre", "kind: Secrets"},
		},
		"a named group": {
			aws,
			[]string{
				"apiVersion: aws.m.upbound.io/v1beta1", "apiVersion: aws.m.upbound.io", `apiVersion: "aws.m.upbound.io/*"`,
				`apiVersion: "*.upbound.io"`, `apiVersion: "*"`, `apiVersion: "*/v1beta1"`, `apiVersion: "aws.*beta1"`,
				`apiVersion: "*.upbound.io", kind: "*Config", name: it`,
			},
			[]string{
				"apiVersion: aws.m.upbound.io/v1", "apiVersion: upbound.io", "apiVersion: v1beta1", "apiVersion: v1",
				`apiVersion: "*.upbound.io", kind: "*Config", name: other`,
			},
		},
		"v1 is the core group only": {live(widget), nil, []string{"apiVersion: v1"}},
		"the desired type counts": {
			live(widget).desiring("apiVersion: example.org/v2"),
			[]string{"apiVersion: example.org/v2, kind: Widget"},
			[]string{"apiVersion: example.org/v1"},
		},
		"name": {
			live(widget).called("config.a/b"),
			[]string{"name: config.a/b", `name: "config*"`, `name: "*b"`, `name: "c*a*b*"`},
			[]string{"name: config", "name: Config.a/b", `name: "config.?/b"`, `name: "config-.*"`, `name: "[c]onfig*"`},
		},
		"the live name and namespace": {
			placed,
			[]string{"metadataName: bot-token", `metadataName: "*-token"`, "namespace: ci", `namespace: "c*"`},
			[]string{"metadataName: wished", "metadataName: it", "name: bot-token", "namespace: wished"},
		},
		"labels": {
			labeled,
			[]string{
				"labelSelector: {matchLabels: {live: a, desired: b, both: new}}",
				`labelSelector: {matchLabels: {flag: "true", id: "123456789012", blank: ""}}`,
				expression("key: live, operator: In, values: [a, z]"), expression("key: absent, operator: NotIn, values: [a]"),
				expression("key: odd, operator: Exists"), expression("key: absent, operator: DoesNotExist, values: []"),
			},
			[]string{
				"labelSelector: {matchLabels: {both: old}}", "labelSelector: {matchLabels: {live: a, absent: b}}", `labelSelector: {matchLabels: {absent: ""}}`,
				expression("key: live, operator: In, values: [z]"), expression("key: live, operator: NotIn, values: [a]"),
				expression("key: absent, operator: Exists"), expression("key: desired, operator: DoesNotExist"),
				"labelSelector: {matchLabels: {live: a}, matchExpressions: [{key: absent, operator: Exists}]}",
			},
		},
		"annotations": {
			annotated,
			[]string{`annotations: {src: "https://git.example.org/*"}`, `annotations: {both: new, size: "1.5"}`, `annotations: {empty: "*"}`, `annotations: {empty: ""}`},
			[]string{`annotations: {src: "https://git.example.org"}`, "annotations: {both: old}", `annotations: {absent: "*"}`, `annotations: {both: new, Src: "*"}`},
		},
	}
	for name, tc := range cases {
		for _, selector := range slices.Concat(tc.match, tc.other) {
			t.Run(name+"/"+selector, func(t *testing.T) {
				want := slices.Contains(tc.match, selector)
				if got := decide(t, rules("{"+selector+"}"), tc.resource); got.Marked() != want {
					t.Errorf("in resources: want match %v, got %s", want, got.Reason)
				}
				if got := decide(t, "exclude: [{"+selector+"}]", tc.resource); (got.Reason == Excluded) != want {
					t.Errorf("in exclude: want match %v, got %s", want, got.Reason)
				}
			})
		}
	}
}

func TestExactRules(t *testing.T) {
	const metadata = "metadata: {name: live, namespace: ns, labels: {a: b}, annotations: {a: b}}"
	cases := map[string]struct {
		selector            string
		withHealth, managed bool
	}{
		"a name":                                   {"name: it", true, true},
		"a metadataName":                           {"metadataName: live", true, true},
		"a group and kind":                         {"apiVersion: apps, kind: StatefulSet", true, true},
		"a version, and a kind in lower case":      {"apiVersion: apps/v1, kind: statefulset", true, true},
		"any version of a group":                   {`apiVersion: "apps/*", kind: StatefulSet`, true, true},
		"a kind alone":                             {"kind: StatefulSet", true, false},
		"a kind in any group":                      {`apiVersion: "*", kind: StatefulSet`, true, false},
		"a kind in a group pattern with a version": {`apiVersion: "app*/v1", kind: StatefulSet`, true, false},
		"a kind in a group pattern":                {`apiVersion: "apps*", kind: StatefulSet`, true, false},
		"a kind pattern":                           {`apiVersion: apps/v1, kind: "Stateful*"`, false, false},
		"an apiVersion alone":                      {"apiVersion: apps/v1", false, false},
		"a name pattern":                           {`name: "it*"`, false, false},
		"a metadataName pattern":                   {`metadataName: "live*"`, false, false},
		"a namespace":                              {"namespace: ns", false, false},
		"a label":                                  {"labelSelector: {matchLabels: {a: b}}", false, false},
		"an annotation":                            {"annotations: {a: b}", false, false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			input := rules("{" + tc.selector + "}")
			check := func(r Resource, exact bool) {
				t.Helper()
				if got := decide(t, input, r).Reason; exact && got != NoConditions || !exact && got != SelfReporting {
					t.Errorf("got %s, want exact=%v", got, exact)
				}
			}
			check(live(statefulSet, metadata), tc.withHealth)
			check(live(statefulSet, metadata, "spec: {forProvider: {}}"), tc.managed)
		})
	}
}

// A field that the type has and the parser ignores would make its rule match everything.
func TestEverySelectorFieldCanFailToMatch(t *testing.T) {
	resource := live(widget, "metadata: {name: a, namespace: a, labels: {a: a}, annotations: {a: a}}").called("a")
	values := map[string]struct{ matching, other string }{
		"apiVersion":    {"example.org", "b"},
		"kind":          {"Widget", "b"},
		"name":          {"a", "b"},
		"metadataName":  {"a", "b"},
		"namespace":     {"a", "b"},
		"labelSelector": {"{matchLabels: {a: a}}", "{matchLabels: {a: b}}"},
		"annotations":   {"{a: a}", "{a: b}"},
	}
	for _, field := range jsonFields(reflect.TypeFor[v1beta1.Selector]()) {
		t.Run(field, func(t *testing.T) {
			v, ok := values[field]
			if !ok {
				t.Fatal("give this test a value of the field that matches, and one that does not")
			}
			if !decide(t, rules("{"+field+": "+v.matching+"}"), resource).Marked() {
				t.Errorf("%s does not match", v.matching)
			}
			if decide(t, rules("{"+field+": "+v.other+"}"), resource).Marked() {
				t.Errorf("%s matches", v.other)
			}
		})
	}
}
