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

	// ours is the index of the last of our steps, or -1. step is that step, or a new one.
	ours int
	step Step

	// lastWriter is the index of the last step that may write one of the resources.
	lastWriter int

	fixes                                          []v1beta1.Rule
	detectKnownKinds, needsOurStep, needsAutoReady bool
}

// PatchFor gathers the fixes of resources that the pipeline diagnosed, once they are made safe.
func (p *Pipeline) PatchFor(all []*diagnosis.Diagnosis) Patch {
	patch := Patch{pipeline: p, ours: p.lastRunning(AlwaysReady), step: Step{Policy: readiness.Defaults()}, lastWriter: -1}
	if patch.ours >= 0 {
		patch.step = p.steps[patch.ours]
	}
	patch.fixes = diagnosis.Fixes(all)
	for _, d := range all {
		badAnnotation := d.Cause == diagnosis.AnnotationMisspelt || d.Cause == diagnosis.AnnotationUnquoted
		switch {
		case d.Cause == diagnosis.AutoDetectOff:
			patch.detectKnownKinds, patch.needsOurStep = true, true
		case d.Fix != nil, d.Cause == diagnosis.StepAbsent, d.Cause == diagnosis.MarkDropped, badAnnotation && d.StepAbsent:
			patch.needsOurStep = true
		case d.Cause == diagnosis.AutoReadyAbsent, d.Cause == diagnosis.AutoReadyMarkDropped:
			patch.needsAutoReady = true
		default:
			continue
		}
		patch.lastWriter = max(patch.lastWriter, p.last(func(s Step) bool { return s.effects.mayWrite(d.Verdict.Resource.Name) }))
	}
	return patch
}

// ChangesInput is true if our step needs another input.
func (p Patch) ChangesInput() bool {
	return len(p.fixes) > 0 || p.detectKnownKinds
}

func (p Patch) autoDetect() v1beta1.AutoDetect {
	if p.detectKnownKinds {
		return v1beta1.AutoDetectKnownKinds
	}
	return p.step.Policy.AutoDetect
}

// Input returns the YAML of our step's whole Input, with the fixes merged into it.
func (p Patch) Input() string {
	lines := []string{"apiVersion: " + v1beta1.APIVersion, "kind: " + v1beta1.Kind}
	keep := func(field string) {
		if v := object.Field(p.step.input, field); object.IsSet(v) {
			lines = append(lines, field+": "+object.FlowYAML(v))
		}
	}
	extend := func(field string, added []string) {
		var rules []string
		for _, rule := range object.List(p.step.input, field) {
			rules = append(rules, object.FlowYAML(rule))
		}
		if rules = append(rules, added...); len(rules) > 0 {
			lines = append(lines, field+":\n- "+strings.Join(rules, "\n- "))
		}
	}

	keep("metadata")
	// It is always written out, as a first rule would otherwise turn it off.
	lines = append(lines, "autoDetect: "+string(p.autoDetect()))
	extend("resources", diagnosis.FormatRules(p.fixes))
	extend("exclude", nil)
	keep("ttl")
	return strings.Join(lines, "\n") + "\n"
}

// An Edit is some steps to paste, and where.
type Edit struct {
	Place, YAML string
}

// Edits returns what to paste, and the functions that this needs and the cluster lacks.
// Our step is repeated and never moved, as the steps after it may read its marks.
func (p Patch) Edits(installed Installed) (edits []Edit, toInstall []string) {
	if p.pipeline.Legacy || !p.needsOurStep && !p.needsAutoReady {
		return nil, nil
	}
	newStep := func(f Function, name string) string {
		functionName, found := p.pipeline.functionName(f, installed)
		if !found {
			functionName = "function-" + name
			toInstall = append(toInstall, functionName)
		}
		return stepHead(p.pipeline.unusedName(name), functionName)
	}
	added := ""
	if p.needsAutoReady {
		added = newStep(AutoReady, "auto-ready")
	}

	replace := func(before string) Edit {
		return Edit{"replace step " + text.Quote(p.step.Name) + " with this", before + stepHead(p.step.Name, p.step.functionName()) + p.stepBody()}
	}
	if p.ours > p.lastWriter {
		return []Edit{replace(added)}, toInstall
	}
	if p.ours >= 0 && p.ChangesInput() {
		edits = append(edits, replace(""))
	}
	if p.needsOurStep {
		added += newStep(AlwaysReady, "always-ready") + p.stepBody()
	}
	return append(edits, Edit{p.placeOfNewSteps(), added}), toInstall
}

// ChecksAtRisk names the resources whose readiness check a new function-auto-ready step could override.
func (p Patch) ChecksAtRisk() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.pipeline.checks)) {
		if p.needsAutoReady && p.pipeline.lastRunning(AutoReady) < p.pipeline.writerOf(name) && p.pipeline.autoReadyCanMark(name) {
			names = append(names, name)
		}
	}
	return names
}

// placeOfNewSteps is after the writers and function-auto-ready, and before function-sequencer.
func (p Patch) placeOfNewSteps() string {
	steps := p.pipeline.steps
	after := max(p.lastWriter, p.pipeline.lastRunning(AutoReady))
	if p.ours < 0 {
		after = p.pipeline.last(func(s Step) bool { return !s.effects.delaysCreation })
	}
	place := "add this at the end of the pipeline"
	if after >= 0 && after < len(steps)-1 {
		place = "add this after step " + text.Quote(steps[after].Name)
	}
	if i := p.pipeline.sequencer(); p.ours < 0 && i >= 0 && i < after {
		place += ", and then move step " + text.Quote(steps[i].Name) + " after it"
	}
	return place
}

func stepHead(name, function string) string {
	return fmt.Sprintf("- step: %q\n  functionRef:\n    name: %q\n", name, function)
}

// stepBody returns all of our step that follows its head.
func (p Patch) stepBody() string {
	var b strings.Builder
	for _, field := range p.step.source.Keys() {
		if field != "step" && field != "functionRef" && field != "input" {
			fmt.Fprintf(&b, "  %q: %s\n", field, object.FlowYAML(object.Field(p.step.source, field)))
		}
	}
	if p.ChangesInput() || p.step.input != nil {
		b.WriteString("  input:\n" + text.Indent(p.Input(), "    "))
	}
	return b.String()
}

// functionName returns the name that the pipeline already calls a function by, or that it is installed under.
func (p *Pipeline) functionName(f Function, installed Installed) (string, bool) {
	if i := p.lastRunning(f); i >= 0 {
		return p.steps[i].functionName(), true
	}
	return installed.NameOf(f)
}

func (p *Pipeline) unusedName(name string) string {
	unused := name
	for n := 2; slices.ContainsFunc(p.steps, func(s Step) bool { return s.Name == unused }); n++ {
		unused = fmt.Sprintf("%s-%d", name, n)
	}
	return unused
}
