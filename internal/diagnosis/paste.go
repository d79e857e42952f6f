package diagnosis

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Patch is the change to a pipeline that unblocks its stuck resources.
type Patch struct {
	pipeline *pipeline.Pipeline

	// ours is the index of the last of our steps, or -1. step is that step, or a new one.
	ours int
	step pipeline.Step

	// lastWriter is the index of the last step that may write one of the resources.
	lastWriter int

	fixes []v1beta1.Rule

	// unproven holds each fix, as text, that takes a kind to have no status with no schema to prove it.
	unproven map[string]bool

	detectKnownKinds, needsOurStep, needsAutoReady bool
}

// PatchFor gathers the fixes of resources that the pipeline diagnosed.
func PatchFor(p *pipeline.Pipeline, all []*Diagnosis) Patch {
	patch := Patch{
		pipeline:   p,
		ours:       p.LastRunning(pipeline.AlwaysReady),
		step:       pipeline.Step{Policy: readiness.Defaults()},
		lastWriter: pipeline.NoWriter,
		fixes:      fixesOf(all),
		unproven:   map[string]bool{},
	}
	if patch.ours >= 0 {
		patch.step = p.Steps[patch.ours]
	}
	for _, d := range all {
		if d.Fix != nil && d.OnlyLacksAStatus() {
			patch.unproven[formatRule(*d.Fix)] = true
		}
		switch {
		case d.Cause == AutoDetectOff:
			patch.detectKnownKinds = true
			patch.needsOurStep = true
		case d.Fix != nil, d.Cause == StepAbsent, d.Cause == MarkDropped, d.Cause == BadAnnotation && d.stepAbsent:
			patch.needsOurStep = true
		case d.Cause == AutoReadyAbsent, d.Cause == AutoReadyMarkDropped:
			patch.needsAutoReady = true
		default:
			continue
		}
		writer := p.Last(func(s pipeline.Step) bool { return s.MayWrite(d.Verdict.Resource) })
		patch.lastWriter = max(patch.lastWriter, writer)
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
		if v := object.Field(p.step.Input, field); object.IsSet(v) {
			lines = append(lines, field+": "+object.FlowYAML(v))
		}
	}
	extend := func(field string, added []string) {
		var rules []string
		for rule := range object.Items(p.step.Input, field) {
			rules = append(rules, object.FlowYAML(rule))
		}
		if rules = append(rules, added...); len(rules) > 0 {
			lines = append(lines, field+":\n- "+strings.Join(rules, "\n- "))
		}
	}

	keep("metadata")
	// It is always written out, as a first rule would otherwise turn it off.
	lines = append(lines, "autoDetect: "+string(p.autoDetect()))
	extend("resources", p.rulesToAdd())
	extend("exclude", nil)
	keep("ttl")
	return strings.Join(lines, "\n") + "\n"
}

func (p Patch) rulesToAdd() []string {
	var lines []string
	for _, rule := range formatRules(p.fixes) {
		lines = append(lines, rule+onlyIf(p.unproven[rule], " # Right only if this kind never has a status."))
	}
	return lines
}

// An Edit is some steps to paste, and where.
type Edit struct {
	Place, YAML string
}

// Edits returns what to paste, and the functions that this needs and the cluster lacks.
// Our step is repeated and never moved, as the steps after it may read its marks.
func (p Patch) Edits(installed pipeline.Installed) (edits []Edit, toInstall []string) {
	needsAStep := p.needsOurStep || p.needsAutoReady
	if p.pipeline.Legacy || !needsAStep {
		return nil, nil
	}
	newStep := func(f pipeline.Function, name string) string {
		function, found := functionName(p.pipeline, f, installed)
		if !found {
			function = "function-" + name
			toInstall = append(toInstall, function)
		}
		return stepHead(unusedName(p.pipeline, name), function)
	}
	added := ""
	if p.needsAutoReady {
		added = newStep(pipeline.AutoReady, "auto-ready")
	}

	replace := func(before string) Edit {
		ours := stepHead(p.step.Name, p.step.FunctionName()) + p.stepBody()
		return Edit{"replace step " + text.Quote(p.step.Name) + " with this", before + ours}
	}
	if p.ours > p.lastWriter {
		return []Edit{replace(added)}, toInstall
	}
	if p.ours >= 0 && p.ChangesInput() {
		edits = append(edits, replace(""))
	}
	if p.needsOurStep {
		added += newStep(pipeline.AlwaysReady, "always-ready") + p.stepBody()
	}
	return append(edits, Edit{p.placeOfNewSteps(), added}), toInstall
}

// ChecksAtRisk names the resources whose readiness check a new function-auto-ready step could override.
func (p Patch) ChecksAtRisk() []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.pipeline.Checks)) {
		isSafeSoFar := p.pipeline.LastRunning(pipeline.AutoReady) < p.pipeline.LastListing(name)
		if p.needsAutoReady && isSafeSoFar && p.pipeline.AutoReadyCanMark(name) {
			names = append(names, name)
		}
	}
	return names
}

// placeOfNewSteps is after the writers and function-auto-ready, and before function-sequencer.
func (p Patch) placeOfNewSteps() string {
	steps := p.pipeline.Steps
	after := max(p.lastWriter, p.pipeline.LastRunning(pipeline.AutoReady))
	if p.ours < 0 {
		after = p.pipeline.Last(func(s pipeline.Step) bool { return !s.DelaysCreation })
	}
	place := "add this at the end of the pipeline"
	if after >= 0 && after < len(steps)-1 {
		place = "add this after step " + text.Quote(steps[after].Name)
	}
	if i := p.pipeline.Sequencer(); p.ours < 0 && i >= 0 && i < after {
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
	for _, field := range p.step.Source.Keys() {
		if field != "step" && field != "functionRef" && field != "input" {
			fmt.Fprintf(&b, "  %q: %s\n", field, object.FlowYAML(object.Field(p.step.Source, field)))
		}
	}
	if p.ChangesInput() || p.step.Input != nil {
		b.WriteString("  input:\n" + text.Indent(p.Input(), "    "))
	}
	return b.String()
}

// functionName returns the name that the pipeline already calls a function by, or that it is installed under.
func functionName(p *pipeline.Pipeline, f pipeline.Function, installed pipeline.Installed) (string, bool) {
	if i := p.LastRunning(f); i >= 0 {
		return p.Steps[i].FunctionName(), true
	}
	return installed.NameOf(f)
}

func unusedName(p *pipeline.Pipeline, name string) string {
	unused := name
	for n := 2; slices.ContainsFunc(p.Steps, func(s pipeline.Step) bool { return s.Name == unused }); n++ {
		unused = fmt.Sprintf("%s-%d", name, n)
	}
	return unused
}
