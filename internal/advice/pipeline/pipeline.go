// Package pipeline reads the steps of a Composition. It knows what other functions
// compose and mark ready. It gives no advice, and has no I/O.
package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Pipeline is the steps of a Composition.
type Pipeline struct {
	// Composition is its name.
	Composition string

	// Legacy is true for a Composition whose mode is Resources. Its one step is then
	// spec.resources, and Ignored holds any pipeline that it has beside those.
	Legacy bool

	// IsPart is true for a patch to a Composition, which may hold only some of its steps.
	IsPart bool

	// XR is the type that it composes resources for.
	XR object.Type

	Kind           string
	Steps, Ignored []Step
	Checks         checks.ByName

	// Runs names the steps that run each function. It is empty for an assumed pipeline.
	Runs map[Function][]string

	// oursStartsAt is the index of the first run of our step among the Composition's own steps, or -1.
	oursStartsAt int

	// live holds what WithLive was given, each with a step that may have composed it.
	live []Composed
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
	p := &Pipeline{
		Composition: object.Name(composition),
		Kind:        object.TypeOf(composition).Kind,
		XR:          XROf(composition),
		IsPart:      !object.Has(spec, "compositeTypeRef"),
		Legacy:      isLegacy(spec),
		Checks:      checks.InPipeline(composition),
		Runs:        map[Function][]string{},
	}
	for source := range object.Objects(spec, "pipeline") {
		p.Steps = append(p.Steps, readStep(source, installed, p.XR))
	}
	if p.Legacy {
		p.Ignored = p.Steps
		// Its resources have the same fields as the input of patch-and-transform.
		p.Steps = []Step{{Name: legacyStep, Function: PatchAndTransform, Input: spec, Effects: patchAndTransformEffects(spec)}}
		p.Checks = checks.InResources(composition)
	}
	for _, s := range p.Steps {
		p.Runs[s.Function] = append(p.Runs[s.Function], s.Name)
	}
	p.oursStartsAt = p.FirstRunning(AlwaysReady)
	return p
}

// XROf returns the type of XR that a Composition is for.
func XROf(composition *object.Object) object.Type {
	return object.TypeOf(object.Struct(composition, "spec", "compositeTypeRef"))
}

// isLegacy is true if a Composition's mode is Resources, stated or implied.
func isLegacy(spec *object.Object) bool {
	mode := object.String(spec, "mode")
	if mode == "Resources" {
		return true
	}
	// Only Crossplane 1.x has spec.resources. It defaults to that mode, and a pipeline with no steps can't be meant.
	if !object.IsSet(object.Field(spec, "resources")) {
		return false
	}
	return mode == "" || object.Field(spec, "pipeline").Len() == 0
}

// Assumed returns the pipeline that we assume where we see only our own input: function-auto-ready, and then our step.
func Assumed(policy *readiness.Policy) *Pipeline {
	return &Pipeline{Steps: []Step{{Function: AutoReady}, {Function: AlwaysReady, Input: policy.Source, Policy: policy}}}
}

// AssumedWithChecks is Assumed with the checks that the server has found in a revision, which may be nil.
func AssumedWithChecks(policy *readiness.Policy, revision *object.Object, found checks.ByName) *Pipeline {
	p := Assumed(policy)
	p.Checks = found
	isOurs := func(source *object.Object) bool { return identifyStep(source, nil).Function == AlwaysReady }
	p.oursStartsAt = slices.IndexFunc(slices.Collect(object.Objects(revision, "spec", "pipeline")), isOurs)
	return p
}

// RunsOursBefore is true if a run of our step comes before a check, and so can't expect that check's mark.
func (p *Pipeline) RunsOursBefore(check *checks.Check) bool {
	return check != nil && p.oursStartsAt >= 0 && p.oursStartsAt < check.LastStep()
}

// HasOurStep is true if the Composition has our step, even in a pipeline that does not run.
func (p *Pipeline) HasOurStep() bool {
	return slices.ContainsFunc(slices.Concat(p.Steps, p.Ignored), func(s Step) bool { return s.Function == AlwaysReady })
}

// OurSteps returns the steps that run our function.
func (p *Pipeline) OurSteps() []Step {
	return slices.DeleteFunc(slices.Clone(p.Steps), func(s Step) bool { return s.Function != AlwaysReady })
}

// FirstRunning returns the index of the first step that runs a function, or -1.
func (p *Pipeline) FirstRunning(f Function) int {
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

// HasInvalidInput is true if one of our steps fails the pipeline.
func (p *Pipeline) HasInvalidInput() bool {
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.InputErr != nil })
}
