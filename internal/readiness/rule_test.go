package readiness

import (
	"reflect"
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
	cases := []struct {
		resource     Resource
		match, other []string
	}{
		{
			core,
			[]string{"apiVersion: v1", `apiVersion: "*"`, `apiVersion: "*/v1"`, `apiVersion: "*/*"`, "kind: Secret", "kind: sECRET", `kind: "s*T"`},
			[]string{"apiVersion: v2", "apiVersion: apps", `apiVersion: "*/v2"`, `apiVersion: "*.io"`, "kind: Secre", "kind: Secrets"},
		},
		{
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
		{live(widget), nil, []string{"apiVersion: v1"}},
		{
			live(widget).desiring("apiVersion: example.org/v2"),
			[]string{"apiVersion: example.org/v2, kind: Widget"},
			[]string{"apiVersion: example.org/v1"},
		},
		{
			live(widget).called("config.a/b"),
			[]string{"name: config.a/b", `name: "config*"`, `name: "*b"`, `name: "c*a*b*"`},
			[]string{"name: config", "name: Config.a/b", `name: "config.?/b"`, `name: "config-.*"`, `name: "[c]onfig*"`},
		},
		{
			placed,
			[]string{"metadataName: bot-token", `metadataName: "*-token"`, "namespace: ci", `namespace: "c*"`},
			[]string{"metadataName: wished", "metadataName: it", "name: bot-token", "namespace: wished"},
		},
		{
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
		{
			annotated,
			[]string{`annotations: {src: "https://git.example.org/*"}`, `annotations: {both: new, size: "1.5"}`, `annotations: {empty: "*"}`, `annotations: {empty: ""}`},
			[]string{`annotations: {src: "https://git.example.org"}`, "annotations: {both: old}", `annotations: {absent: "*"}`, `annotations: {both: new, Src: "*"}`},
		},
	}
	for _, tc := range cases {
		for want, selectors := range map[bool][]string{true: tc.match, false: tc.other} {
			for _, s := range selectors {
				if got := policy(t, rules("{"+s+"}")).Decide(tc.resource, nil); got.Marked() != want {
					t.Errorf("resources: {%s}: want match %v, got %v", s, want, got)
				}
				if got := policy(t, "exclude: [{"+s+"}]").Decide(tc.resource, nil); (got.Reason == Excluded) != want {
					t.Errorf("exclude: {%s}: want match %v, got %v", s, want, got)
				}
			}
		}
	}
}

func TestNaming(t *testing.T) {
	const metadata = "metadata: {name: live, namespace: ns, labels: {a: b}, annotations: {a: b}}"
	cases := []struct {
		selector         string
		builtIn, managed bool
	}{
		{"name: it", true, true},
		{"metadataName: live", true, true},
		{"apiVersion: apps, kind: StatefulSet", true, true},
		{"apiVersion: apps/v1, kind: statefulset", true, true},
		{`apiVersion: "apps/*", kind: StatefulSet`, true, true},
		{"kind: StatefulSet", true, false},
		{`apiVersion: "*", kind: StatefulSet`, true, false},
		{`apiVersion: "app*/v1", kind: StatefulSet`, true, false},
		{`apiVersion: "apps*", kind: StatefulSet`, true, false},
		{`apiVersion: apps/v1, kind: "Stateful*"`, false, false},
		{"apiVersion: apps/v1", false, false},
		{`name: "it*"`, false, false},
		{`metadataName: "live*"`, false, false},
		{"namespace: ns", false, false},
		{"labelSelector: {matchLabels: {a: b}}", false, false},
		{"annotations: {a: b}", false, false},
	}
	want := map[bool]Reason{true: NoConditions, false: SelfReporting}
	for _, tc := range cases {
		p := policy(t, rules("{"+tc.selector+"}"))
		if got := p.Decide(live(statefulSet, metadata), nil).Reason; got != want[tc.builtIn] {
			t.Errorf("{%s} on a built-in kind: got %s, want %s", tc.selector, got, want[tc.builtIn])
		}
		if got := p.Decide(live(statefulSet, metadata, "spec: {forProvider: {}}"), nil).Reason; got != want[tc.managed] {
			t.Errorf("{%s} on a managed resource: got %s, want %s", tc.selector, got, want[tc.managed])
		}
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
			if !policy(t, rules("{"+field+": "+v.matching+"}")).Decide(resource, nil).Marked() {
				t.Errorf("%s does not match", v.matching)
			}
			if policy(t, rules("{"+field+": "+v.other+"}")).Decide(resource, nil).Marked() {
				t.Errorf("%s matches", v.other)
			}
		})
	}
}
