package explain

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A step is our step: its input, and what its pipeline holds around it.
type step struct {
	where  string
	policy *readiness.Policy

	hasAutoReady, afterSequencer bool
}

// A function is known by its input's API group, or else by part of its name.
type function struct{ group, name string }

var (
	alwaysReady = function{v1beta1.Group, "always-ready"}
	autoReady   = function{"autoready.fn.crossplane.io", "auto-ready"}
	sequencer   = function{"sequencer.fn.crossplane.io", "sequencer"}
)

func (f function) runs(pipelineStep *structpb.Value) bool {
	s := pipelineStep.GetStructValue()
	return object.TypeOf(object.Field(s, "input").GetStructValue()).GroupKind().Group == f.group ||
		strings.Contains(object.String(s, "functionRef", "name"), f.name)
}

// findStep returns the one input among a file's entries. It may occur many times.
func findStep(all []entry) (step, error) {
	var steps []step
	var compositions []string
	for _, e := range all {
		var found []step
		var err error
		switch gk := object.TypeOf(e.object).GroupKind(); {
		case gk.Kind == "Composition" || gk.Kind == "CompositionRevision":
			e.where += ", Composition " + text.Quote(object.String(e.object, "metadata", "name"))
			compositions = append(compositions, e.where)
			found, err = stepsOf(e)
		// A lone document is taken for an Input even if it says so badly, to name its mistakes.
		case gk.Group == v1beta1.Group, len(all) == 1 && e.object != nil && (gk.Kind == "" || gk.Kind == v1beta1.Kind):
			found = []step{{where: e.where}}
			err = found[0].parse(e.object)
		}
		if err != nil {
			return step{}, err
		}
		steps = append(steps, found...)
	}

	switch {
	case len(steps) > 0:
		return agreed(steps)
	case len(compositions) > 0:
		return step{}, fmt.Errorf("%s: no step has an input in the group %s, or a function name containing %s; "+
			"add the step after function-auto-ready, or leave out --input to try the defaults", compositions[0], alwaysReady.group, alwaysReady.name)
	}
	return step{}, errors.New("holds no Composition and no Input of " + v1beta1.APIVersion + "; pass one, or leave out --input to try the defaults")
}

func stepsOf(composition entry) ([]step, error) {
	pipeline := object.Field(composition.object, "spec", "pipeline").GetListValue().GetValues()
	// A repeat after the sequencer is harmless, as long as the first comes before it.
	firstSequencer := slices.IndexFunc(pipeline, sequencer.runs)
	base := step{
		hasAutoReady:   slices.ContainsFunc(pipeline, autoReady.runs),
		afterSequencer: firstSequencer >= 0 && firstSequencer < slices.IndexFunc(pipeline, alwaysReady.runs),
	}

	var steps []step
	for _, v := range pipeline {
		if !alwaysReady.runs(v) {
			continue
		}
		s, input := base, object.Field(v.GetStructValue(), "input")
		s.where = composition.where + ", step " + text.Quote(object.String(v.GetStructValue(), "step"))
		if input.GetStructValue() == nil && input.AsInterface() != nil {
			return nil, fmt.Errorf("%s: input must be an object", s.where)
		}
		if err := s.parse(input.GetStructValue()); err != nil {
			return nil, err
		}
		steps = append(steps, s)
	}
	return steps, nil
}

func (s *step) parse(input *structpb.Struct) (err error) {
	if s.policy, err = readiness.Parse(input); err != nil {
		return fmt.Errorf("%s: %w", s.where, err)
	}
	return nil
}

// agreed merges steps with the same input, assuming the worst of their pipelines.
func agreed(steps []step) (step, error) {
	merged := steps[0]
	for _, s := range steps[1:] {
		if !reflect.DeepEqual(s.policy, merged.policy) {
			return step{}, fmt.Errorf("the input of %s differs from that of %s; save the one you mean to a file of its own, and pass that", merged.where, s.where)
		}
		merged.hasAutoReady = merged.hasAutoReady && s.hasAutoReady
		merged.afterSequencer = merged.afterSequencer || s.afterSequencer
	}
	return merged, nil
}
