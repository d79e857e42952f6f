//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

var (
	seeds      = flag.Uint64("seeds", 1, "How many seeds TestLiveComparison tries.")
	xrsPerSeed = flag.Uint64("xrs", 16, "How many XRs it makes up for each.")
)

// TestLiveComparison holds what why says of random XRs to the ready flags that Crossplane really got.
func TestLiveComparison(t *testing.T) {
	// Otherwise Crossplane would stop reconciling an XR whose resources change this often.
	p, _ := startPlane(t, "--circuit-breaker-burst=1000000")
	p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	hasAll := p.startReal(t, testkit.AutoReady) && p.startReal(t, testkit.PatchAndTransform) && p.startReal(t, testkit.Sequencer)
	if !hasAll {
		t.Logf("Without FUNCTIONS_DIR, %s is a stand-in, and no pipeline has %s or %s.", testkit.AutoReady, testkit.PatchAndTransform, testkit.Sequencer)
		p.startStandIn(t, testkit.AutoReady)
	}
	u, totals := p.newOnCall(t), &tally{counts: map[string]int{}}

	t.Run("XRs", func(t *testing.T) {
		for n := range *seeds * *xrsPerSeed {
			seed, i := 1 + n / *xrsPerSeed, n%*xrsPerSeed
			x := &randomXR{onCall: u, name: fmt.Sprintf("seed%d-%d", seed, i), totals: totals, patched: map[string]string{}}
			x.resources, x.steps = dice{rand.New(rand.NewPCG(seed, i)), hasAll}.composition()
			t.Run(x.name, x.compare)
		}
	})
	t.Log(totals.counts)
	for _, outcome := range []string{"Ready, marked", "Waiting, unmarked", "Stuck, unmarked", "pastes"} {
		if totals.counts[outcome] == 0 {
			t.Errorf("the XRs had no case of %q", outcome)
		}
	}
}

type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (c *tally) add(outcome string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.counts[outcome]++
}

// A randomXR has a Composition and a namespace of the same name.
type randomXR struct {
	*onCall

	name      string
	resources []randomResource
	steps     []testkit.Step
	totals    *tally

	xr, composition *unstructured.Unstructured

	// edits counts the changes to its pipeline, and patched holds each resource's latest patch.
	edits   int
	patched map[string]string
}

// A look is what Crossplane and why made of the XR at one time.
type look struct {
	marked  map[string]bool
	states  map[string]string
	toPaste string
}

// compare looks at the XR with its failures and without, and then again with the steps that why gave for the first.
func (x *randomXR) compare(t *testing.T) {
	t.Parallel()
	x.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+x.name+"}}")
	x.composition = x.createComposition(t, x.name, "App", x.pipeline()...)
	x.xr = x.createApp(t, x.name, x.name, "")
	t.Cleanup(func() { testkit.Must(t, x.Delete(context.WithoutCancel(t.Context()), x.xr)) })

	failing, healed := x.look(t, true), x.look(t, false)
	for name, state := range failing.states {
		if state == "Stuck" && healed.marked[name] {
			x.fail(t, "%s was Stuck, and is marked now that it is healthy", name)
		}
	}
	if !strings.Contains(failing.toPaste, "- step:") {
		return
	}

	x.totals.add("pastes")
	stepsBefore := len(x.steps)
	x.steps, x.edits = testkit.PasteInto(t, x.steps, failing.toPaste), x.edits+1
	x.setPipeline(t, x.composition, x.pipeline()...)
	fixed, failingAgain, gained := x.look(t, false), x.look(t, true), false
	for _, r := range x.resources {
		gained = gained || fixed.marked[r.name] && !healed.marked[r.name]
		if healed.marked[r.name] && !fixed.marked[r.name] {
			x.fail(t, "%s lost its mark by:\n%s", r.name, failing.toPaste)
		}
		if r.startsFailing && failing.states[r.name] != "" && !failing.marked[r.name] && failingAgain.marked[r.name] && !x.hasOwnRule(t, r) {
			x.fail(t, "%s is marked while it fails, by:\n%s", r.name, failing.toPaste)
		}
	}
	// A paste may only add the runs that must come before a change which the author makes.
	if leadsOn := len(x.steps) > stepsBefore && slices.Contains(slices.Collect(maps.Values(failingAgain.states)), "Stuck"); !gained && !leadsOn {
		x.fail(t, "nothing gained a mark by:\n%s", failing.toPaste)
	}
}

// hasOwnRule is true if the author's own input marks the resource while it fails.
func (x *randomXR) hasOwnRule(t *testing.T, r randomResource) bool {
	return slices.ContainsFunc(x.steps, func(s testkit.Step) bool {
		input := toJSON(t, s.Input)
		return strings.Contains(input, `{"name":"`+r.name+`","when":"Exists"}`) || strings.Contains(input, `{"name":"*"}`) && r.failing == failedPhase
	})
}

