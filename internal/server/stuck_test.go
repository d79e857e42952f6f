package server

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func TestStuckCounterIsBounded(t *testing.T) {
	registry := prometheus.NewRegistry()
	old := time.Now().Add(-time.Hour)
	counter := NewStuckCounter(registry)
	counter.Count(schema.GroupKind{Kind: strings.Repeat("é", 1<<20)}, old)
	for range 2 {
		for i := range 149 {
			counter.Count(schema.GroupKind{Group: "example.org", Kind: "K" + strconv.Itoa(i)}, old)
		}
	}

	got := testkit.Counters(t, registry)
	if len(got) != 101 || got["example.org K0"] != 2 || got["(other) (other)"] != 100 {
		t.Errorf("want 100 kinds counted apart and the other 50 together, got %d series: %v", len(got), got)
	}
	for labels := range got {
		if len(labels) > text.MaxName+1 {
			t.Errorf("a series has %d bytes of labels", len(labels))
		}
	}
}
