package testkit

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"
)

// An Example is a folder under example/ and its expected.yaml. All names are
// composition resource names, in alphabetical order.
type Example struct {
	Dir string `json:"-"`

	// AutoReady are the observed resources that function-auto-ready marks.
	AutoReady []string `json:"autoReady"`

	// Marked are those that our step marks after it.
	Marked []string `json:"marked"`

	// Renders hold for each of the folder's Compositions.
	Renders []Render `json:"renders"`
}

// A Render is one run of an example, and its outcome.
type Render struct {
	Name string `json:"name"`

	// WithoutStep takes our step out of the pipeline.
	WithoutStep bool `json:"withoutStep"`

	// Missing resources are not observed, and New ones have no status yet.
	Missing []string `json:"missing"`
	New     []string `json:"new"`

	// Unready resources keep the XR from being Ready, and Withheld ones are not composed.
	Unready  []string `json:"unready"`
	Withheld []string `json:"withheld"`
}

// Examples reads every folder in dir.
func Examples(t testing.TB, dir string) []Example {
	t.Helper()
	var all []Example
	for _, xr := range Glob(t, filepath.Join(dir, "*", "xr.yaml")) {
		e := Example{Dir: filepath.Dir(xr)}
		Must(t, yaml.UnmarshalStrict([]byte(ReadFile(t, e.Path("expected.yaml"))), &e))
		all = append(all, e)
	}
	return all
}

// Glob returns the files that match a pattern, and fails if there is none.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatalf("no file matches %s (error: %v)", pattern, err)
	}
	return files
}

// Path returns the path of one of the example's files.
func (e Example) Path(file string) string {
	return filepath.Join(e.Dir, file)
}

// Compositions returns the example's Compositions by file name.
func (e Example) Compositions(t testing.TB) map[string]Composition {
	t.Helper()
	all := map[string]Composition{}
	for _, path := range Glob(t, e.Path("composition*.yaml")) {
		all[filepath.Base(path)] = *Decode[Composition](t, strings.NewReader(ReadFile(t, path)))[0]
	}
	return all
}

// Objects returns the objects in one of the example's files.
func (e Example) Objects(t testing.TB, file string) []*unstructured.Unstructured {
	t.Helper()
	return Decode[unstructured.Unstructured](t, strings.NewReader(ReadFile(t, e.Path(file))))
}

// ResourceName returns an object's composition resource name.
func ResourceName(o *unstructured.Unstructured) string {
	return o.GetAnnotations()["crossplane.io/composition-resource-name"]
}

// A Composition has the fields that the examples use.
type Composition struct {
	runtime.TypeMeta `json:",inline"`

	Metadata Named `json:"metadata"`
	Spec     struct {
		CompositeTypeRef runtime.TypeMeta `json:"compositeTypeRef"`
		Mode             string           `json:"mode"`
		Pipeline         []Step           `json:"pipeline"`
	} `json:"spec"`
}

// Named is a reference by name.
type Named struct {
	Name string `json:"name"`
}

// A Step is a step of a pipeline.
type Step struct {
	Step        string                `json:"step"`
	FunctionRef Named                 `json:"functionRef"`
	Input       *runtime.RawExtension `json:"input,omitempty"`
}

// The names of the functions that more than one suite runs.
const (
	AlwaysReady       = "function-always-ready"
	AutoReady         = "function-auto-ready"
	GoTemplating      = "function-go-templating"
	Sequencer         = "function-sequencer"
	PatchAndTransform = "function-patch-and-transform"
)

// NewStep returns a step with an input given as YAML, or none if that is empty.
func NewStep(name, function, input string) Step {
	s := Step{Step: name, FunctionRef: Named{function}}
	if input != "" {
		raw, err := Struct(input).MarshalJSON()
		if err != nil {
			panic(err)
		}
		s.Input = &runtime.RawExtension{Raw: raw}
	}
	return s
}

// TemplateStep returns a function-go-templating step.
func TemplateStep(name, template string) Step {
	return NewStep(name, GoTemplating, "apiVersion: gotemplating.fn.crossplane.io/v1beta1\nkind: GoTemplate\nsource: Inline\n"+
		"inline: {template: "+strconv.Quote(template)+"}")
}
