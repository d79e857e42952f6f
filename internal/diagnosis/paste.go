package diagnosis

import (
	"maps"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Patch is the change to a pipeline that unblocks its stuck resources. Every run of our step gets the same change:
// a gate reads the marks of an earlier run, and a rule in the last alone would leave it shut under a Ready XR.
type Patch struct {
	pipeline *pipeline.Pipeline

	// resources are all that we have seen of the pipeline's, and stuck those that the patch is for.
	resources, stuck []readiness.Resource

	fixes []v1beta1.Rule

	// unproven holds each fix, as text, that takes a kind to have no status with no schema to prove it.
	unproven map[string]bool

	detectKnownKinds, needsOurStep, needsAutoReady bool
}

// PatchFor gathers the fixes of resources that the pipeline diagnosed.
func PatchFor(p *pipeline.Pipeline, all []*Diagnosis) Patch {
	patch := Patch{pipeline: p, fixes: fixesOf(all), unproven: map[string]bool{}}
	for _, d := range all {
		patch.resources = append(patch.resources, d.Verdict.Resource)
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
		patch.stuck = append(patch.stuck, d.Verdict.Resource)
	}
	return patch
}

// ChangesInput is true if our step needs another input.
func (p Patch) ChangesInput() bool {
	return len(p.fixes) > 0 || p.detectKnownKinds
}

// lastRun returns the last run of our step, or one with no input if the pipeline has none. A new run is a copy of it.
func (p Patch) lastRun() pipeline.Step {
	if i := p.pipeline.LastRunning(pipeline.AlwaysReady); i >= 0 {
		return p.pipeline.Steps[i]
	}
	return pipeline.Step{Policy: readiness.Defaults()}
}

// Input returns the YAML of the whole Input of our step's last run, with the fixes merged into it.
func (p Patch) Input() string {
	return p.inputFor(p.lastRun())
}

func (p Patch) inputFor(run pipeline.Step) string {
	lines := []string{"apiVersion: " + v1beta1.APIVersion, "kind: " + v1beta1.Kind}
	keep := func(field string) {
		if v := object.Field(run.Input, field); object.IsSet(v) {
			lines = append(lines, field+": "+object.FlowYAML(v))
		}
	}
	list := func(field string, rules []string) {
		if len(rules) > 0 {
			lines = append(lines, field+":\n- "+strings.Join(rules, "\n- "))
		}
	}

	keep("metadata")
	// It is always written out, as a first rule would otherwise turn it off.
	lines = append(lines, "autoDetect: "+string(p.autoDetectFor(run)))
	list("resources", append(asWritten(run.Policy.Rules), p.rulesToAdd(run)...))
	list("exclude", append(asWritten(run.Policy.Exclude), p.exclusionsToAdd(run)...))
	keep("ttl")
	return strings.Join(lines, "\n") + "\n"
}

// changes is false for a run that has all of the change already.
func (p Patch) changes(run pipeline.Step) bool {
	return len(p.rulesToAdd(run)) > 0 || p.autoDetectFor(run) != run.Policy.AutoDetect
}

func (p Patch) autoDetectFor(run pipeline.Step) v1beta1.AutoDetect {
	if p.detectKnownKinds && run.Policy.AutoDetect == v1beta1.AutoDetectNone {
		return v1beta1.AutoDetectKnownKinds
	}
	return run.Policy.AutoDetect
}

func (p Patch) rulesToAdd(run pipeline.Step) []string {
	var lines []string
	present := asWritten(run.Policy.Rules)
	for _, rule := range formatRules(p.fixes) {
		if !slices.Contains(present, rule) {
			lines = append(lines, rule+onlyIf(p.unproven[rule], " # Right only if this kind never has a status."))
		}
	}
	return lines
}

// exclusionsToAdd keeps a change to one run from marking what another run excludes.
// It leaves out an exclusion that would cost a resource the mark that this run gives it, or is to give it.
func (p Patch) exclusionsToAdd(run pipeline.Step) []string {
	var ofOthers []*readiness.Rule
	for _, other := range p.pipeline.OurSteps() {
		if other.Source != run.Source {
			ofOthers = append(ofOthers, other.Policy.Exclude...)
		}
	}
	if len(ofOthers) == 0 || !p.changes(run) {
		return nil
	}

	isLeft := func(r readiness.Resource) bool { return !run.Policy.Decide(r, nil).Selected() }
	for _, r := range append(slices.DeleteFunc(slices.Clone(p.resources), isLeft), p.stuck...) {
		facts := readiness.ReadFacts(r)
		ofOthers = slices.DeleteFunc(ofOthers, func(exclusion *readiness.Rule) bool { return exclusion.Matches(facts) })
	}
	own := asWritten(run.Policy.Exclude)
	added := slices.Compact(slices.Sorted(slices.Values(asWritten(ofOthers))))
	return slices.DeleteFunc(added, func(exclusion string) bool { return slices.Contains(own, exclusion) })
}

func asWritten(rules []*readiness.Rule) []string {
	var lines []string
	for _, r := range rules {
		lines = append(lines, object.FlowYAML(r.Source.Value()))
	}
	return lines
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

// AnnotationsAtRisk says what to do before the patch, if a template may make a check that the patch would override. It is otherwise empty.
func (p Patch) AnnotationsAtRisk() string {
	var steps []string
	for _, s := range p.pipeline.Steps {
		mayWithhold := func(o pipeline.Output) bool { return o.MayMark && !o.MayHold && !o.IsFixed }
		if slices.ContainsFunc(s.Outputs, mayWithhold) {
			steps = append(steps, s.Name)
		}
	}
	return onlyIf(len(steps) > 0, "First look at the ready annotations in "+text.Names(steps)+
		`. One that stands for a check of health must say "False" while that check fails, or this change can mark its resource. `)
}
