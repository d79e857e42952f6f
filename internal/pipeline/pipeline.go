// Package pipeline reads the steps of a Composition. It knows what other functions
// compose and mark ready. It gives no advice, and has no I/O.
package pipeline

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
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
	{goTemplating, "gotemplating.fn.crossplane.io", "go-templating"},
	{kcl, "krm.kcl.dev", "function-kcl"},
	{passive, "environmentconfigs.fn.crossplane.io", "environment-configs"},
	{passive, "extra-resources.fn.crossplane.io", "extra-resources"},
	{passive, "function-status-transformer.fn.crossplane.io", "status-transformer"},
	{passive, "cel.fn.crossplane.io", "cel-filter"},
}

// identify takes a function's name, its package if that is known, and its input's group.
func identify(name, pkg, inputGroup string) Function {
	isCalled := func(part string) bool { return strings.Contains(name, part) || strings.Contains(pkg, part) }

	// Our step is ours even with another function's input, which is a mistake to report.
	if isCalled("always-ready") {
		return AlwaysReady
	}
	for _, known := range knownFunctions {
		if inputGroup == known.group {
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
		if identify(name, installed[name], "") == f {
			return name, true
		}
	}
	return "", false
}

// A Step is a step of a pipeline.
type Step struct {
	Name string

	// Policy is set if the step is ours and its input is valid, and InputErr if that is not.
	Policy   *readiness.Policy
	InputErr error

	Function      Function
	Source, Input *object.Object

	// version is that of the function's package, if its tag is known and is one.
	version *version.Version

	Effects
}

// A Pipeline is the steps of a Composition.
type Pipeline struct {
	// Composition is its name.
	Composition string

	// Legacy is true for a Composition whose mode is Resources. Its one step is then
	// spec.resources, and Ignored holds any pipeline that it has beside those.
	Legacy bool

	// IsPart is true for a patch to a Composition, which may hold only some of its steps.
	IsPart bool

	Kind           string
	Steps, Ignored []Step
	Checks         Checks
}

// CompositionKinds are the kinds that have a pipeline.
var CompositionKinds = []string{"Composition", "CompositionRevision"}

// IsComposition is true for a Composition or a CompositionRevision. It is also true if the
// type is mistyped and the rest is unmistakable, so that lint does not pass over it.
func IsComposition(o *object.Object) bool {
	gk := object.TypeOf(o).GroupKind()
	hasPipeline := object.Has(o, "spec", "pipeline")
	if slices.Contains(CompositionKinds, gk.Kind) {
		return gk.Group == "apiextensions.crossplane.io" || hasPipeline
	}
	return hasPipeline && object.Has(o, "spec", "compositeTypeRef")
}

// Read returns the pipeline of a Composition or CompositionRevision.
func Read(composition *object.Object, installed Installed) *Pipeline {
	spec := object.Struct(composition, "spec")
	p := &Pipeline{Composition: object.Name(composition), Kind: object.TypeOf(composition).Kind, IsPart: !object.Has(spec, "compositeTypeRef")}
	for v := range object.Items(spec, "pipeline") {
		p.Steps = append(p.Steps, readStep(v.Object(), installed, object.TypeOf(object.Struct(spec, "compositeTypeRef"))))
	}
	// Crossplane 1.x defaults to the mode Resources, and 2.x has no spec.resources.
	mode, hasResources := object.String(spec, "mode"), object.IsSet(object.Field(spec, "resources"))
	if mode == "Resources" || hasResources && (mode == "" || len(p.Steps) == 0) {
		// Its resources have the same fields as the input of patch-and-transform.
		p.Legacy, p.Ignored = true, p.Steps
		p.Steps = []Step{{Name: legacyStep, Function: PatchAndTransform, Input: spec, Effects: patchAndTransformEffects(spec)}}
	}
	p.Checks = checksIn(slices.Values(p.Steps))
	return p
}

// Assumed returns the pipeline that we assume where we see only our own input: function-auto-ready, and then our step.
func Assumed(policy *readiness.Policy) *Pipeline {
	return &Pipeline{Steps: []Step{{Function: AutoReady}, {Function: AlwaysReady, Input: policy.Source, Policy: policy}}}
}

func identifyStep(source *object.Object, installed Installed) Step {
	s := Step{Name: object.String(source, "step"), Source: source, Input: object.Struct(source, "input")}
	pkg := installed[s.FunctionName()]
	s.Function, s.version = identify(s.FunctionName(), pkg, object.TypeOf(s.Input).GroupKind().Group), versionOf(pkg)
	return s
}

func readStep(source *object.Object, installed Installed, xr object.Type) Step {
	s := identifyStep(source, installed)
	s.Effects = effectsOf(s.Function, s.Input, xr)
	if s.Function != AlwaysReady {
		return s
	}
	if s.Input == nil && object.IsSet(object.Field(source, "input")) {
		s.InputErr = errors.New("input must be an object")
		return s
	}
	s.Policy, s.InputErr = readiness.Parse(s.Input)
	return s
}

// legacyStep is our name for the one step of a Composition whose mode is Resources.
const legacyStep = "spec.resources"

// Place names the step in a message.
func (s Step) Place() string {
	if s.Source == nil && s.Name == legacyStep {
		return legacyStep
	}
	return "step " + text.Quote(s.Name)
}

// FunctionName returns the name of the Function that the step runs.
func (s Step) FunctionName() string {
	return object.String(s.Source, "functionRef", "name")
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

// HasOurStep is true if the Composition has our step, even in a pipeline that does not run.
func (p *Pipeline) HasOurStep() bool {
	return slices.ContainsFunc(slices.Concat(p.Steps, p.Ignored), func(s Step) bool { return s.Function == AlwaysReady })
}

// OurSteps returns the steps that run our function.
func (p *Pipeline) OurSteps() []Step {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(s Step) bool { return s.Function != AlwaysReady })
}

// First returns the index of the first step that runs a function, or -1.
func (p *Pipeline) First(f Function) int {
	return slices.IndexFunc(p.Steps, func(s Step) bool { return s.Function == f })
}

// Last returns the index of the last step that passes a test, or -1.
func (p *Pipeline) Last(test func(Step) bool) int {
	for i, s := range slices.Backward(p.Steps) {
		if test(s) {
			return i
		}
	}
	return -1
}

// LastRunning returns the index of the last step that runs a function, or -1.
func (p *Pipeline) LastRunning(f Function) int {
	return p.Last(func(s Step) bool { return s.Function == f })
}

// Sequencer returns the index of the first step that delays the creation of resources, or -1.
func (p *Pipeline) Sequencer() int {
	return slices.IndexFunc(p.Steps, func(s Step) bool { return s.DelaysCreation })
}

// SequencerStep returns the name of that step, or "".
func (p *Pipeline) SequencerStep() string {
	if i := p.Sequencer(); i >= 0 {
		return p.Steps[i].Name
	}
	return ""
}

// HasInvalidInput is true if one of our steps fails the pipeline.
func (p *Pipeline) HasInvalidInput() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.InputErr != nil })
}
