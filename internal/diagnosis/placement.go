package diagnosis

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
)

// This file says where a patch needs new steps. Marks are read by each gate, and by Crossplane at the end. So before each of
// those, and after the last step that writes a stuck resource, must come the steps that mark it.
// Our step is repeated and never moved, as the steps after it may read its marks.

// additions maps the index of a step to the functions that are to run just before it. The pipeline's length stands for its end.
func (p Patch) additions() map[int][]pipeline.Function {
	plan := placement{Patch: p, added: map[int][]pipeline.Function{}, writer: pipeline.NoWriter}
	for i, s := range p.pipeline.Steps {
		hasMarksToRead := plan.writer != pipeline.NoWriter && p.pipeline.IsAGate(i)
		if willMove := s.DelaysCreation && p.movesTheSequencer(); hasMarksToRead && !willMove {
			plan.markBefore(i)
		}
		if slices.ContainsFunc(p.stuck, s.MayWrite) {
			plan.writer = i
		}
	}
	plan.markBefore(p.endOfComposing())
	return plan.added
}

// endOfComposing is the end of the pipeline, less any function-sequencer steps there.
func (p Patch) endOfComposing() int {
	return p.pipeline.Last(func(s pipeline.Step) bool { return !s.DelaysCreation }) + 1
}

// movesTheSequencer is true if our first step goes at the end, and a function-sequencer step has to follow it there.
func (p Patch) movesTheSequencer() bool {
	sequencer := p.pipeline.Sequencer()
	return !p.pipeline.HasOurStep() && sequencer >= 0 && sequencer < p.endOfComposing()
}

// A placement is the additions so far, on the way through a pipeline.
type placement struct {
	Patch

	added map[int][]pipeline.Function

	// writer is the last step so far that may write a stuck resource.
	writer int
}

// markBefore adds the steps that are lacking between the writer and a step that reads marks.
func (pl *placement) markBefore(reader int) {
	earlier := pipeline.Pipeline{Steps: pl.pipeline.Steps[:reader]}
	autoReady, ours := earlier.LastRunning(pipeline.AutoReady), earlier.LastRunning(pipeline.AlwaysReady)

	since, at := pl.writer, reader
	if pl.pipeline.HasOurStep() {
		at = max(since, autoReady) + 1
	} else {
		// Our first step is to see all that is composed, and not just what is stuck today.
		since = max(since, earlier.Last(func(s pipeline.Step) bool { return s.Composes != pipeline.No }))
	}

	if ours > since {
		at = ours
	}
	lacksOurs := pl.needsOurStep && ours <= since && !pl.hasAdded(pipeline.AlwaysReady, since)
	// A new run of ours must not get to a resource before function-auto-ready does.
	wantsAutoReady := pl.needsAutoReady || lacksOurs && pl.pipeline.LastRunning(pipeline.AutoReady) >= reader
	if wantsAutoReady && autoReady <= since && !pl.hasAdded(pipeline.AutoReady, since) {
		pl.added[at] = append(pl.added[at], pipeline.AutoReady)
	}
	if lacksOurs {
		pl.added[at] = append(pl.added[at], pipeline.AlwaysReady)
	}
}

// hasAdded is true if a new step runs a function after the step at an index.
func (pl *placement) hasAdded(f pipeline.Function, after int) bool {
	for at, functions := range pl.added {
		if at > after && slices.Contains(functions, f) {
			return true
		}
	}
	return false
}
