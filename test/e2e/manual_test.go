//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// createFromTheManual creates a Composition that has a function-auto-ready step.
func (u *onCall) createFromTheManual(t *testing.T, manifest string) testkit.Composition {
	composition := *testkit.Decode[testkit.Composition](t, strings.NewReader(manifest))[0]
	if os.Getenv("FUNCTIONS_DIR") == "" {
		t.Logf("Without FUNCTIONS_DIR the %s step is left out. It marks none of these resources.", testkit.AutoReady)
		composition.Spec.Pipeline = slices.DeleteFunc(composition.Spec.Pipeline, func(s testkit.Step) bool { return s.FunctionRef.Name == testkit.AutoReady })
	}
	u.create(t, toJSON(t, composition))
	return composition
}

// readme applies the README's Composition, and holds its output of why to the real one.
func (u *onCall) readme(t *testing.T) {
	u.createStandIn(t, "helm.m.crossplane.io/v1beta1", "ProviderConfig", "Namespaced")
	u.createStandIn(t, "example.org/v1", "FeatureFlag", "Namespaced")
	u.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: web}}")
	composition := u.createFromTheManual(t, testkit.CodeBlocks(t, "../../README.md", "yaml")[2])
	xr := u.create(t, "{apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: web}, spec: {crossplane: {compositionRef: {name: app}}}}")

	before := u.expectSample(t, testkit.Sample(t, "../../README.md", "function-always-ready why"))
	preview := u.previewer(t, "app.example.org shop -n web")
	if got := preview(u.afterPasting(t, before)); got != "True" {
		t.Errorf("with the XR stuck, the preview of the fixed Composition has Ready=%s", got)
	}
	u.paste(t, before)
	u.expect(t, xr, "app/shop -n web", answer{ready: "True", rows: []string{"shop Ready", "App/shop flag Ready", "App/shop provider-config Ready"}})
	if got := preview(composition); got != "False" {
		t.Errorf("with the XR Ready, the preview of the old Composition has Ready=%s", got)
	}
}

var age = regexp.MustCompile(`\w+ ago`)

// expectSample waits until the command of a console block prints the rest of that block, ages aside.
func (u *onCall) expectSample(t *testing.T, sample string) string {
	command, want := testkit.SplitSample(sample)
	testkit.Eventually(t, func() error {
		// A new XR can get a Warning by being reconciled before its Composition is.
		testkit.Must(t, u.DeleteAllOf(t.Context(), &corev1.Event{}, client.InNamespace("web"), client.MatchingFields{"type": corev1.EventTypeWarning}))
		got := u.why(t, strings.TrimPrefix(command, "function-always-ready why"))
		if diff := cmp.Diff(age.ReplaceAllString(want, ""), age.ReplaceAllString(got.Stdout, "")); diff != "" {
			return fmt.Errorf("-README +real:\n%s\n%s%s", diff, got.Stdout, got.Stderr)
		}
		return nil
	})
	return want
}

func (u *onCall) claimExample(t *testing.T) {
	const dir = "../../example/claim/"
	u.createStandIn(t, "helm.crossplane.io/v1beta1", "ProviderConfig", "Cluster")
	u.await(t, u.create(t, testkit.ReadFile(t, dir+"definition.yaml")), "Offered")
	composition := u.createFromTheManual(t, testkit.ReadFile(t, dir+"composition.yaml"))
	claim := object(testkit.ReadFile(t, dir+"claim.yaml"))
	testkit.Eventually(t, func() error { return u.Create(t.Context(), claim) })
	u.expect(t, claim, "tenant/shop", answer{
		ready: "True", rows: []string{"shop Ready", "Tenant/shop shop-* Ready", "XTenant/shop-* environment Ready", "XTenant/shop-* provider-config Ready"},
	})

	claim, err := u.refresh(t, claim)
	testkit.Must(t, err)
	xrName, _, _ := unstructured.NestedString(claim.Object, "spec", "resourceRef", "name")
	if got := u.previewer(t, "xtenant "+xrName)(composition); got != "True" {
		t.Errorf("the preview of an unchanged Composition has Ready=%s", got)
	}
}

