package pipeline

import (
	"errors"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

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

func identifyStep(source *object.Object, installed Installed) Step {
	s := Step{Name: object.String(source, "step"), Source: source, Input: object.Struct(source, "input")}
	pkg := installed[s.FunctionName()]
	s.Function = identify(s.FunctionName(), pkg, s.Input)
	s.version = versionOf(pkg)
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
