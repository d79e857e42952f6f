package lint

import (
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func lintOrder(p *pipeline.Pipeline, fixes fixes) []Finding {
	var found []Finding
	last := p.Steps[p.LastRunning(pipeline.AlwaysReady)]
	if p.InputsDiffer() {
		found = append(found, about(last, Warning, "InputsDiffer",
			"the steps "+text.Names(p.Runs[pipeline.AlwaysReady])+" have different inputs. One can mark what another excludes, "+
				"and a rule that an early one lacks can leave a gate shut under a Ready XR.", diagnosis.OneInput))
	}
	if p.FirstRunning(pipeline.AlwaysReady) == 0 {
		return append(found, about(p.Steps[0], Error, StepIsFirst, "it is the first step, so it sees no resources.", howToLeaveFirstPlace(p)))
	}
	return slices.Concat(found, lintAutoReadyOrder(p, fixes), lintReaders(p, fixes))
}

// lintReaders finds the gates and sequencers that can't see our marks. It says nothing of a step that only may be a gate.
func lintReaders(p *pipeline.Pipeline, fixes fixes) []Finding {
	var found []Finding
	first, last := p.FirstRunning(pipeline.AlwaysReady), p.LastRunning(pipeline.AlwaysReady)
	for _, i := range p.ReadersWithoutARun() {
		switch {
		case i == p.Sequencer() && i < first:
			outcome := "can turn Ready without them"
			if object.Field(p.Steps[i].Input, "resetCompositeReadiness").Bool() {
				outcome = "stays unready"
			}
			found = append(found, about(p.Steps[first], Error, "AfterSequencer",
				"it comes after function-sequencer, which can't see its marks. "+
					"Resources that wait for one are never created, and the XR "+outcome+".", fixes.addRuns()))
		case i < len(p.Steps) && p.Steps[i].SurelyReadsMarks():
			found = append(found, about(p.Steps[last], Warning, "AfterGate",
				p.Steps[i].Place()+" reads marks, and function-always-ready doesn't run between it and the last step that writes resources. "+
					"So it may never create what it holds back, though the XR turns Ready.", fixes.addRuns()))
		}
	}
	return found
}

// lintLaterPatches passes over a resource with a check, even the default, as its author has said what to wait for.
func lintLaterPatches(p *pipeline.Pipeline, fixes fixes) []Finding {
	var found []Finding
	ours := p.LastRunning(pipeline.AlwaysReady)
	for i := ours + 1; i < len(p.Steps); i++ {
		s := p.Steps[i]
		if names := s.EntryNames(func(e pipeline.Entry) bool { return e.Base == nil && !e.HasChecks }); len(names) > 0 {
			found = append(found, about(p.Steps[ours], Warning, "MarksErased",
				"step "+text.Quote(s.Name)+" patches "+text.Names(names)+" after it, which erases any mark. "+
					"That is harmless only for a resource that reports Ready.", fixes.addRuns()))
		}
	}
	return found
}

// lintAutoReadyOrder is only about our last run. An earlier one may have to come first, to serve a gate.
func lintAutoReadyOrder(p *pipeline.Pipeline, fixes fixes) []Finding {
	ours := p.LastRunning(pipeline.AlwaysReady)
	next := slices.IndexFunc(p.Steps[ours:], func(s pipeline.Step) bool { return s.Function == pipeline.AutoReady })
	if next < 0 || !getsThereBeforeAutoReady(p.Steps[:ours]) {
		return nil
	}
	autoReady := ours + next

	fix := "move it after " + p.Steps[autoReady].Place()
	if p.PlacesForRuns() != "" {
		fix = fixes.addRuns()
	} else if reader := p.ReaderBetween(ours, autoReady); reader >= 0 {
		fix = "keep it, as " + p.Steps[reader].Place() + " reads its marks, and see whether " + pipeline.AutoReadyName + " can come sooner"
	}
	return []Finding{about(p.Steps[ours], Warning, "BeforeAutoReady",
		"it comes before "+pipeline.AutoReadyName+", whose health checks can't undo a mark.", fix)}
}

// getsThereBeforeAutoReady is true if function-auto-ready has not seen all that some steps may compose.
func getsThereBeforeAutoReady(earlier []pipeline.Step) bool {
	for _, s := range slices.Backward(earlier) {
		if s.Function == pipeline.AutoReady || s.Composes != pipeline.No {
			return s.Function != pipeline.AutoReady
		}
	}
	return true
}

// lintChecks finds the readiness checks that a later step can override.
func lintChecks(p *pipeline.Pipeline) []Finding {
	var found []Finding
	for _, name := range slices.Sorted(maps.Keys(p.Checks)) {
		overrides := func(s pipeline.Step, fix string) {
			found = append(found, about(s, Warning, "OverridesCheck",
				"it can mark "+text.Quote(name)+" while its "+p.Checks[name].String()+" fails.", fix))
		}
		listing, autoReady := p.LastListing(name), p.LastRunning(pipeline.AutoReady)
		switch {
		case listing < 0:
			// It stands in our own input, which is invalid.
		case autoReady > listing && p.AutoReadyCanMark(name):
			overrides(p.Steps[autoReady], diagnosis.KeepTheCheck)
		// An entry that only patches has the default check, and so marks on Ready=True.
		case listing > p.Checks[name].LastStep() && p.Steps[listing].Entries[name].Base == nil && p.MayReportReady(name):
			overrides(p.Steps[listing], "repeat the check in this step")
		}
	}
	return found
}
