//go:build render

// Package render runs the examples through Crossplane's own reconciler, with
// real functions over gRPC. Run it with make render, which renders one
// example unless FUNCTIONS_DIR is set.
package render

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestExamples(t *testing.T) {
	running := startFunctions(t)
	for _, e := range testkit.Examples(t, "../../example") {
		compositions := e.Compositions(t)
		for _, file := range slices.Sorted(maps.Keys(compositions)) {
			t.Run(filepath.Base(e.Dir)+"/"+file, func(t *testing.T) {
				running.need(t, functionsOf(compositions[file].Spec.Pipeline)...)
				for _, r := range e.Renders {
					t.Run(r.Name, func(t *testing.T) {
						got := running.render(t, e, compositions[file], e.Objects(t, "functions.yaml"), r)
						t.Logf("XR Ready=%s, unready %q, withheld %q", got.ready, got.unready, got.withheld)
						if (got.ready == "True") != (len(r.Unready) == 0) || !slices.Equal(got.unready, r.Unready) || !slices.Equal(got.withheld, r.Withheld) {
							t.Errorf("want unready %q, withheld %q", r.Unready, r.Withheld)
						}
					})
				}
			})
		}
	}
}

// The unit tests replay what expected.yaml says that auto-ready marks. This
// holds that record to the real function, whichever function composes the example.
func TestRecordedAutoReadyVerdicts(t *testing.T) {
	steps := []testkit.Step{
		testkit.TemplateStep("desire-what-is-observed", `{{ range $name, $r := .observed.resources }}
---
apiVersion: {{ $r.resource.apiVersion }}
kind: {{ $r.resource.kind }}
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: {{ $name }}}}
{{ end }}`),
		testkit.NewStep("auto-ready", autoReady, ""),
	}
	running := startFunctions(t)
	running.need(t, autoReady)
	fns := testkit.Example{Dir: "../../example/selectors"}.Objects(t, "functions.yaml")
	for _, e := range testkit.Examples(t, "../../example") {
		t.Run(filepath.Base(e.Dir), func(t *testing.T) {
			c := e.Compositions(t)["composition.yaml"]
			c.Spec.Pipeline = steps
			if got := running.render(t, e, c, fns, testkit.Render{}); !slices.Equal(got.marked, e.AutoReady) {
				t.Errorf("auto-ready marks %q, but expected.yaml has %q", got.marked, e.AutoReady)
			}
		})
	}
}

// An outcome sorts an example's resources by what became of them.
type outcome struct {
	ready, message            string
	marked, unready, withheld []string
}

// The XR's message names only three resources, but each gets a result.
var notReady = regexp.MustCompile(`^Composed resource "(.+)" is not yet ready$`)

func (running functions) render(t *testing.T, e testkit.Example, c testkit.Composition, fns []*unstructured.Unstructured, r testkit.Render) outcome {
	c.Spec.Pipeline = slices.DeleteFunc(slices.Clone(c.Spec.Pipeline), func(s testkit.Step) bool {
		return r.WithoutStep && s.FunctionRef.Name == testkit.AlwaysReady
	})
	var names []string
	var observed []*unstructured.Unstructured
	for _, o := range e.Objects(t, "observed.yaml") {
		name := testkit.ResourceName(o)
		names = append(names, name)
		if slices.Contains(r.New, name) {
			delete(o.Object, "status")
		}
		if !slices.Contains(r.Missing, name) {
			observed = append(observed, o)
		}
	}

	args := []string{
		"composition", "render", e.Path("xr.yaml"), write(t, c), write(t, running.manifests(fns)...),
		"--crossplane-binary", testkit.Tool(t, "crossplane-core"), "--include-function-results", "--observed-resources", write(t, observed...),
	}
	if _, err := os.Stat(e.Path("schemas")); err == nil {
		args = append(args, "--required-schemas", e.Path("schemas"))
	}
	docs := testkit.Decode[unstructured.Unstructured](t, strings.NewReader(testkit.Run(t, exec.Command(testkit.Tool(t, "crossplane"), args...))))

	ready := testkit.Condition(docs[0], "Ready")
	got := outcome{ready: ready.Status, message: ready.Message}
	var composed []string
	for _, d := range docs[1:] {
		message, _, _ := unstructured.NestedString(d.Object, "message")
		if m := notReady.FindStringSubmatch(message); m != nil {
			got.unready = append(got.unready, m[1])
		}
		composed = append(composed, testkit.ResourceName(d))
	}
	slices.Sort(got.unready)
	for _, name := range slices.Sorted(slices.Values(names)) {
		switch {
		case !slices.Contains(composed, name):
			got.withheld = append(got.withheld, name)
		case !slices.Contains(got.unready, name):
			got.marked = append(got.marked, name)
		}
	}
	return got
}

// manifests returns the Functions that are running, pointed at their processes.
func (running functions) manifests(all []*unstructured.Unstructured) []*unstructured.Unstructured {
	all = slices.DeleteFunc(all, func(f *unstructured.Unstructured) bool { return running[f.GetName()] == "" })
	for _, f := range all {
		f.SetAnnotations(map[string]string{
			"render.crossplane.io/runtime":                    "Development",
			"render.crossplane.io/runtime-development-target": running[f.GetName()],
		})
	}
	return all
}

// write saves documents to a new file, and returns its path.
func write[T any](t *testing.T, docs ...T) string {
	var stream []byte
	for _, d := range docs {
		b, err := yaml.Marshal(d)
		testkit.Must(t, err)
		stream = append(append(stream, "---\n"...), b...)
	}
	return testkit.WriteFile(t, string(stream))
}
