//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const (
	providerConfig = "apiVersion: standin.m.crossplane.io/v1, kind: ProviderConfig, spec: {source: {{ $.observed.composite.resource.spec.source }} }"
	bucket         = "apiVersion: standin.m.crossplane.io/v1, kind: Bucket, spec: {forProvider: {region: here}}"
	configMap      = "apiVersion: v1, kind: ConfigMap"
	plain          = "apiVersion: example.org/v1, kind: Plain"

	accepted, rejected = "Secret", "Nowhere"

	isReady   = `{conditions: [{type: Ready, status: "True"}]}`
	isUnready = `{conditions: [{type: Ready, status: "False"}]}`
)

var defaults = ourStep("always-ready", "")

func TestLive(t *testing.T) {
	p := startAPIServer(t, testkit.Tool(t, "crossplane-crds"), "testdata/crds.yaml")
	p.startCrossplane(t)
	p.startFunction(t, testkit.GoTemplating)
	ours := p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	p.await(t, p.create(t, testkit.ReadFile(t, "testdata/xrd.yaml")), "Established")
	testkit.Eventually(t, func() error { return p.List(t.Context(), list("example.org/v1", "Stack")) })

	t.Run("adding the step unsticks an XR for good", p.unsticks)
	t.Run("no false Ready", p.noFalseReady)
	t.Run("staging", p.staging)
	t.Run("schema proof", p.schemaProof)
	t.Run("bad input", p.badInput)
	t.Run("restart", func(t *testing.T) { p.restart(t, ours) })
	t.Run("events", p.hintsAndSilence)
}

func (p *plane) unsticks(t *testing.T) {
	const rbac = "apiVersion: rbac.authorization.k8s.io/v1, "
	s := p.newStack(t, "unstick", resources{
		"config":      providerConfig,
		"environment": "apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig, data: {a: b}",
		"secret":      "apiVersion: v1, kind: Secret",
		"account":     "apiVersion: v1, kind: ServiceAccount",
		"role":        rbac + "kind: Role",
		"binding":     rbac + "kind: RoleBinding, roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: role}",
		"policy":      "apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}}",
	}).start(accepted)
	s.expect("account, binding, config, and 4 more")
	sameUIDs := s.pinUIDs(7)

	s.setSteps(defaults)
	p.await(t, s.xr, "Ready")
	s.expect("")
	sameUIDs()

	history, settled := p.record(t, s.xr), s.xr.GetGeneration()
	for _, status := range []string{"{users: 1}", isReady} {
		p.patchStatus(t, s.live()["config"], status)
		s.expect("")
	}
	for _, xr := range history() {
		// Crossplane can briefly write back a cached condition from before the step was added.
		if c := testkit.Condition(xr, "Ready"); c.Status != "True" && c.ObservedGeneration >= settled {
			t.Errorf("the XR flickered to %+v", c)
		}
	}
}

func (p *plane) noFalseReady(t *testing.T) {
	// The rule selects both resources, and must mark only the good one.
	start := func(t *testing.T, name, bad, source string) *stack {
		return p.newStack(t, name, resources{"good": configMap, "bad": bad},
			ourStep("always-ready", "resources: [{labelSelector: {matchLabels: {app: shop}}}]")).start(source)
	}
	t.Run("rejected by the API server", func(t *testing.T) {
		s := start(t, "rejected", providerConfig, rejected)
		s.expect("bad")
		s.pinUIDs(1)
	})
	t.Run("Ready=False", func(t *testing.T) {
		s := start(t, "failing", providerConfig, accepted)
		s.expect("")
		p.patchStatus(t, s.live()["bad"], isUnready)
		s.expect("bad")
	})
	t.Run("terminating", func(t *testing.T) {
		s := start(t, "terminating", providerConfig, accepted)
		s.expect("")
		bad := s.live()["bad"]
		testkit.Must(t, p.Patch(t.Context(), bad, mergePatch(t, "metadata: {finalizers: [example.org/hold]}")))
		testkit.Must(t, p.Delete(t.Context(), bad))
		s.expect("bad")
	})
	t.Run("managed, without conditions", func(t *testing.T) {
		s := start(t, "managed", bucket, accepted)
		s.expect("bad")
		s.pinUIDs(2)
	})
}

