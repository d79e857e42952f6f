package pipeline

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Treatment is what all the steps but ours do with one resource.
type Treatment struct {
	Writer    Writer
	Marker    Marker
	AutoReady AutoReadyGap
	Doubts    Doubts
}

// A Writer is the last step to write a resource. That drops the marks of all the steps before it.
type Writer struct {
	// Step is its name, or empty if we see no step write the resource.
	Step string

	// NamesIt is true if it has the resource's whole name, and not one that it computes.
	NamesIt bool

	// ChecksIt is true if it gives the resource a Check. While that fails, other steps can still mark.
	ChecksIt bool

	// These are true if the pipeline runs that function, but only before the writer.
	DropsOurMark, DropsAutoReadysMark bool
}

// A Marker is the step that does the most to mark a resource.
type Marker struct {
	Action Action

	// Actor names it in a message.
	Actor string

	// IsTheWriter is true if it is the last step to write the resource, and not a later function-auto-ready.
	IsTheWriter bool

	// MayBeOld is true for function-auto-ready of an unknown version.
	MayBeOld bool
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

// An AutoReadyGap is what function-auto-ready could do for a resource, and does not in this pipeline.
type AutoReadyGap struct {
	// WouldCheck is true if it has a check for the resource's type, but does not run after the writer.
	WouldCheck bool

	// NewerVersion is the one that has the check, if the installed one is older.
	NewerVersion string
}

// Doubts name the steps that may decide on a resource in ways that we can't predict.
type Doubts struct {
	// A ready annotation in these may make it ready, or unready.
	MarkingStep, HoldingStep string

	// UnknownStep may mark anything, as we cannot tell what it does.
	UnknownStep string
}

// LastListing returns the index of the last patch-and-transform step that lists a resource, or -1.
func (p *Pipeline) LastListing(name string) int {
	return p.Last(func(s Step) bool {
		_, listed := s.Entries[name]
		return listed
	})
}

// NoWriter stands for the index of a step, where we see none write a resource.
const NoWriter = -1

// WritersOf returns the index of each step that may be the last to write a resource, or just NoWriter.
// There can be several, as a template may skip a resource or compute its name.
func (p *Pipeline) WritersOf(r readiness.Resource) []int {
	var writers []int
	lastCertain := p.Last(func(s Step) bool { return s.alwaysWrites(r.Name) })
	for i := max(lastCertain, 0); i < len(p.Steps); i++ {
		s := p.Steps[i]
		// Most steps that we can't read leave the resources of earlier ones alone.
		mayWriteItAgain := s.Composes != No && !s.Opaque || s.Function == PatchAndTransform
		if s.MayWrite(r) && (len(writers) == 0 || mayWriteItAgain) {
			writers = append(writers, i)
		}
	}
	if len(writers) == 0 {
		return []int{NoWriter}
	}
	return writers
}

// TreatmentOf says what all the steps but ours do with a resource, if the step at this index is the last to write it.
func (p *Pipeline) TreatmentOf(r readiness.Resource, writer int) Treatment {
	adder := p.Last(func(s Step) bool { return s.addsUnlisted(r) })
	if adder >= 0 && !slices.ContainsFunc(p.Steps, func(s Step) bool { return s.Names(r.Name) }) {
		return Treatment{Marker: Marker{Action: MarksOnExistence, Actor: p.Steps[adder].Place()}}
	}

	t := Treatment{Doubts: doubtsIn(p.Steps[max(writer, 0):], r)}
	t.Marker, t.AutoReady = autoReadyIn(p.Steps[writer+1:], r)
	if writer == NoWriter {
		return t
	}

	s := p.Steps[writer]
	action := s.Entries[r.Name].Action
	t.Writer = Writer{
		Step:                s.Name,
		NamesIt:             s.Names(r.Name),
		ChecksIt:            action == MarksOnOwnCheck,
		DropsOurMark:        p.runsOnlyBefore(AlwaysReady, writer),
		DropsAutoReadysMark: p.runsOnlyBefore(AutoReady, writer),
	}
	if !t.Writer.ChecksIt && action > t.Marker.Action {
		check := "its readiness check in "
		if !s.Entries[r.Name].HasChecks {
			check = "the default readiness check in "
		}
		t.Marker = Marker{Action: action, Actor: check + s.Place(), IsTheWriter: true}
	}
	return t
}

// autoReadyIn says what the function-auto-ready steps among these do with a resource, and what they leave undone.
func autoReadyIn(steps []Step, r readiness.Resource) (Marker, AutoReadyGap) {
	var best Marker
	gap := AutoReadyGap{WouldCheck: AutoReadyAction(r) != MarksOnReadyTrue}
	for _, s := range steps {
		if s.Function != AutoReady {
			continue
		}
		if marker, newerVersion := s.autoReadyMarker(r); marker.Action > best.Action {
			best = marker
			gap = AutoReadyGap{NewerVersion: newerVersion}
		}
	}
	return best, gap
}

func doubtsIn(steps []Step, r readiness.Resource) Doubts {
	var doubts Doubts
	kind := r.Type().GroupKind()
	for _, s := range steps {
		for _, o := range s.Outputs {
			if o.MayMark && o.mayBe(r.Name, kind) {
				doubts.MarkingStep = s.Name
			}
			if o.MayHold && o.mayBe(r.Name, kind) {
				doubts.HoldingStep = s.Name
			}
		}
		if s.Opaque {
			doubts.UnknownStep = s.Name
		}
	}
	return doubts
}

// addsUnlisted is true for a resource that a step composes and marks by itself, though its input doesn't list it.
func (s Step) addsUnlisted(r readiness.Resource) bool {
	switch kind := r.Type().Kind; s.Function {
	case PatchAndTransform:
		return kind == "Secret" && strings.HasSuffix(r.Name, "-connection-secret") && s.hasConnectionDetails
	case sequencer:
		ordersDeletion := object.Field(s.Input, "enableDeletionSequencing").Bool()
		return ordersDeletion && strings.HasSuffix(kind, "Usage") && strings.HasSuffix(r.Name, "-usage")
	}
	return false
}

// runsOnlyBefore is true if the pipeline runs a function, but not after a step.
func (p *Pipeline) runsOnlyBefore(f Function, step int) bool {
	last := p.LastRunning(f)
	return last >= 0 && last < step
}
