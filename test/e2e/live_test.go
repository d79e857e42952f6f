//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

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
	reporting      = "apiVersion: example.org/v1, kind: Reporting"

	accepted, rejected = "Secret", "Nowhere"

	isReady   = `{conditions: [{type: Ready, status: "True"}]}`
	isUnready = `{conditions: [{type: Ready, status: "False"}]}`
)

var defaults = ourStep("always-ready", "")

func TestLive(t *testing.T) {
	p, _ := startPlane(t)
	ours := p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")

	t.Run("adding the step unsticks an XR for good", p.unsticks)
	t.Run("common kinds need no input", p.commonKinds)
	t.Run("the hint's rule unsticks a CRD", p.hintAmongUnready)
	t.Run("no false Ready", p.noFalseReady)
	t.Run("staging", p.staging)
	t.Run("detection by schema", p.detectionBySchema)
	t.Run("bad input", p.badInput)
	t.Run("restarts under load", func(t *testing.T) { p.restartsUnderLoad(t, ours) })
	t.Run("crash", func(t *testing.T) { p.crash(t, ours) })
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

	s.staysReady("config", "{users: 1}", isReady)
}

// staysReady gives a resource each status in turn, and checks that the XR never turns unready.
func (s *stack) staysReady(resource string, statuses ...string) {
	t := s.t
	history, settled := s.record(t, s.xr), s.xr.GetGeneration()
	for _, status := range statuses {
		s.patchStatus(t, s.live()[resource], status)
		s.expect("")
	}
	for _, xr := range history() {
		// Crossplane can briefly write back a cached condition from before the step was added.
		if c := testkit.Condition(xr, "Ready"); c.Status != "True" && c.ObservedGeneration >= settled {
			t.Errorf("the XR flickered to %+v", c)
		}
	}
}

func (p *plane) commonKinds(t *testing.T) {
	tenant := resources{"budget": "apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 1}"}
	for kind, apiVersion := range map[string]string{
		"ServiceMonitor": "monitoring.coreos.com/v1", "PrometheusRule": "monitoring.coreos.com/v1", "AppProject": "argoproj.io/v1alpha1",
		"VirtualService": "networking.istio.io/v1", "ReferenceGrant": "gateway.networking.k8s.io/v1beta1", "Middleware": "traefik.io/v1alpha1",
	} {
		p.createStandIn(t, apiVersion, kind, "Namespaced")
		tenant[strings.ToLower(kind)] = "apiVersion: " + apiVersion + ", kind: " + kind
	}
	s := p.newStack(t, "tenant", tenant, defaults).start(accepted)
	s.expect("")
	s.pinUIDs(7)

	const budget = `{conditions: [{type: DisruptionAllowed, status: %q, reason: %s, message: "", lastTransitionTime: "2026-01-01T00:00:00Z"}]}`
	s.staysReady("budget", fmt.Sprintf(budget, "False", "InsufficientPods"), fmt.Sprintf(budget, "True", "SufficientPods"))
	p.patchStatus(t, s.live()["budget"], fmt.Sprintf(budget, "False", "SyncFailed"))
	s.expect("budget")
}

func (p *plane) hintAmongUnready(t *testing.T) {
	crd, name := crdFields("demo.example.org/v1", "Thing", "Namespaced")
	composed := resources{name: crd}
	for i := range 12 {
		composed["bucket-"+strconv.Itoa(i)] = bucket
	}
	// With no auto-ready here, this rule stands in for it: it marks a Bucket on Ready=True.
	const input = "resources: [{kind: Bucket}%s]"
	s := p.newStack(t, "crowded", composed, ourStep("always-ready", fmt.Sprintf(input, ""))).start(accepted)

	var rule string
	testkit.Eventually(t, func() error {
		for _, e := range s.events() {
			if m := regexp.MustCompile(`Add to resources: (\{.*\})`).FindStringSubmatch(e.Message); m != nil && e.Reason == "NotMarkedReady" {
				rule = m[1]
				return nil
			}
		}
		return fmt.Errorf("want a hint with a rule, got %v", s.events())
	})
	s.expect("bucket-0, bucket-1, bucket-10, and 10 more")

	for _, o := range s.live() {
		if o.GetKind() == "Bucket" {
			p.patchStatus(t, o, isReady)
		}
	}
	s.expect(name)
	s.setSteps(ourStep("always-ready", fmt.Sprintf(input, ", "+rule)))
	p.await(t, s.xr, "Ready")
	s.expect("")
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
`, name, resources{name: configMap}.template("staging"))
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

func (p *plane) detectionBySchema(t *testing.T) {
	s := p.newStack(t, "schema", resources{
		"plain":     plain,
		"reporting": reporting,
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

func (p *plane) hintsAndSilence(t *testing.T) {
	settled := p.newStack(t, "settled", resources{"config": providerConfig, "map": configMap}, defaults).start(accepted)
	settled.expect("")

	stuck := p.newStack(t, "stuck", resources{"plain": plain}, defaults).start(accepted)
	stuck.expect("plain")
	minuteOld := stuck.live()["plain"].GetCreationTimestamp().Add(time.Minute)
	time.Sleep(time.Until(minuteOld))
	stuck.poke()

	// Events are written in order, so once the hint is there, all the earlier ones are.
	testkit.Eventually(t, func() error {
		const want = `Add to resources: {apiVersion: "example.org", kind: "Plain"}`
		if events := stuck.events(); len(events) == 0 || !strings.Contains(events[0].Message, want) {
			return fmt.Errorf("want the hint, got %v", events)
		}
		return nil
	})
	if first := stuck.events()[0].FirstTimestamp.Time; first.Before(minuteOld) {
		t.Errorf("the hint came %v early", minuteOld.Sub(first))
	}
	if events := settled.events(); len(events) > 0 {
		t.Errorf("a settled XR got events from us: %v", events)
	}

	for _, e := range p.ourEvents(t, client.MatchingFields{"type": corev1.EventTypeWarning}) {
		if name := e.InvolvedObject.Name; name != "bad-input" && name != "crash" {
			t.Errorf("%s got a Warning from us: %s", name, e.Message)
		}
	}
}
