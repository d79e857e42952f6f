//go:build alert

package server

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// The alert is checked with promtool, against what the real counter counts. Run make test-alert.

// countForAnHour makes a Widget's XR every four minutes, each Ready within seconds. If stuckFor
// is not 0, one more is stuck from the start. It returns a sample of the counter for each minute.
func countForAnHour(t *testing.T, stuckFor time.Duration) (samples []string) {
	synctest.Test(t, func(t *testing.T) {
		registry := prometheus.NewRegistry()
		counter, widget, start := NewStuckCounter(registry), schema.GroupKind{Group: "example.org", Kind: "Widget"}, time.Now()
		for minute := range 60 {
			if minute%4 == 0 {
				counter.Count(widget, time.Now())
			}
			if time.Duration(minute)*time.Minute < stuckFor {
				counter.Count(widget, start)
			}
			sample := "_"
			if n, ok := testkit.Counters(t, registry)["example.org Widget"]; ok {
				sample = fmt.Sprint(n)
			}
			samples = append(samples, sample)
			time.Sleep(time.Minute)
		}
	})
	return samples
}

func TestTheManualsAlert(t *testing.T) {
	const firing = `[{exp_labels: {group: example.org, kind: Widget, severity: warning},
    exp_annotations: {summary: "A composed Widget keeps an XR from turning Ready. Run: function-always-ready why -A"}}]`
	rules := testkit.WriteFile(t, testkit.CodeBlocks(t, "../../docs/operating.md", "yaml")[2])

	for name, tc := range map[string]struct {
		stuckFor             time.Duration
		firesFrom, firesUpTo int
	}{
		"healthy new XRs":                {0, 0, 0},
		"beside a stuck one":             {time.Hour, 21, 60},
		"beside one that is fixed later": {30 * time.Minute, 21, 38},
	} {
		t.Run(name, func(t *testing.T) {
			test := fmt.Sprintf(`rule_files: [%q]
tests:
- interval: 1m
  input_series: [{series: 'function_always_ready_stuck_resources_total{group="example.org", kind="Widget"}', values: %q}]
  alert_rule_test:
`, rules, strings.Join(countForAnHour(t, tc.stuckFor), " "))
			for minute := range 60 {
				want := "[]"
				// Versions of Prometheus differ on whether a window includes its first instant.
				if minute == tc.firesUpTo && minute > 0 {
					continue
				}
				if tc.firesFrom <= minute && minute < tc.firesUpTo {
					want = firing
				}
				test += fmt.Sprintf("  - {eval_time: %dm, alertname: ComposedResourceStuck, exp_alerts: %s}\n", minute, want)
			}
			testkit.Run(t, exec.Command("promtool", "test", "rules", testkit.WriteFile(t, test)))
		})
	}
}
