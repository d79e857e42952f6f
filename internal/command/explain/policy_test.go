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
