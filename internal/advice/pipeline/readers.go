package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A reader of marks is a gate, a sequencer that delays creation, or Crossplane itself at the end of the pipeline.
// It is known by the index of its step. The pipeline's length stands for the end.

// isAReader takes the index of a step, or the pipeline's length.
func (p *Pipeline) isAReader(i int) bool {
	if i == len(p.Steps) {
		return true
	}
	if p.Steps[i].MayHideAGate() && i > 0 {
		// We can't read it, so we go by whether it stands where it has marks to read.
		return p.Steps[i-1].Function == AutoReady || p.Steps[i-1].Function == AlwaysReady
	}
	return p.Steps[i].SurelyReadsMarks()
}

// SurelyReadsMarks is true if the step's input shows it to be a gate, or a sequencer that delays creation.
func (e Effects) SurelyReadsMarks() bool {
	return e.DelaysCreation || e.readsMarks && e.Composes != No
}

// MayHideAGate is true for a step that runs code which we can't read.
func (e Effects) MayHideAGate() bool {
	return e.Opaque && len(e.Outputs) > 0
}

// ReadersWithoutARun returns each reader that needs a new run of our step directly before it, as none comes after
// the last step before it that writes resources. A new run also serves any later reader, until a step writes again.
func (p *Pipeline) ReadersWithoutARun() []int {
	var readers []int
	hasRun, needsRun := false, false
	for i, s := range p.Steps {
		if needsRun && p.isAReader(i) {
			readers = append(readers, i)
			hasRun, needsRun = true, false
		}
		switch {
		case s.Function == AlwaysReady && i > 0:
			hasRun, needsRun = true, false
		case s.Composes != No, len(s.Entries) > 0, p.writesALiveResource(i):
			needsRun = true
		case len(s.Outputs) > 0 && !hasRun:
			// Many unknown functions write nothing, so one counts only before our first run.
			needsRun = true
		}
	}
	if needsRun || !hasRun && !p.HasOurStep() {
		readers = append(readers, len(p.Steps))
	}
	return readers
}

// StepsWithoutARun is ReadersWithoutARun without the end. The XR can turn Ready while one of these withholds a resource.
func (p *Pipeline) StepsWithoutARun() []Step {
	var steps []Step
	for _, i := range p.ReadersWithoutARun() {
		if i < len(p.Steps) {
			steps = append(steps, p.Steps[i])
		}
	}
	return steps
}

// PlacesForRuns says where each of those new runs goes. It is empty if none is needed.
func (p *Pipeline) PlacesForRuns() string {
	var places []string
	for _, i := range p.ReadersWithoutARun() {
		if i < len(p.Steps) {
			places = append(places, "directly before "+p.Steps[i].Place())
		} else {
			places = append(places, "after "+p.Steps[i-1].Place())
		}
	}
	return text.Join(places, "and")
}

// Sequencer returns the index of the first step that delays the creation of resources, or -1.
func (p *Pipeline) Sequencer() int {
	return slices.IndexFunc(p.Steps, func(s Step) bool { return s.DelaysCreation })
}

// ReaderBetween returns the first reader between two steps, or -1.
func (p *Pipeline) ReaderBetween(from, to int) int {
	for i := from + 1; i < to; i++ {
		if p.isAReader(i) {
			return i
		}
	}
	return -1
}
