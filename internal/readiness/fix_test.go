package readiness

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFixIsSafeForOthersOfItsKind(t *testing.T) {
	const both = `{apiVersion: "example.org", kind: "Widget", readyConditions: ["Accepted", "Programmed"]}`
	for name, tc := range map[string]struct {
		resource, peer Resource
		want           []string
	}{
		"the peer has no status either":    {live(widget), live(widget), []string{"Stuck " + ruleForWidgets, "Stuck " + ruleForWidgets}},
		"the peer has a failed phase":      {live(widget), live(widget, "status: {phase: Failed}"), []string{"Stuck", "Stuck"}},
		"the peer reports Ready":           {live(widget), live(widget, isUnready), []string{"Waiting", "Waiting"}},
		"an earlier step decided the peer": {live(widget), Resource{Observed: joinObject(widget, isReady), Decided: true}, []string{"Waiting", "Unknown"}},
		"the peer is of another kind":      {live(widget), live(bucket, isReady), []string{"Stuck " + ruleForWidgets, "Ready"}},
		"the peer has more conditions": {
			live(widget, hasConditions("Accepted=True")), live(widget, hasConditions("Programmed=False", "Accepted=True")), []string{"Stuck " + both, "Stuck " + both},
		},
		"the peer fails though Available": {
			live(widget, hasConditions("Available=True")), live(widget, hasConditions("Available=True", "InvalidSpec=True")), []string{"Stuck", "Stuck"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, a := range Defaults().Assess([]Resource{tc.resource, tc.peer}, afterAutoReady) {
				line := string(a.State())
				if a.Fix != nil {
					line += " " + formatRule(a.Fix)
				}
				got = append(got, line)
			}
			if diff := cmp.Diff(tc.want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

func TestEveryConditionOfAKindMeansSuccess(t *testing.T) {
	for _, entry := range kindTable {
		if len(entry.readyConditions) == 0 {
			continue
		}
		t.Run(entry.kinds[0].String(), func(t *testing.T) {
			got := assess(t, "", live("apiVersion: "+entry.group+"/v1, kind: "+entry.kinds[0].String(), hasConditions(entry.readyConditions[0]+"=True")))
			if got.Fix == nil || strings.Join(got.Fix.ReadyConditions, " ") != strings.Join(entry.readyConditions, " ") {
				t.Errorf("got the fix %+v, want one that waits for %v", got.Fix, entry.readyConditions)
			}
		})
	}
}
