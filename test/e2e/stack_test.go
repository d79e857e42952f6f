//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A stack is an XR with a Composition and a namespace of the same name.
type stack struct {
	*plane

	t               *testing.T
	name            string
	xr, composition *unstructured.Unstructured
	resources       resources
}

// resources maps a name to an object's fields besides metadata, in YAML's flow style.
type resources map[string]string

// template composes the resources, each under its own name and with one label.
func (r resources) template(namespace string) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r)) {
		fields := r[name]
		namespace := namespace
		if strings.Contains(fields, "EnvironmentConfig") || strings.Contains(fields, "CustomResourceDefinition") {
			namespace = `""`
		}
		fmt.Fprintf(&b, "---\n{ %s, metadata: {name: %s, namespace: %s, labels: {app: shop}, "+
			"annotations: {gotemplating.fn.crossplane.io/composition-resource-name: %[2]s}} }\n", fields, name, namespace)
	}
	return b.String()
}

// reportSeen shows in the XR's status what the pipeline has observed.
const reportSeen = `---
apiVersion: example.org/v1
kind: Stack
status:
  seen:
    none: ""
{{- range $name, $r := .observed.resources }}
    {{ $name }}: "{{ $r.resource.metadata.resourceVersion }}"
{{- end }}
`

func ourStep(name, fields string) testkit.Step {
	if fields != "" {
		fields = "{apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, " + fields + "}"
	}
	return testkit.NewStep(name, testkit.AlwaysReady, fields)
}

// newStack creates the namespace and a Composition that composes the resources
// and then runs the steps. The XR comes with start.
func (p *plane) newStack(t *testing.T, name string, r resources, steps ...testkit.Step) *stack {
	s := &stack{plane: p, t: t, name: name, resources: r}
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	s.composition = p.createComposition(t, name, "Stack", s.pipeline(steps)...)
	s.xr = object(fmt.Sprintf("{apiVersion: example.org/v1, kind: Stack, metadata: {name: %s}, spec: {crossplane: {compositionRef: {name: %[1]s}}}}", name))
	return s
}

// start creates the XR with the source that its ProviderConfig is to have.
func (s *stack) start(source string) *stack {
	testkit.Must(s.t, unstructured.SetNestedField(s.xr.Object, source, "spec", "source"))
	testkit.Must(s.t, s.Create(s.t.Context(), s.xr))
	s.t.Cleanup(func() { testkit.Must(s.t, s.Delete(context.WithoutCancel(s.t.Context()), s.xr)) })
	return s
}

func (s *stack) pipeline(steps []testkit.Step) []testkit.Step {
	return append([]testkit.Step{testkit.TemplateStep("compose", s.resources.template(s.name)+reportSeen)}, steps...)
}

func (p *plane) createComposition(t testing.TB, name, kind string, steps ...testkit.Step) *unstructured.Unstructured {
	return p.create(t, fmt.Sprintf("{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: %s}, "+
		"spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: %s}, mode: Pipeline, pipeline: %s}}", name, kind, toJSON(t, steps)))
}

func (p *plane) setPipeline(t testing.TB, composition *unstructured.Unstructured, steps ...testkit.Step) {
	testkit.Must(t, p.Patch(t.Context(), composition, mergePatch(t, "spec: {pipeline: "+toJSON(t, steps)+"}")))
}

func toJSON[T any](t testing.TB, v T) string {
	b, err := json.Marshal(v)
	testkit.Must(t, err)
	return string(b)
}

// setSteps replaces the steps after the first.
func (s *stack) setSteps(steps ...testkit.Step) {
	s.setPipeline(s.t, s.composition, s.pipeline(steps)...)
}

func (s *stack) setSpec(field, value string) {
	testkit.Must(s.t, s.Patch(s.t.Context(), s.xr, mergePatch(s.t, fmt.Sprintf("spec: {%s: %q}", field, value))))
}

// poke gives the XR a new generation, which Crossplane must reconcile.
func (s *stack) poke() {
	s.setSpec("poke", strconv.FormatInt(s.xr.GetGeneration(), 10))
}

func (s *stack) current() *unstructured.Unstructured {
	xr, err := s.refresh(s.t, s.xr)
	testkit.Must(s.t, err)
	return xr
}

// live returns the composed resources that exist, by name.
func (s *stack) live() map[string]*unstructured.Unstructured {
	refs, _, err := unstructured.NestedSlice(s.current().Object, "spec", "crossplane", "resourceRefs")
	testkit.Must(s.t, err)
	found := map[string]*unstructured.Unstructured{}
	for _, ref := range refs {
		fields, _ := ref.(map[string]any)
		o := &unstructured.Unstructured{Object: fields}
		o.SetName(fmt.Sprint(fields["name"]))
		o.SetNamespace(s.name)
		o, err := s.refresh(s.t, o)
		if testkit.Must(s.t, client.IgnoreNotFound(err)); err == nil {
			found[o.GetName()] = o
		}
	}
	return found
}

// expect waits until Crossplane has reconciled the resources as they are now,
// and only then checks that exactly these are unready.
func (s *stack) expect(unready string) {
	s.t.Helper()
	var xr *unstructured.Unstructured
	reconciled := func() error {
		xr = s.current()
		if c := testkit.Condition(xr, "Ready"); c.ObservedGeneration != xr.GetGeneration() {
			return fmt.Errorf("generation %d is not reconciled: %v", xr.GetGeneration(), xr.Object["status"])
		}
		seen, _, err := unstructured.NestedStringMap(xr.Object, "status", "seen")
		want := map[string]string{"none": ""}
		for name, o := range s.live() {
			want[name] = o.GetResourceVersion()
		}
		if !maps.Equal(seen, want) {
			return fmt.Errorf("the pipeline has seen %v, not %v", seen, want)
		}
		return err
	}
	// Crossplane writes what was seen before the conditions, so it takes a second round.
	testkit.Eventually(s.t, reconciled)
	s.poke()
	testkit.Eventually(s.t, reconciled)

	status, message := "True", ""
	if unready != "" {
		status, message = "False", "Unready resources: "+unready
	}
	if c := testkit.Condition(xr, "Ready"); c.Status != status || c.Message != message {
		s.t.Fatalf("got Ready=%s %q, want Ready=%s %q", c.Status, c.Message, status, message)
	}
}

// pinUIDs checks that n resources exist. The function it returns checks that
// they are still the same ones, and that none is being deleted.
func (s *stack) pinUIDs(n int) func() {
	s.t.Helper()
	uids := func() map[string]types.UID {
		all := map[string]types.UID{}
		for name, o := range s.live() {
			if o.GetDeletionTimestamp() == nil {
				all[name] = o.GetUID()
			}
		}
		return all
	}
	before := uids()
	if len(before) != n {
		s.t.Fatalf("want %d resources, got %v", n, before)
	}
	return func() {
		s.t.Helper()
		if diff := cmp.Diff(before, uids()); diff != "" {
			s.t.Fatalf("UIDs -before +after:\n%s", diff)
		}
	}
}

func (s *stack) events() []corev1.Event {
	return s.ourEvents(s.t, client.MatchingFields{"involvedObject.name": s.name})
}

// ourEvents returns the events that mention a step whose name starts with always-ready.
func (p *plane) ourEvents(t *testing.T, fields client.MatchingFields) []corev1.Event {
	var all corev1.EventList
	testkit.Must(t, p.List(t.Context(), &all, fields))
	return slices.DeleteFunc(all.Items, func(e corev1.Event) bool { return !strings.Contains(e.Message, `step "always-ready`) })
}
