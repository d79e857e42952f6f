package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A certainty says how sure we are of something that a step's input shows only in part.
type certainty int

const (
	no certainty = iota
	perhaps
	surely
)

// effects are what another function's step does, as far as its input shows.
type effects struct {
	// composes says whether the step adds resources.
	composes certainty

	// opaque is true if the step may mark resources in a way that we cannot read.
	opaque bool

	// delaysCreation is true for function-sequencer, unless it only orders deletion.
	delaysCreation bool

	// celRules holds function-auto-ready's CEL rules, keyed group_version_Kind.
	celRules *object.Object

	// entries are patch-and-transform's resources, by name.
	entries map[string]entry

	// outputs are what a template or other code may write.
	outputs []output
}

func effectsOf(f Function, input *object.Object) effects {
	switch f {
	case AutoReady:
		return effects{
			celRules: object.Struct(input, "celHealthCheckCustomization"),
			opaque:   object.IsSet(object.Field(input, "celHealthCheckCustomizationFrom")),
		}
	case sequencer:
		rules := object.List(input, "rules")
		delays := func(rule object.Value) bool {
			return !object.Field(rule.Object(), "deleteOnly").Bool()
		}
		return effects{delaysCreation: len(rules) == 0 || slices.ContainsFunc(rules, delays)}
	case patchAndTransform:
		return patchAndTransformEffects(input)
	case goTemplating:
		return goTemplatingEffects(input)
	case kcl:
		return kclEffects(input)
	case unknownFunction:
		// Many compose nothing, and an author could not end a warning about one that doesn't.
		return effects{opaque: true, outputs: []output{anyOutput}}
	}
	return effects{}
}

func (e effects) mayWrite(name string) bool {
	_, listed := e.entries[name]
	return listed || slices.ContainsFunc(e.outputs, func(o output) bool { return o.mayBe(name) })
}

// writerOf returns the index of the last step that is known to write a resource anew, or -1.
// No mark from before that step lasts.
func (p *Pipeline) writerOf(name string) int {
	lastListing := p.last(func(s Step) bool {
		_, listed := s.effects.entries[name]
		return listed
	})
	// A template may skip a resource, so it is only sure to be the writer if none comes before it.
	first := slices.IndexFunc(p.steps, func(s Step) bool { return s.effects.mayWrite(name) })
	if first >= 0 && slices.ContainsFunc(p.steps[first].effects.outputs, func(o output) bool { return o.is(name) }) {
		return max(first, lastListing)
	}
	return lastListing
}

// otherSteps says what all the steps but ours do with a resource that this step writes.
func (p *Pipeline) otherSteps(r readiness.Resource, writer int) diagnosis.OtherSteps {
	others := p.autoReadyAfter(writer, r)
	others.RunsNoFunction = p.Legacy
	if writer >= 0 {
		s := p.steps[writer]
		others.Writer = s.Name
		others.OursTooEarly = p.runsOnlyBefore(AlwaysReady, writer)
		others.AutoReadyTooEarly = p.runsOnlyBefore(AutoReady, writer)
		e := s.effects.entries[r.Name]
		if e.action > others.Action {
			others.Action, others.Actor, others.ActorMayBeOld = e.action, "its readiness check in "+p.place(s), false
		}
		if e.ownCheck != "" {
			others.Check = "the readiness check " + e.ownCheck + " in " + p.place(s)
		}
	}

	for _, s := range p.steps[max(writer, 0):] {
		for _, o := range s.effects.outputs {
			if o.mayMark && o.mayBe(r.Name) {
				others.MarkingStep = s.Name
			}
			if o.mayHold && o.mayBe(r.Name) {
				others.HoldingStep = s.Name
			}
		}
		if s.effects.opaque {
			others.UnknownStep = s.Name
		}
	}
	return others
}

// The minor versions of function-auto-ready v0 that brought its checks of types, and CEL rules.
const (
	minorWithChecks = 6
	minorWithCEL    = 7
)

// autoReadyAfter says what the function-auto-ready steps after a step do with a resource.
func (p *Pipeline) autoReadyAfter(step int, r readiness.Resource) diagnosis.OtherSteps {
	builtIn, gvk := diagnosis.AfterAutoReady(r), object.TypeOf(r.Observed).GVK()
	hasCheck := builtIn.Action != diagnosis.MarksOnReadyTrue
	others := diagnosis.OtherSteps{AutoReadyWouldCheck: hasCheck}
	for _, s := range p.steps[step+1:] {
		if s.function != AutoReady {
			continue
		}
		this := builtIn
		hasCELRule := object.Has(s.effects.celRules, gvk.Group+"_"+gvk.Version+"_"+gvk.Kind)
		switch {
		case hasCELRule && !s.isOlderThan(minorWithCEL):
			this.Action = diagnosis.JudgesByCEL
		case hasCheck && !s.isOlderThan(minorWithChecks):
			this.ActorMayBeOld = s.version == nil
		case hasCELRule:
			this.Action, this.AutoReadyNeeds = diagnosis.MarksOnReadyTrue, "v0.7.0"
		case hasCheck:
			this.Action, this.AutoReadyNeeds = diagnosis.MarksOnReadyTrue, "v0.6.0"
		}
		if this.Action > others.Action {
			others = this
		}
	}
	return others
}

func (s Step) isOlderThan(minor uint) bool {
	return s.version != nil && s.version.Major() == 0 && s.version.Minor() < minor
}

// runsOnlyBefore is true if the pipeline runs a function, but not after a step.
func (p *Pipeline) runsOnlyBefore(f Function, step int) bool {
	last := p.lastRunning(f)
	return last >= 0 && last < step
}

// place names a step in a message.
func (p *Pipeline) place(s Step) string {
	if p.Legacy {
		return "spec.resources"
	}
	return "step " + text.Quote(s.Name)
}
