package pipeline

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestMarkTheSame(t *testing.T) {
	rules := func(list string) string { return "resources: [" + list + "]" }
	policy := func(input string) *readiness.Policy {
		p, err := readiness.Parse(testkit.Object(input))
		testkit.Must(t, err)
		return p
	}
	for name, tc := range map[string]struct {
		a, b string
		same bool
	}{
		"the default, written out": {"", "autoDetect: KnownKinds", true},
		"None beside rules":        {rules("{name: a}"), "autoDetect: None\n" + rules("{name: a}"), true},
		"another ttl":              {"", "ttl: 1m", true},
		"rules in another order":   {rules("{name: a}, {name: b}"), rules("{name: b}, {name: a}"), true},
		"other spellings":          {rules("{apiVersion: a.io, kind: Role}"), rules(`{apiVersion: "a.io/*", kind: role, when: NoConditions}`), true},
		"conditions reordered":     {rules("{name: a, readyConditions: [A, B]}"), rules("{name: a, readyConditions: [B, A]}"), true},
		"another autoDetect":       {"", "autoDetect: Schema", false},
		"another when":             {rules("{name: a}"), rules("{name: a, when: Exists}"), false},
		"another label":            {rules("{labelSelector: {matchLabels: {a: b}}}"), rules("{labelSelector: {matchLabels: {a: c}}}"), false},
		"an exclusion":             {"", "exclude: [{name: a}]", false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := MarkTheSame(policy(tc.a), policy(tc.b)); got != tc.same {
				t.Errorf("got %v", got)
			}
		})
	}
}
