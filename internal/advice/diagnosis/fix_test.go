package diagnosis

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func decided(r readiness.Resource) readiness.Resource {
	r.Decided = true
	return r
}

func TestAFixIsSafeForOthersOfItsKind(t *testing.T) {
	for name, tc := range map[string]struct {
		resource, peer readiness.Resource
		want           *Cause
		fix            string
	}{
		"the peer has no status either":    {live(widget), live(widget), MayNeverHaveStatus, ruleForWidgets},
		"the peer has a failed phase":      {live(widget), live(widget, "status: {phase: Failed}"), MayGetAStatus, ""},
		"the peer's status is a string":    {live(widget), live(widget, "status: Failed"), MayGetAStatus, ""},
		"the peer reports Ready":           {live(widget), live(widget, isUnready), AwaitsReady, ""},
		"an earlier step decided the peer": {live(widget), decided(live(widget, isReady)), AwaitsReady, ""},
		"the peer is of another kind":      {live(widget), live(bucket, isReady), MayNeverHaveStatus, ruleForWidgets},
	} {
		t.Run(name, func(t *testing.T) {
			all := withEvidence(t, "", inServer, tc.resource, tc.peer)
			if d := all[0]; d.Cause != tc.want || rulesOf(all...) != tc.fix || rulesOf(d) != tc.fix {
				t.Errorf("got %v with the fixes %s", d.Cause, rulesOf(all...))
			}
		})
	}
}

func TestTheCheckOfPeersReadsNoOtherKind(t *testing.T) {
	allocations := func(others int) float64 {
		resources := append(slices.Repeat([]readiness.Resource{decided(live(bucket, isReady))}, others), live(widget))
		all := withEvidence(t, "", inServer, resources...)
		return testing.AllocsPerRun(10, func() { makeFixesSafe(all) })
	}
	if alone, among := allocations(0), allocations(240); among > alone+10 {
		t.Errorf("%v allocations alone, and %v among 240 of another kind", alone, among)
	}
}

// The table of kinds is private, so this takes it from the manual, which a test holds to that table.
func TestAKindInOurTableGetsItsRuleAndNothingMore(t *testing.T) {
	rows := regexp.MustCompile(`(?m)^\| (\S+) \| (\w+).*readyConditions: \[(.*)\]`).FindAllStringSubmatch(testkit.ReadFile(t, "../../../docs/kinds.md"), -1)
	if len(rows) == 0 {
		t.Fatal("found no kind with readyConditions")
	}
	for _, row := range rows {
		want := strings.Split(row[3], ", ")
		got := withEvidence(t, "", inServer, live("apiVersion: "+row[1]+"/v1, kind: "+row[2], has(want[0]+"=True", "Valid=True")))[0]
		if got.Fix == nil || !slices.Equal(got.Fix.ReadyConditions, want) {
			t.Errorf("%s: got the fix %+v, want one that waits for %v", row[2], got.Fix, want)
		}
	}
}
