package lint

import (
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func lintOrder(p *pipeline.Pipeline) []Finding {
	firstOfOurs := p.FirstRunning(pipeline.AlwaysReady)
	if firstOfOurs == 0 {
		return []Finding{about(p.Steps[0], Error, "StepIsFirst", "it is the first step, so it sees no resources.",
			"move it after the steps that compose resources, and after "+pipeline.AutoReadyName)}
	}

	var found []Finding
	for i, s := range p.Steps {
		if autoReady, sure := autoReadyComesTooLateFor(p, i); sure != pipeline.No {
			found = append(found, about(s, severityOf(sure), "BeforeAutoReady",
				"it comes before "+pipeline.AutoReadyName+", whose health checks can't undo a mark.",
				howToPutAutoReadyFirst(p, i, autoReady)))
		}
	}
	// A repeat after the sequencer is harmless, as long as one use comes before it.
	if i := p.Sequencer(); i >= 0 && i < firstOfOurs {
		outcome := "can turn Ready without them"
		if object.Field(p.Steps[i].Input, "resetCompositeReadiness").Bool() {
			outcome = "stays unready"
		}
		found = append(found, about(p.Steps[firstOfOurs], Error, "AfterSequencer",
			"it comes after function-sequencer, which can't see its marks. "+
				"Resources that wait for one are never created, and the XR "+outcome+".",
			"move step "+text.Quote(p.Steps[i].Name)+" after it"))
	}
	return found
}

// lintLaterPatches passes over a resource with a check, even the default, as its author has said what to wait for.
func lintLaterPatches(p *pipeline.Pipeline) []Finding {
	var found []Finding
	ours := p.LastRunning(pipeline.AlwaysReady)
	for i := ours + 1; i < len(p.Steps); i++ {
		s := p.Steps[i]
		if names := s.EntryNames(func(e pipeline.Entry) bool { return e.Base == nil && !e.HasChecks }); len(names) > 0 {
			found = append(found, about(p.Steps[ours], Warning, "MarksErased",
				"step "+text.Quote(s.Name)+" patches "+text.Names(names)+" after it, which erases any mark. "+
					"That is harmless only for a resource that reports Ready.", repeatAfter(p, i)))
		}
	}
	return found
}

// repeatAfter never says to move our step, as a step after it may read its marks.
func repeatAfter(p *pipeline.Pipeline, i int) string {
	after := p.Steps[max(i, p.LastRunning(pipeline.AutoReady))]
	return "repeat it, with its input, after step " + text.Quote(after.Name)
}

// howToPutAutoReadyFirst moves our step at one index behind function-auto-ready at another, unless a step between needs our marks.
func howToPutAutoReadyFirst(p *pipeline.Pipeline, ours, autoReady int) string {
	for i := ours + 1; i < autoReady; i++ {
		if p.IsAGate(i) {
			return "repeat step " + text.Quote(p.Steps[autoReady].Name) + " before it"
		}
	}
	return "move it after step " + text.Quote(p.Steps[autoReady].Name)
}

// autoReadyComesTooLateFor returns the index of the function-auto-ready step after step i, if step i is
// ours, and how sure it is that step i gets to some resources before any such step has.
func autoReadyComesTooLateFor(p *pipeline.Pipeline, i int) (int, pipeline.Certainty) {
	next := slices.IndexFunc(p.Steps[i:], func(s pipeline.Step) bool { return s.Function == pipeline.AutoReady })
	if p.Steps[i].Function != pipeline.AlwaysReady || next < 0 {
		return -1, pipeline.No
	}
	composedSince := pipeline.No
	for _, earlier := range slices.Backward(p.Steps[:i]) {
		if earlier.Function == pipeline.AutoReady {
			return i + next, composedSince
		}
		composedSince = max(composedSince, earlier.Composes)
	}
	return i + next, pipeline.Surely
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
			overrides(p.Steps[autoReady], diagnosis.RestoreCheck)
		// An entry that only patches has the default check, and so marks on Ready=True.
		case listing > p.Checks[name].LastStep() && p.Steps[listing].Entries[name].Base == nil && p.MayReportReady(name):
			overrides(p.Steps[listing], "repeat the check in this step")
		}
	}
	return found
}
