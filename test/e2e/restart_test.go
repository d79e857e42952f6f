//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func (p *plane) restartsUnderLoad(t *testing.T, ours *function) {
	// A large input makes each call slow enough for a signal to land in it.
	rule := "{annotations: {a: a, b: b, c: c, d: d, e: e, f: f, g: g, h: h, i: i, j: j, k: k, l: l}}, "
	slow := ourStep("always-ready", "autoDetect: KnownKinds, resources: ["+strings.Repeat(rule, 1000)+"]")
	var stacks []*stack
	for i := range 12 {
		stacks = append(stacks, p.newStack(t, "load-"+strconv.Itoa(i), resources{"map": configMap}, slow).start(accepted))
	}
	for _, s := range stacks {
		s.expect("")
	}

	// A new XR can get a Warning by being reconciled before its Composition is.
	warnings := func() map[string]int32 {
		var events corev1.EventList
		testkit.Must(t, p.List(t.Context(), &events, client.MatchingFields{"involvedObject.kind": "Stack", "type": corev1.EventTypeWarning}))
		counts := map[string]int32{}
		for _, e := range events.Items {
			if strings.HasPrefix(e.InvolvedObject.Name, "load-") {
				counts[e.InvolvedObject.Name+": "+e.Message] += e.Count
			}
		}
		return counts
	}
	warningsBefore := warnings()

	for range 3 {
		// Keep the XRs changing until several calls are under way.
		testkit.Eventually(t, func() error {
			for _, s := range stacks {
				s.poke()
			}
			metrics := testkit.Metrics(t, p.metrics)
			if n := callsToUs(t, metrics, "request", "") - callsToUs(t, metrics, "response", ""); n < 2 {
				return fmt.Errorf("%d calls are under way", n)
			}
			return nil
		})
		if code := ours.Stop(t, syscall.SIGTERM); code != 0 {
			t.Errorf("exit %d after SIGTERM", code)
		}
		ours.restart()
		for _, s := range stacks {
			s.expect("")
		}
	}

	metrics := testkit.Metrics(t, p.metrics)
	if all, ok := callsToUs(t, metrics, "response", ""), callsToUs(t, metrics, "response", `grpc_code="OK"`); ok != all {
		t.Errorf("%d of %d calls failed", all-ok, all)
	}
	if diff := cmp.Diff(warningsBefore, warnings()); diff != "" {
		t.Errorf("Warning events, -before +after:\n%s", diff)
	}
}

func (p *plane) crash(t *testing.T, ours *function) {
	s := p.newStack(t, "crash", resources{"config": providerConfig, "map": configMap}, defaults).start(accepted)
	s.expect("")
	sameUIDs := s.pinUIDs(2)

	ours.Kill()
	s.poke()
	// Crossplane's call does not fail at once: it waits for the function.
	testkit.Eventually(t, func() error {
		metrics := testkit.Metrics(t, p.metrics)
		if callsToUs(t, metrics, "request", "") == callsToUs(t, metrics, "response", "") {
			return errors.New("no call is waiting for the dead function")
		}
		return nil
	})
	sameUIDs()

	ours.restart()
	p.await(t, s.xr, "Synced")
	s.expect("")
	sameUIDs()
}

// callsToUs sums those of Crossplane's request or response counters for our function that have a label.
func callsToUs(t *testing.T, metrics, stage, label string) (sum int) {
	series := regexp.MustCompile(`function_run_function_` + stage + `_total\{.*function_name="function-always-ready".*\} (\d+)`)
	for _, m := range series.FindAllStringSubmatch(metrics, -1) {
		n, err := strconv.Atoi(m[1])
		testkit.Must(t, err)
		if strings.Contains(m[0], label) {
			sum += n
		}
	}
	return sum
}
