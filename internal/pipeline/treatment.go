package pipeline

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Treatment is what the rest of a pipeline does with one resource.
type Treatment struct {
	// Action is the most that any of them is known to do, and Actor the one that
	// does it, in words. ActorMayBeOld is true for function-auto-ready of an unknown version.
	Action        Action
	Actor         string
	ActorMayBeOld bool

	// WriterChecksIt is true if the last step to write the resource gives it a Check. While that fails, other steps can still mark.
	WriterChecksIt bool

	// AutoReadyWouldCheck is true if no function-auto-ready step counts for the resource,
	// and one would have a check for its type.
	AutoReadyWouldCheck bool

	// AutoReadyNeeds is the version that has the check, if the installed one is older.
	AutoReadyNeeds string

	// Writer names the step that writes the resource anew, which drops the marks of all
	// the steps before it. The flags say which functions run only before it.
	Writer                          string
	OursTooEarly, AutoReadyTooEarly bool

	// WriterNamesIt is true if that step has the resource's whole name, and not one that it computes.
	WriterNamesIt bool

	// These name steps whose ready annotation may make the resource ready, or unready.
	MarkingStep, HoldingStep string

	// UnknownStep names a step that may mark anything, as we cannot tell what it does.
	UnknownStep string

	// RunsNoFunction is true for a Composition whose mode is Resources.
	RunsNoFunction bool
}

// An Action is what another step does with a resource.
type Action int

// The values of Action. Where two apply, the greater one decides.
const (
	NoAction Action = iota
	MarksOnOwnCheck
	MarksOnReadyTrue
	JudgesHealth // by one of function-auto-ready's own checks
	MarksOnExistence
	JudgesByCEL
)

// LastListing returns the index of the last patch-and-transform step that lists a resource, or -1.
func (p *Pipeline) LastListing(name string) int {
	return p.Last(func(s Step) bool {
		_, listed := s.Entries[name]
		return listed
	})
}

// WritersOf returns the index of each step that may be the last to write a resource, or just -1 if we see none.
// No mark from before that step lasts. There can be several, as a template may skip a resource or compute its name.
func (p *Pipeline) WritersOf(name string) []int {
	var writers []int
	lastCertain := p.Last(func(s Step) bool { return s.alwaysWrites(name) })
	for i := max(lastCertain, 0); i < len(p.Steps); i++ {
		// Most steps that we can't read leave the resources of earlier ones alone.
		if s := p.Steps[i]; s.MayWrite(name) && (len(writers) == 0 || s.Composes != No && !s.Opaque) {
			writers = append(writers, i)
		}
	}
	if len(writers) == 0 {
		return []int{-1}
	}
	return writers
}

// TreatmentOf says what all the steps but ours do with a resource that this step writes.
func (p *Pipeline) TreatmentOf(r readiness.Resource, writer int) Treatment {
	namesIt := func(s Step) bool { return s.Names(r.Name) }
	if i := p.Last(func(s Step) bool { return s.addsUnlisted(r) }); i >= 0 && !slices.ContainsFunc(p.Steps, namesIt) {
		return Treatment{Action: MarksOnExistence, Actor: p.Steps[i].Place()}
	}
	others := p.autoReadyAfter(writer, r)
	others.RunsNoFunction = p.Legacy
	if writer >= 0 {
		s := p.Steps[writer]
		others.Writer, others.WriterNamesIt = s.Name, s.Names(r.Name)
		others.OursTooEarly = p.runsOnlyBefore(AlwaysReady, writer)
		others.AutoReadyTooEarly = p.runsOnlyBefore(AutoReady, writer)
		if action := s.Entries[r.Name].Action; action == MarksOnOwnCheck {
			others.WriterChecksIt = true
		} else if action > others.Action {
			others.Action, others.Actor, others.ActorMayBeOld = action, "its readiness check in "+s.Place(), false
		}
	}

	for _, s := range p.Steps[max(writer, 0):] {
		for _, o := range s.Outputs {
			if o.MayMark && o.mayBe(r.Name) {
				others.MarkingStep = s.Name
			}
			if o.MayHold && o.mayBe(r.Name) {
				others.HoldingStep = s.Name
			}
		}
		if s.Opaque {
			others.UnknownStep = s.Name
		}
	}
	return others
}

// addsUnlisted is true for a resource that a step composes and marks by itself, though its input doesn't list it.
func (s Step) addsUnlisted(r readiness.Resource) bool {
	switch kind := r.Type().Kind; s.Function {
	case PatchAndTransform:
		return kind == "Secret" && strings.HasSuffix(r.Name, "-connection-secret") && s.hasConnectionDetails
	case sequencer:
		return strings.HasSuffix(kind, "Usage") && strings.HasSuffix(r.Name, "-usage") && object.Field(s.Input, "enableDeletionSequencing").Bool()
	}
	return false
}

// The minor versions of function-auto-ready v0 that brought its checks of types, and CEL rules.
const (
	minorWithChecks = 6
	minorWithCEL    = 7
)

// autoReadyAfter says what the function-auto-ready steps after a step do with a resource.
func (p *Pipeline) autoReadyAfter(step int, r readiness.Resource) Treatment {
	builtIn, gvk := AfterAutoReady(r), object.TypeOf(r.Observed).GVK()
	hasCheck := builtIn.Action != MarksOnReadyTrue
	others := Treatment{AutoReadyWouldCheck: hasCheck}
	for _, s := range p.Steps[step+1:] {
		if s.Function != AutoReady {
			continue
		}
		this := builtIn
		hasCELRule := object.Has(s.celRules, gvk.Group+"_"+gvk.Version+"_"+gvk.Kind)
		switch {
		case hasCELRule && !s.isOlderThan(minorWithCEL):
			this.Action = JudgesByCEL
		case hasCheck && !s.isOlderThan(minorWithChecks):
			this.ActorMayBeOld = s.version == nil
		case hasCELRule:
			this.Action, this.AutoReadyNeeds = MarksOnReadyTrue, "v0.7.0"
		case hasCheck:
			this.Action, this.AutoReadyNeeds = MarksOnReadyTrue, "v0.6.0"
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
	last := p.LastRunning(f)
	return last >= 0 && last < step
}
