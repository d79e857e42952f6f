package diagnosis

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Patch is a change to our own step: a run for every reader of marks, and the same input in all of them.
// It must not be printed while it has Obstacles.
type Patch struct {
	pipeline *pipeline.Pipeline

	// fixed are the resources that have a fix, one for each different rule.
	fixed []*Diagnosis

	detectKnownKinds, isNeeded bool
}

// PatchFor returns the patch for the resources that a pipeline diagnosed. With none, it only adds runs.
func PatchFor(p *pipeline.Pipeline, all []*Diagnosis) Patch {
	patch := gatherFixes(p, all)
	// A reader may need our mark for a known kind which is not stuck, as function-auto-ready marks it later.
	if patch.isNeeded && !patch.detectKnownKinds && patch.lastRun().Policy.AutoDetect == v1beta1.AutoDetectNone {
		patch.detectKnownKinds = patch.WithKnownKinds().countLateMarks() < patch.countLateMarks()
	}
	return patch
}

func gatherFixes(p *pipeline.Pipeline, all []*Diagnosis) Patch {
	if len(all) > 0 {
		p = p.WithLive(resourcesOf(all))
	}
	patch := Patch{pipeline: p}
	aStepLacksARun := p.HasOurStep() && len(p.StepsWithoutARun()) > 0
	isFixed := map[string]bool{}
	for _, d := range all {
		if d.Fix != nil && !isFixed[formatRule(*d.Fix)] {
			isFixed[formatRule(*d.Fix)] = true
			patch.fixed = append(patch.fixed, d)
		}
		patch.detectKnownKinds = patch.detectKnownKinds || d.Cause == AutoDetectOff
		patch.isNeeded = patch.isNeeded || d.Fix != nil || d.State() == Stuck && (d.needsOurStep() || aStepLacksARun)
	}
	patch.isNeeded = patch.isNeeded && !p.Legacy
	return patch
}

func resourcesOf(all []*Diagnosis) []readiness.Resource {
	var resources []readiness.Resource
	for _, d := range all {
		resources = append(resources, d.Verdict.Resource)
	}
	return resources
}

// needsOurStep is true if the cure for a stuck resource is a run of our step, or a change to its input.
func (d *Diagnosis) needsOurStep() bool {
	return d.changesTheInput() || d.Cause == StepAbsent || d.Cause == MarkDropped || d.Cause == BadAnnotation
}

// WithKnownKinds returns a patch that also turns the known kinds on.
func (p Patch) WithKnownKinds() Patch {
	p.detectKnownKinds = true
	return p
}

func (p Patch) countLateMarks() int {
	// An invalid input is an obstacle of its own.
	policy, _ := p.policy()
	return len(gapsMarkedLater(p.pipeline, policy))
}

// IsNeeded is true if a resource waits for a change to our step. That may be a rule which only the author can write.
func (p Patch) IsNeeded() bool {
	return p.isNeeded
}

// ChangesInput is true if our step needs another input.
func (p Patch) ChangesInput() bool {
	return len(p.fixed) > 0 || p.detectKnownKinds
}

// PlacesForRuns says where the patch adds runs, or is empty.
func (p Patch) PlacesForRuns() string {
	return p.pipeline.PlacesForRuns()
}

// FixesStandAlone is false if a reader needs more of a patch than its rules, so that a Fix alone could leave a gate shut.
func (p Patch) FixesStandAlone() bool {
	p.detectKnownKinds = false
	return len(p.pipeline.StepsWithoutARun()) == 0 && p.countLateMarks() == 0
}

// lastRun returns the last run of our step, or one with no input if the pipeline has none. A new run is a copy of it.
func (p Patch) lastRun() pipeline.Step {
	if i := p.pipeline.LastRunning(pipeline.AlwaysReady); i >= 0 {
		return p.pipeline.Steps[i]
	}
	return pipeline.Step{Policy: readiness.Defaults()}
}

// policy reads the input that we would print, so that what we vouch for is what gets pasted.
func (p Patch) policy() (*readiness.Policy, error) {
	if !p.ChangesInput() {
		return p.lastRun().Policy, nil
	}
	var input structpb.Struct
	if err := yaml.Unmarshal([]byte(p.Input()), &input); err != nil {
		return nil, err
	}
	return readiness.Parse(object.From(&input))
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
	autoDetect := run.Policy.AutoDetect
	if p.detectKnownKinds && autoDetect == v1beta1.AutoDetectNone {
		autoDetect = v1beta1.AutoDetectKnownKinds
	}

	keep("metadata")
	// It is always written out, as a first rule would otherwise turn it off.
	lines = append(lines, "autoDetect: "+string(autoDetect))
	list("resources", append(asWritten(run.Policy.Rules), p.newRules()...))
	list("exclude", asWritten(run.Policy.Exclude))
	keep("ttl")
	return strings.Join(lines, "\n") + "\n"
}

// newRules returns each different fix as a line of YAML.
func (p Patch) newRules() []string {
	var lines []string
	for _, d := range p.fixed {
		lines = append(lines, formatRule(*d.Fix)+onlyIf(d.OnlyLacksAStatus(), " # Right only if this kind never has a status."))
	}
	slices.Sort(lines)
	return lines
}

func asWritten(rules []*readiness.Rule) []string {
	var lines []string
	for _, r := range rules {
		lines = append(lines, object.FlowYAML(r.Source.Value()))
	}
	return lines
}