// pipeline ends with a step that records the flag and the version of each resource.
func (x *randomXR) pipeline() []testkit.Step {
	return append(slices.Clone(x.steps), testkit.TemplateStep("record", fmt.Sprintf(`
{{- $marked := dict }}{{ range $name, $r := .desired.resources }}{{ $_ := set $marked $name (eq (toString $r.ready) "READY_TRUE") }}{{ end }}
{{- $seen := dict }}{{ range $name, $r := .observed.resources }}{{ $_ := set $seen $name $r.resource.metadata.resourceVersion }}{{ end }}
apiVersion: example.org/v1
kind: App
status:
  record: {{ dict "edits" %d "marked" $marked "seen" $seen | toJson | quote }}
`, x.edits)))
}

func (x *randomXR) look(t *testing.T, withFailures bool) look {
	var (
		l   = look{states: map[string]string{}}
		got testkit.Outcome
	)
	testkit.Eventually(t, func() error {
		version, err := x.settle(t, withFailures, &l)
		if err != nil {
			return err
		}
		got = x.why(t, "app/"+x.name+" -o json -n "+x.name)
		if after, err := x.settle(t, withFailures, &l); err != nil || after != version {
			return fmt.Errorf("the XR changed while why ran: %w", err)
		}
		return nil
	})
	var rows []whyRow
	testkit.Must(t, json.Unmarshal([]byte(got.Stdout), &rows))
	for _, row := range rows[1:] {
		l.states[row.Name] = row.State
	}
	l.toPaste = got.Stderr

	for _, r := range x.resources {
		state, marked := l.states[r.name], l.marked[r.name]
		if state == "" {
			continue
		}
		x.totals.add(state + map[bool]string{true: ", marked", false: ", unmarked"}[marked])
		if isHealthy := !withFailures || !r.startsFailing; state == "Ready" && !marked || state == "Stuck" && marked || state == "Waiting" && isHealthy {
			x.fail(t, "%s is called %s, with marked=%v and healthy=%v", r.name, state, marked, isHealthy)
		}
	}
	return l
}

// settle gives each resource its health, and returns an error until the XR's Ready condition follows from all of that.
func (x *randomXR) settle(t *testing.T, withFailures bool, l *look) (version string, err error) {
	live := map[string]string{}
	for _, r := range x.resources {
		o, err := x.refresh(t, object(fmt.Sprintf("{apiVersion: %s, kind: %s, metadata: {namespace: %s, name: %s}}", r.apiVersion, r.kind, x.name, r.name)))
		if testkit.Must(t, client.IgnoreNotFound(err)); err == nil {
			x.setHealth(t, o, r, withFailures && r.startsFailing)
			live[r.name] = o.GetResourceVersion()
		}
	}

	xr, err := x.refresh(t, x.xr)
	testkit.Must(t, err)
	var record struct {
		Edits  int
		Marked map[string]bool
		Seen   map[string]string
	}
	text, _, _ := unstructured.NestedString(xr.Object, "status", "record")
	if json.Unmarshal([]byte(text), &record) != nil || record.Edits != x.edits || !maps.Equal(record.Seen, live) || len(record.Marked) != len(live) {
		return "", fmt.Errorf("the resources are %v, and the XR has %v", live, xr.Object["status"])
	}
	if c := testkit.Condition(xr, "Ready"); c.Message != unreadyMessage(record.Marked) || c.ObservedGeneration != xr.GetGeneration() {
		return "", fmt.Errorf("the XR has %v", xr.Object["status"])
	}
	l.marked = record.Marked
	return xr.GetResourceVersion(), nil
}

func (x *randomXR) setHealth(t *testing.T, o *unstructured.Unstructured, r randomResource, fails bool) {
	patch := r.healthy
	if fails {
		patch = r.failing
	}
	status, isStatus := strings.CutPrefix(patch, "status: ")
	switch {
	case x.patched[r.name] == patch:
	case isStatus:
		x.patchStatus(t, o, status)
	default:
		testkit.Must(t, x.Patch(t.Context(), o, mergePatch(t, patch)))
	}
	x.patched[r.name] = patch
}

// unreadyMessage is what Crossplane writes for these flags.
func unreadyMessage(marked map[string]bool) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(marked)), func(name string) bool { return marked[name] })
	switch n := len(names); {
	case n == 0:
		return ""
	case n == 3:
		names[2] = "and " + names[2]
	case n > 3:
		names = append(names[:3], fmt.Sprintf("and %d more", n-3))
	}
	return "Unready resources: " + strings.Join(names, ", ")
}

func (x *randomXR) fail(t *testing.T, format string, args ...any) {
	t.Helper()
	if !t.Failed() {
		t.Logf("%s\n%s", toJSON(t, x.steps), x.why(t, "app/"+x.name+" -n "+x.name).Stdout)
	}
	t.Errorf(format, args...)
}