func (u *onCall) previewClusterScoped(t *testing.T) {
	s := u.newStack(t, "preview", resources{"map": configMap, "environment": "apiVersion: apiextensions.crossplane.io/v1beta1, kind: EnvironmentConfig"}, defaults).start(accepted)
	s.expect("")
	composition := *testkit.Decode[testkit.Composition](t, strings.NewReader(toJSON(t, s.composition)))[0]
	preview := u.previewer(t, "stack preview")
	if got := preview(composition); got != "True" {
		t.Errorf("the preview of an unchanged Composition has Ready=%s", got)
	}
	composition.Spec.Pipeline = s.pipeline(nil)
	if got := preview(composition); got != "False" {
		t.Errorf("the preview without our step has Ready=%s", got)
	}
	composition.Spec.Pipeline = []testkit.Step{testkit.TemplateStep("compose", resources{"map": configMap}.template("preview")), defaults}
	if got := preview(composition); got != "True environment" {
		t.Errorf("the preview of a Composition that drops a resource gives %q", got)
	}
}

// previewer returns a function that runs the manual's recipe for previewing a Composition on an XR,
// given as to kubectl get. It returns the status of the rendered XR's Ready condition, and then any resources that would be deleted.
func (p *plane) previewer(t *testing.T, xr string) func(composition testkit.Composition) string {
	commands := map[string]*exec.Cmd{
		testkit.AlwaysReady:  exec.Command(testkit.Tool(t, testkit.AlwaysReady), "--metrics-address="),
		testkit.GoTemplating: exec.Command(testkit.Tool(t, testkit.GoTemplating)),
	}
	if dir := os.Getenv("FUNCTIONS_DIR"); dir != "" {
		commands[testkit.AutoReady] = exec.Command(filepath.Join(dir, testkit.AutoReady))
		commands[testkit.PatchAndTransform] = exec.Command(filepath.Join(dir, testkit.PatchAndTransform))
	}
	functions := ""
	for name, cmd := range commands {
		address := testkit.ServeInsecure(t, cmd)
		functions += fmt.Sprintf("---\napiVersion: pkg.crossplane.io/v1\nkind: Function\nspec: {package: example.org/unused:v0}\nmetadata: {name: %s, annotations: "+
			"{render.crossplane.io/runtime: Development, render.crossplane.io/runtime-development-target: %q}}\n", name, address)
	}

	// The recipe's render gets one more flag, so that it needs no Docker.
	blocks := testkit.CodeBlocks(t, "../../docs/migrating.md", "sh")
	recipe := strings.TrimSpace(blocks[0]) + " --crossplane-binary " + testkit.Tool(t, "crossplane-core") + "\n" + blocks[1]
	recipe = strings.Replace(recipe, "app.example.org shop -n web", xr, 1)
	return func(composition testkit.Composition) string {
		cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", recipe)
		cmd.Dir = t.TempDir()
		cmd.Env = append(os.Environ(), "KUBECONFIG="+p.kubeconfig, "HOME="+cmd.Dir, "PATH="+os.Getenv("BIN")+":"+os.Getenv("KUBEBUILDER_ASSETS")+":"+os.Getenv("PATH"))
		testkit.Must(t, os.WriteFile(filepath.Join(cmd.Dir, "functions.yaml"), []byte(functions), 0o600))
		testkit.Must(t, os.WriteFile(filepath.Join(cmd.Dir, "composition.yaml"), []byte(toJSON(t, composition)), 0o600))
		deleted := testkit.Run(t, cmd)
		rendered := testkit.Example{Dir: cmd.Dir}.Objects(t, "rendered.yaml")
		return strings.TrimSpace(testkit.Condition(rendered[0], "Ready").Status + " " + deleted)
	}
}
