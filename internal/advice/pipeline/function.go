package pipeline

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Function is one that we know something about.
type Function int

// The values of Function.
const (
	unknownFunction Function = iota
	AlwaysReady
	AutoReady
	sequencer
	PatchAndTransform
	goTemplating
	kcl
	passive // It neither composes resources nor marks any.
)

// A function is known by the API group of its input, or by part of its name.
var knownFunctions = []struct {
	function    Function
	group, name string
}{
	{AlwaysReady, v1beta1.Group, "always-ready"},
	{AutoReady, "autoready.fn.crossplane.io", "auto-ready"},
	{sequencer, "sequencer.fn.crossplane.io", "sequencer"},
	{PatchAndTransform, "pt.fn.crossplane.io", "patch-and-transform"},
	{PatchAndTransform, "conditional-pt.fn.crossplane.io", "conditional-pt"},
	{goTemplating, "gotemplating.fn.crossplane.io", "go-templating"},
	{kcl, "krm.kcl.dev", "function-kcl"},
	{passive, "environmentconfigs.fn.crossplane.io", "environment-configs"},
	{passive, "extra-resources.fn.crossplane.io", "extra-resources"},
	{passive, "function-status-transformer.fn.crossplane.io", "status-transformer"},
	{passive, "cel.fn.crossplane.io", "cel-filter"},
}

// identify takes a function's name, and its package and its input if those are known.
func identify(name, pkg string, input *object.Object) Function {
	isCalled := func(part string) bool { return strings.Contains(name, part) || strings.Contains(pkg, part) }
	inputType := object.TypeOf(input).GroupKind()

	// A step with the checks of patch-and-transform runs that function, even under a name that holds ours.
	isSurelyOurs := strings.HasSuffix(name, "function-always-ready") || strings.Contains(pkg, "always-ready") ||
		inputType.Group == v1beta1.Group || inputType.Kind == v1beta1.Kind && isCalled("always-ready")
	if strings.Contains(pkg, "patch-and-transform") || hasPatchAndTransformsShape(input) && !isSurelyOurs {
		return PatchAndTransform
	}
	// Our step is ours even with another function's input, which is a mistake to report.
	if isCalled("always-ready") {
		return AlwaysReady
	}
	for _, known := range knownFunctions {
		if inputType.Group == known.group {
			return known.function
		}
	}
	for _, known := range knownFunctions {
		if isCalled(known.name) {
			return known.function
		}
	}
	return unknownFunction
}

// Installed maps the name of each Function in a cluster to its package. It is nil
// where the cluster is not known.
type Installed map[string]string

// NameOf returns the name that a function is installed under, if it is.
func (installed Installed) NameOf(f Function) (string, bool) {
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		if identify(name, installed[name], nil) == f {
			return name, true
		}
	}
	return "", false
}

// versionOf reads the tag of a package such as name:v1.2.3 or name:v1.2.3@sha256:abc.
func versionOf(pkg string) *version.Version {
	pkg, _, _ = strings.Cut(pkg, "@")
	_, tag, _ := strings.Cut(pkg, ":")
	v, err := version.ParseSemantic(tag)
	// Builds from a branch are tagged v0.0.0, whatever they hold.
	if err != nil || v.Major()+v.Minor() == 0 {
		return nil
	}
	return v
}
