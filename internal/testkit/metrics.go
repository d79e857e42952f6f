package testkit

import (
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
)

// Counters returns a registry's counters, keyed by their label values joined with spaces.
func Counters(t testing.TB, registry prometheus.Gatherer) map[string]float64 {
	t.Helper()
	families, err := registry.Gather()
	Must(t, err)
	counters := map[string]float64{}
	for _, family := range families {
		for _, m := range family.GetMetric() {
			var values []string
			for _, label := range m.GetLabel() {
				values = append(values, label.GetValue())
			}
			counters[strings.Join(values, " ")] = m.GetCounter().GetValue()
		}
	}
	return counters
}
