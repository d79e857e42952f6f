//go:build render

package render

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// A thing is a resource that a world can compose.
type thing struct {
	typeFields, spec, healthy string

	// failures are other states of it. None is only the opposite of what some advice waits for.
	failures []string
}

var (
	has = testkit.Conditions

	things = map[string]thing{
		"config": {"apiVersion: helm.m.crossplane.io/v1beta1, kind: ProviderConfig", "{}", "status: {users: 1}", []string{has("Healthy=False")}},
		"role":   {"apiVersion: rbac.authorization.k8s.io/v1, kind: Role", "{}", "rules: []", nil},
		"folder": {"apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding", "{}", "subjects: []", nil},
		"flag":   {"apiVersion: example.org/v1, kind: Flag", "{}", "status: {}", []string{has("Degraded=True")}},
		"token":  {"apiVersion: v1, kind: Secret", "{}", "data: {token: YQ==}", []string{"data: {other: YQ==}"}},
		"db":     {"apiVersion: example.org/v1, kind: Database", "{}", "status: {token: a}", []string{"status: {phase: Failed}"}},
		"bucket": {"apiVersion: s3.example.org/v1, kind: Bucket", "{forProvider: {}}", has("Ready=True"), []string{has("Synced=False")}},
		"web":    {"apiVersion: apps/v1, kind: Deployment", "{replicas: 1}", availableDeployment, []string{has("Progressing=False")}},
		"bus": {"apiVersion: example.org/v1, kind: Bus", "{}", has("Configured=True", "Deployed=True", "Paused=False"),
			[]string{has("Configured=True"), has("Configured=True", "Deployed=True", "Ready=False")}},
		"provider": {providerType, "{}", has("Installed=True", "Healthy=True"), []string{has("Installed=True"), has("Healthy=True")}},
		"verified": {providerType, "{}", has("Installed=True", "Healthy=True", "Verified=True"), []string{has("Installed=True", "Healthy=True")}},
	}
)

const (
	providerType        = "apiVersion: pkg.crossplane.io/v1, kind: Provider"
	availableDeployment = `status: {updatedReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}]}`
)

// document writes a thing in a template. It takes more lines of annotations.
func document(name, annotations string) string {
	return steps.Document(name, things[name].typeFields, annotations) + "spec: " + things[name].spec + "\n"
}

// template composes things with no ready annotation.
func template(step string, names ...string) testkit.Step {
	text := ""
	for _, name := range names {
		text += document(name, "")
	}
	return testkit.TemplateStep(step, text)
}

// gate composes "folder" only while an earlier step marks a thing, so Crossplane deletes it if the gate shuts.
func gate(reads string) testkit.Step {
	return testkit.TemplateStep("gate",
		`{{ if eq (dig "resources" "`+reads+`" "ready" "" .desired | toString) "READY_TRUE" }}`+"\n"+document("folder", "")+"{{ end }}")
}

// entry is a thing in patch-and-transform's input.
func entry(name, fields string) string {
	return "{name: " + name + ", base: {" + things[name].typeFields + ", spec: " + things[name].spec + "}, " + fields + "}"
}

func transform(step string, entries ...string) testkit.Step {
	return testkit.NewStep(step, patchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: ["+strings.Join(entries, ", ")+"]}")
}

// A world is one XR, which Crossplane's reconciler renders again and again. What it renders comes to exist.
type world struct {
	running functions
	steps   []testkit.Step

	// exists holds the things that have been created, and states those that are not healthy.
	exists []string
	states map[string]string

	last outcome
}

// settle renders until nothing more is created. It fails the test if anything is deleted.
func (w *world) settle(t *testing.T) {
	t.Helper()
	e := testkit.Example{Dir: t.TempDir()}
	all := w.manifests(slices.Collect(maps.Keys(things)))
	testkit.Must(t, os.WriteFile(e.Path("observed.yaml"), []byte(all), 0o600))
	testkit.Must(t, os.WriteFile(e.Path("xr.yaml"), []byte(testkit.ReadFile(t, "testdata/findings/xr.yaml")), 0o600))
	c, fns := withSteps(t, w.steps...)
	for {
		absent := slices.DeleteFunc(slices.Collect(maps.Keys(things)), func(name string) bool { return slices.Contains(w.exists, name) })
		w.last = w.running.render(t, e, c, fns, testkit.Render{Missing: absent})
		rendered := slices.Sorted(slices.Values(slices.Concat(w.last.marked, w.last.unready)))
		if slices.ContainsFunc(w.exists, func(name string) bool { return !slices.Contains(rendered, name) }) {
			t.Fatalf("%q existed, and only %q are rendered", w.exists, rendered)
		}
		if len(rendered) == len(w.exists) {
			return
		}
		w.exists = rendered
	}
}

func (w *world) isReady() bool {
	return w.last.ready == "True"
}

func (w *world) manifests(names []string) string {
	var b strings.Builder
	for _, name := range names {
		state, isUnhealthy := w.states[name]
		if !isUnhealthy {
			state = things[name].healthy
		}
		fmt.Fprintf(&b, "---\n{%s, metadata: {name: %s, namespace: shop, annotations: {crossplane.io/composition-resource-name: %[2]s}}, spec: %s, %s}\n",
			things[name].typeFields, name, things[name].spec, state)
	}
	return b.String()
}

// run runs a command on the world, as a user would.
func (w *world) run(t *testing.T, command string, flags ...string) testkit.Outcome {
	c, _ := withSteps(t, w.steps...)
	args := []string{command}
	switch command {
	case "why":
		objects := testkit.Decode[unstructured.Unstructured](t, strings.NewReader(w.manifests(w.exists)))
		args = append(args, "app/shop", "-n", "shop", "--kubeconfig", clusterWith(t, c, objects, w.last.message).Kubeconfig)
	case "explain":
		args = append(args, "--input", write(t, c), testkit.WriteFile(t, w.manifests(w.exists)))
	case "lint":
		args = append(args, write(t, c))
	}
	return testkit.Finish(t, exec.Command(testkit.Tool(t, testkit.AlwaysReady), append(args, flags...)...))
}

// clusterWith serves the unready XR App/shop. Of the kinds in example.org, Flag and Login have no status, and Database has no conditions.
func clusterWith(t *testing.T, c testkit.Composition, objects []*unstructured.Unstructured, message string) *testkit.APIServer {
	spec, err := json.Marshal(c.Spec)
	testkit.Must(t, err)
	var refs, crds string
	for _, o := range objects {
		refs += fmt.Sprintf("{apiVersion: %s, kind: %s, name: %s}, ", o.GetAPIVersion(), o.GetKind(), o.GetName())
	}
	for kind, field := range map[string]string{"Flag": "spec", "Login": "spec", "Database": "status"} {
		crds += fmt.Sprintf("---\n{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %ss.example.org}, spec: "+
			"{group: example.org, names: {kind: %s}, versions: [{name: v1, schema: {openAPIV3Schema: {properties: {%s: {properties: {a: {}}}}}}}]}}\n",
			strings.ToLower(kind), kind, field)
	}
	return testkit.NewAPIServer(t, testkit.ReadFile(t, write(t, objects...))+crds+`---
{apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: shop, uid: shop},
  spec: {crossplane: {compositionRef: {name: app}, compositionRevisionRef: {name: app-1}, resourceRefs: [`+refs+`]}},
  status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "False", message: `+strconv.Quote(message)+`}]}}
---
{apiVersion: apiextensions.crossplane.io/v1, kind: CompositionRevision, metadata: {name: app-1, labels: {crossplane.io/composition-name: app}},
  spec: {revision: 1, `+string(spec[1:])+"}")
}
