package server

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxStuckKinds bounds the counter's series, as requests choose its labels.
const maxStuckKinds = 100

// minStuckAge keeps a new resource, which may only lack its first status, out of the count.
const minStuckAge = 5 * time.Minute

// otherKinds labels the kinds beyond that. No real group or kind can look like it.
var otherKinds = schema.GroupKind{Group: "(other)", Kind: "(other)"}

// A StuckCounter counts stuck resources by group and kind.
type StuckCounter struct {
	counter *prometheus.CounterVec

	mu   sync.Mutex
	seen map[schema.GroupKind]bool
}

// NewStuckCounter returns a counter that is registered with a registry.
func NewStuckCounter(registry prometheus.Registerer) *StuckCounter {
	counter := prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: "function_always_ready_stuck_resources_total",
		Help: "Resources of unready XRs, five minutes old or more, that this step left stuck, counted in each run of the step.",
	}, []string{"group", "kind"})
	registry.MustRegister(counter)
	return &StuckCounter{counter: counter, seen: map[schema.GroupKind]bool{}}
}

// Count counts one resource, if it is known to be old enough.
func (c *StuckCounter) Count(gk schema.GroupKind, created time.Time) {
	if created.IsZero() || time.Since(created) < minStuckAge {
		return
	}
	gk = schema.GroupKind{Group: text.Clip(gk.Group, text.MaxName), Kind: text.Clip(gk.Kind, text.MaxName)}

	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.seen[gk] && len(c.seen) >= maxStuckKinds {
		gk = otherKinds
	}
	c.seen[gk] = true
	c.counter.WithLabelValues(gk.Group, gk.Kind).Inc()
}
