package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Patch is the change to a pipeline that unblocks its stuck resources.
type Patch struct {
	pipeline *Pipeline

	// step is the last of our steps, or nil.
	step *Step

	rules                                   []string
	detectKnownKinds, addStep, addAutoReady bool
}

// PatchFor gathers the fixes of resources that the pipeline diagnosed.
func (p *Pipeline) PatchFor(all []*diagnosis.Diagnosis) Patch {
	has := func(c *diagnosis.Cause) bool {
		return slices.ContainsFunc(all, func(a *diagnosis.Diagnosis) bool { return a.Cause == c })
	}
	patch := Patch{pipeline: p, rules: diagnosis.Fixes(all), detectKnownKinds: has(diagnosis.AutoDetectOff), addAutoReady: has(diagnosis.AutoReadyAbsent)}
	if ours := p.OurSteps(); len(ours) > 0 {
		patch.step = &ours[len(ours)-1]
	} else {
		patch.addStep = has(diagnosis.StepAbsent) || has(diagnosis.AnnotationMisspelt) || has(diagnosis.AnnotationUnquoted) || len(patch.rules) > 0
	}
	return patch
}

// ChangesInput is true if our step needs another input.
func (p Patch) ChangesInput() bool {
	return len(p.rules) > 0 || p.detectKnownKinds
}

// IsEmpty is true if there is nothing to paste.
func (p Patch) IsEmpty() bool {
	return p.pipeline.Legacy || !p.ChangesInput() && !p.addStep && !p.addAutoReady
}

// Input returns the YAML of our step's whole Input, with the fixes merged into it.
func (p Patch) Input() string {
	step := Step{Policy: readiness.Defaults()}
	if p.step != nil {
		step = *p.step
	}
	// It is always written out, as a first rule would otherwise turn it off.
	autoDetect := step.Policy.AutoDetect
	if p.detectKnownKinds {
		autoDetect = v1beta1.AutoDetectKnownKinds
	}

	lines := []string{"apiVersion: " + v1beta1.APIVersion, "kind: " + v1beta1.Kind}
	if v := object.Field(step.input, "metadata"); object.IsSet(v) {
		lines = append(lines, "metadata: "+object.FlowYAML(v))
	}
	lines = append(lines, "autoDetect: "+string(autoDetect))
	for _, field := range []string{"resources", "exclude"} {
		var items []string
		for _, rule := range object.List(step.input, field) {
			items = append(items, "- "+object.FlowYAML(rule))
		}
		if field == "resources" {
			for _, rule := range p.rules {
				items = append(items, "- "+rule)
			}
		}
		if len(items) > 0 {
			lines = slices.Concat(lines, []string{field + ":"}, items)
		}
	}
	if v := object.Field(step.input, "ttl"); object.IsSet(v) {
		lines = append(lines, "ttl: "+object.FlowYAML(v))
	}
	return strings.Join(lines, "\n") + "\n"
}

// Place says where in the pipeline the Steps go.
func (p Patch) Place() string {
	if p.step != nil {
		return "replace step " + text.Quote(p.step.Name) + " with this"
	}
	if i := p.pipeline.first(sequencer); i >= 0 {
		return "add this at the end of the pipeline, and then move step " + text.Quote(p.pipeline.steps[i].Name) + " after it"
	}
	return "add this at the end of the pipeline"
}

const stepFormat = "- step: %q\n  functionRef:\n    name: %q\n"

// Steps returns the YAML of the steps to paste, and the functions that those need
// and the cluster lacks.
func (p Patch) Steps(installed Installed) (yaml string, toInstall []string) {
	newStep := func(f Function, name string) string {
		functionName, found := installed.NameOf(f)
		if !found {
			functionName = "function-" + name
			toInstall = append(toInstall, functionName)
		}
		return fmt.Sprintf(stepFormat, name, functionName)
	}

	if p.addAutoReady {
		yaml = newStep(AutoReady, "auto-ready")
	}
	switch {
	case p.addStep:
		yaml += newStep(AlwaysReady, "always-ready")
	case p.step != nil:
		yaml += p.step.withoutInput()
	}
	if p.ChangesInput() || p.step != nil && p.step.input != nil {
		yaml += "  input:\n" + text.Indent(p.Input(), "    ")
	}
	return yaml, toInstall
}

func (s *Step) withoutInput() string {
	var b strings.Builder
	fmt.Fprintf(&b, stepFormat, s.Name, object.String(s.source, "functionRef", "name"))
	for _, field := range slices.Sorted(maps.Keys(s.source.GetFields())) {
		if field != "step" && field != "functionRef" && field != "input" {
			fmt.Fprintf(&b, "  %q: %s\n", field, object.FlowYAML(object.Field(s.source, field)))
		}
	}
	return b.String()
}
