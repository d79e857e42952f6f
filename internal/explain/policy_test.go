package explain

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func policy(t *testing.T, input string) *readiness.Policy {
	p, err := readiness.Parse(testkit.Object(input))
	testkit.Must(t, err)
	return p
}

func rules(list string) string {
	return "resources: [" + list + "]"
}

func live(o string) readiness.Resource {
	return readiness.Resource{Name: "it", Observed: testkit.Object(o)}
}

func TestMarkTheSame(t *testing.T) {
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
			if got := markTheSame(policy(t, tc.a), policy(t, tc.b)); got != tc.same {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestMarksManagedResourceEarly(t *testing.T) {
	for name, tc := range map[string]struct {
		input string
		early bool
	}{
		"an exact rule":             {rules("{name: it}"), true},
		"one with NoReadyCondition": {rules("{name: it, when: NoReadyCondition}"), true},
		"one with Exists":           {rules("{name: it, when: Exists}"), false},
		"one with readyConditions":  {rules("{name: it, readyConditions: [Synced]}"), false},
		"one beside Exists":         {rules("{name: it}, {kind: Bucket, when: Exists}"), false},
		"one beside an exclusion":   {rules("{name: it}") + "\nexclude: [{kind: Bucket}]", false},
		"a wildcard":                {rules(`{name: "*"}`), false},
	} {
		t.Run(name, func(t *testing.T) {
			p := policy(t, tc.input)
			if got := marksManagedResourceEarly(p, live(bucket)); got != tc.early || marksManagedResourceEarly(p, live(widget)) {
				t.Errorf("got %v for a Bucket, and must get false for a Widget", got)
			}
		})
	}
}
