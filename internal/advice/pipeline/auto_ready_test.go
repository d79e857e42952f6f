package pipeline

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// With FUNCTIONS_DIR, make render holds the real function to the same cases.
func TestEachOfAutoReadysChecks(t *testing.T) {
	outcomes := map[object.Type]map[bool]bool{}
	for _, c := range testkit.HealthCases() {
		r := readiness.Resource{Observed: testkit.Object(c.Object)}
		if got := PassesAutoReady(r); got != c.Passes {
			t.Errorf("got %v for %s", got, c.Object)
		}
		if outcomes[r.Type()] == nil {
			outcomes[r.Type()] = map[bool]bool{}
		}
		outcomes[r.Type()][c.Passes] = true
	}
	for typ, check := range autoReadyChecks {
		if check.passes != nil && len(outcomes[typ]) != 2 {
			t.Errorf("%v lacks a passing or a failing case", typ)
		}
	}
}