func (p *plane) staging(t *testing.T) {
	var gate strings.Builder
	dependents := []string{"first", "second"}
	for _, name := range dependents {
		fmt.Fprintf(&gate, `{{ if or (eq (toString (index .desired.resources "config").ready) "READY_TRUE") (hasKey (.observed.resources | default dict) %q) }}
%s{{ end }}
`, name, resources{name: configMap}.template())
	}
	s := p.newStack(t, "staging", resources{"config": providerConfig}, defaults, testkit.TemplateStep("gate", gate.String()), ourStep("always-ready-again", ""))
	history := p.record(t, s.xr)
	var dependentHistories []func() []*unstructured.Unstructured
	for _, name := range dependents {
		dependentHistories = append(dependentHistories, p.record(t, object("{"+configMap+", metadata: {namespace: staging, name: "+name+"}}")))
	}

	s.start(rejected).expect("config")
	var early corev1.ConfigMapList
	if testkit.Must(t, p.List(t.Context(), &early, client.InNamespace(s.name))); len(early.Items) > 0 {
		t.Fatalf("dependents exist while the ProviderConfig is rejected: %v", early.Items)
	}

	s.setSpec("source", accepted)
	p.await(t, s.xr, "Ready")
	sameUIDs := s.pinUIDs(3)

	p.patchStatus(t, s.live()["config"], isUnready)
	s.expect("config")
	sameUIDs()

	// One etcd orders all writes, so resource versions compare across kinds here.
	versions := history()
	firstReady := versions[slices.IndexFunc(versions, func(xr *unstructured.Unstructured) bool { return testkit.Condition(xr, "Ready").Status == "True" })]
	for _, h := range dependentHistories {
		created := h()[0]
		if order, err := resourceversion.CompareResourceVersion(created.GetResourceVersion(), firstReady.GetResourceVersion()); err != nil || order >= 0 {
			t.Errorf("the XR was Ready before %q existed (error: %v)", created.GetName(), err)
		}
	}
}

func (p *plane) schemaProof(t *testing.T) {
	s := p.newStack(t, "schema", resources{
		"plain":     plain,
		"reporting": "apiVersion: example.org/v1, kind: Reporting",
		"loose":     "apiVersion: example.org/v1, kind: Loose",
	}, ourStep("always-ready", "autoDetect: Schema")).start(accepted)
	s.expect("loose, reporting")
	s.pinUIDs(3)
}

func (p *plane) badInput(t *testing.T) {
	s := p.newStack(t, "bad-input", resources{"config": providerConfig, "map": configMap}, defaults).start(accepted)
	s.expect("")
	sameUIDs := s.pinUIDs(2)

	// Several mistakes in one map would show any dependence on map order.
	s.setSteps(ourStep("always-ready", "resources: [{kind: Secret}, {knd: Role}, {labelSelector: {matchLabels: {a: 1, b: 2, c: 3, d: 4}}}]"))
	testkit.Eventually(t, func() error {
		if c := testkit.Condition(s.current(), "Synced"); c.Status != "False" || !strings.Contains(c.Message, "resources[1].knd: unknown field") {
			return fmt.Errorf("got %+v", c)
		}
		return nil
	})

	// Each failed reconcile counts up a Warning event.
	awaitFailures := func(want int32) (n int32) {
		testkit.Eventually(t, func() error {
			n = 0
			for _, e := range s.events() {
				n += e.Count
			}
			if n < want {
				return fmt.Errorf("%d of %d failed reconciles", n, want)
			}
			return nil
		})
		return n
	}
	// The first two also bring the XR's other conditions up to its new generation.
	n := awaitFailures(3)
	before := s.current()
	awaitFailures(n + 2)
	if diff := cmp.Diff(before, s.current()); diff != "" {
		t.Errorf("retries rewrote the XR, -before +after:\n%s", diff)
	}
	sameUIDs()

	s.setSteps(ourStep("always-ready", "autoDetect: KnownKinds"))
	p.await(t, s.xr, "Synced")
	s.expect("")
	sameUIDs()
}

func (p *plane) restart(t *testing.T, ours *function) {
	s := p.newStack(t, "restart", resources{"config": providerConfig, "map": configMap}, defaults).start(accepted)
	s.expect("")
	sameUIDs := s.pinUIDs(2)

	ours.Kill()
	s.poke()
	// Crossplane's call does not fail at once: it waits for the function.
	testkit.Eventually(t, func() error {
		metrics := testkit.Metrics(t, p.metrics)
		if callsToUs(t, metrics, "request") == callsToUs(t, metrics, "response") {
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

func callsToUs(t *testing.T, metrics, stage string) (sum int) {
	series := regexp.MustCompile(`function_run_function_` + stage + `_total\{.*function_name="function-always-ready".*\} (\d+)`)
	for _, m := range series.FindAllStringSubmatch(metrics, -1) {
		n, err := strconv.Atoi(m[1])
		testkit.Must(t, err)
		sum += n
	}
	return sum
}

func (p *plane) hintsAndSilence(t *testing.T) {
	settled := p.newStack(t, "settled", resources{"config": providerConfig, "map": configMap}, defaults).start(accepted)
	settled.expect("")

	// Events are written in order, so once the hint is there, all the earlier ones are.
	stuck := p.newStack(t, "stuck", resources{"plain": plain}, defaults).start(accepted)
	testkit.Eventually(t, func() error {
		const want = `"plain": nothing selects it; if it never reports Ready, add to resources: {apiVersion: "example.org/v1", kind: "Plain"}`
		if events := stuck.events(); len(events) == 0 || !strings.Contains(events[0].Message, want) {
			return fmt.Errorf("want the hint, got %v", events)
		}
		return nil
	})
	if events := settled.events(); len(events) > 0 {
		t.Errorf("a settled XR got events from us: %v", events)
	}

	for _, e := range p.ourEvents(t, client.MatchingFields{"type": corev1.EventTypeWarning}) {
		if name := e.InvolvedObject.Name; name != "bad-input" && name != "restart" {
			t.Errorf("%s got a Warning from us: %s", name, e.Message)
		}
	}
}
