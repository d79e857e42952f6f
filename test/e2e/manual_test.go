//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// readme applies the README's Composition, and holds its output of why to the real one.
func (u *onCall) readme(t *testing.T) {
	u.createStandIn(t, "helm.m.crossplane.io/v1beta1", "ProviderConfig")
	u.createStandIn(t, "example.org/v1", "FeatureFlag")
	u.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: web}}")

	composition := *testkit.Decode[testkit.Composition](t, strings.NewReader(testkit.CodeBlocks(t, "../../README.md", "yaml")[0]))[0]
	if dir := os.Getenv("FUNCTIONS_DIR"); dir != "" {
		u.startFunctionAt(t, filepath.Join(dir, testkit.AutoReady))
	} else {
		t.Logf("Without FUNCTIONS_DIR the %s step is left out. It marks none of these resources.", testkit.AutoReady)
		composition.Spec.Pipeline = slices.DeleteFunc(composition.Spec.Pipeline, func(s testkit.Step) bool { return s.FunctionRef.Name == testkit.AutoReady })
	}
	u.create(t, toJSON(t, composition))
	u.create(t, "{apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: web}, spec: {crossplane: {compositionRef: {name: app}}}}")

	samples := testkit.CodeBlocks(t, "../../README.md", "console")
	before := u.expectSample(t, samples[0])
	preview := u.previewer(t)
	if got := preview(u.afterPasting(t, before)); got != "True" {
		t.Errorf("with the XR stuck, the preview of the fixed Composition has Ready=%s", got)
	}
	u.paste(t, before)
	u.expectSample(t, samples[1])
	if got := preview(composition); got != "False" {
		t.Errorf("with the XR Ready, the preview of the old Composition has Ready=%s", got)
	}
}

// expectSample waits until the command of a console block prints the rest of that block.
func (u *onCall) expectSample(t *testing.T, sample string) string {
	command, want := testkit.SplitSample(sample)
	testkit.Eventually(t, func() error {
		got := u.why(t, strings.TrimPrefix(command, "function-always-ready why"))
		if diff := cmp.Diff(want, got.Stdout); diff != "" {
			return fmt.Errorf("-README +real:\n%s\n%s%s", diff, got.Stdout, got.Stderr)
		}
		return nil
	})
	return want
}

// previewer returns a function that runs the manual's recipe for previewing a Composition,
// and returns the status of the rendered XR's Ready condition.
func (u *onCall) previewer(t *testing.T) func(composition testkit.Composition) string {
	commands := map[string]*exec.Cmd{
		testkit.AlwaysReady:  exec.Command(testkit.Tool(t, testkit.AlwaysReady), "--metrics-address="),
		testkit.GoTemplating: exec.Command(testkit.Tool(t, testkit.GoTemplating)),
	}
	if dir := os.Getenv("FUNCTIONS_DIR"); dir != "" {
		commands[testkit.AutoReady] = exec.Command(filepath.Join(dir, testkit.AutoReady))
	}
	functions := ""
	for name, cmd := range commands {
		address := testkit.ServeInsecure(t, cmd)
		functions += fmt.Sprintf("---\napiVersion: pkg.crossplane.io/v1\nkind: Function\nspec: {package: example.org/unused:v0}\nmetadata: {name: %s, annotations: "+
			"{render.crossplane.io/runtime: Development, render.crossplane.io/runtime-development-target: %q}}\n", name, address)
	}

	// The recipe's last command gets one more flag, so that it needs no Docker.
	recipe := strings.TrimSpace(testkit.CodeBlocks(t, "../../docs/migrating.md", "sh")[0]) + " --crossplane-binary " + testkit.Tool(t, "crossplane-core")
	return func(composition testkit.Composition) string {
		cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", recipe)
		cmd.Dir = t.TempDir()
		cmd.Env = append(os.Environ(), "KUBECONFIG="+u.kubeconfig, "HOME="+cmd.Dir, "PATH="+os.Getenv("BIN")+":"+os.Getenv("KUBEBUILDER_ASSETS")+":"+os.Getenv("PATH"))
		testkit.Must(t, os.WriteFile(filepath.Join(cmd.Dir, "functions.yaml"), []byte(functions), 0o600))
		testkit.Must(t, os.WriteFile(filepath.Join(cmd.Dir, "composition.yaml"), []byte(toJSON(t, composition)), 0o600))
		rendered := testkit.Decode[unstructured.Unstructured](t, strings.NewReader(testkit.Run(t, cmd)))
		return testkit.Condition(rendered[0], "Ready").Status
	}
}
