package pipeline

import (
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func (p *Pipeline) lintOrder() []Finding {
	firstOfOurs := p.first(AlwaysReady)
	if firstOfOurs == 0 {
		return []Finding{p.steps[0].finding(Error, "StepIsFirst", "it is the first step, so it sees no resources.",
			"move it after the steps that compose resources, and after "+diagnosis.AutoReady)}
	}

	found := p.lintLaterComposing()
	for i, s := range p.steps {
		if autoReady, sure := p.autoReadyComesTooLateFor(i); sure != no {
			found = append(found, s.finding(sure.severity(), "BeforeAutoReady",
				"it comes before "+diagnosis.AutoReady+", whose health checks can't undo a mark.", "move it after step "+text.Quote(autoReady.Name)))
		}
	}
	// A repeat after the sequencer is harmless, as long as one use comes before it.
	if i := p.sequencer(); i >= 0 && i < firstOfOurs {
		outcome := "can turn Ready without them"
		if object.Field(p.steps[i].input, "resetCompositeReadiness").Bool() {
			outcome = "stays unready"
		}
		found = append(found, p.steps[firstOfOurs].finding(Error, "AfterSequencer",
			"it comes after function-sequencer, which can't see its marks. Resources that wait for one are never created, and the XR "+outcome+".",
			"move step "+text.Quote(p.steps[i].Name)+" after it"))
	}
	return found
}

func (p *Pipeline) lintLaterComposing() []Finding {
	ours, lastComposing := p.lastRunning(AlwaysReady), p.last(func(s Step) bool { return s.effects.composes != no })
	if lastComposing < ours {
		return nil
	}
	fix := moveAfter(p.steps[lastComposing])
	if i := p.last(func(s Step) bool { return s.effects.composes == surely }); i > ours {
		return []Finding{p.steps[ours].finding(Error, "ComposedLater", "step "+text.Quote(p.steps[i].Name)+" composes resources after it, which it never sees.", fix)}
	}
	return []Finding{p.steps[ours].finding(Warning, "ComposedLater",
		"we can't tell whether step "+text.Quote(p.steps[lastComposing].Name)+" composes resources after it. It would never see those.", fix)}
}

// lintLaterPatches passes over a resource with a check, even the default, as its author has said what to wait for.
func (p *Pipeline) lintLaterPatches() []Finding {
	var found []Finding
	ours := p.lastRunning(AlwaysReady)
	for _, s := range p.steps[ours+1:] {
		if names := s.effects.entryNames(func(e entry) bool { return e.base == nil && !e.hasChecks }); len(names) > 0 {
			found = append(found, p.steps[ours].finding(Warning, "MarksErased",
				"step "+text.Quote(s.Name)+" patches "+text.Names(names)+" after it, which erases any mark. That is harmless only for a resource that reports Ready.", moveAfter(s)))
		}
	}
	return found
}

func moveAfter(s Step) string {
	return "move it after step " + text.Quote(s.Name) + ", or repeat it there"
}

// autoReadyComesTooLateFor returns the function-auto-ready step after step i, if step i is
// ours, and how sure it is that step i gets to some resources before any such step has.
func (p *Pipeline) autoReadyComesTooLateFor(i int) (Step, certainty) {
	next := slices.IndexFunc(p.steps[i:], func(s Step) bool { return s.function == AutoReady })
	if p.steps[i].function != AlwaysReady || next < 0 {
		return Step{}, no
	}
	composedSince := no
	for _, earlier := range slices.Backward(p.steps[:i]) {
		if earlier.function == AutoReady {
			return p.steps[i+next], composedSince
		}
		composedSince = max(composedSince, earlier.effects.composes)
	}
	return p.steps[i+next], surely
}

// lintChecks finds the readiness checks that a later function-auto-ready step can override.
func (p *Pipeline) lintChecks() []Finding {
	var found []Finding
	for _, name := range slices.Sorted(maps.Keys(p.checks)) {
		if i := p.writerOf(name); p.lastRunning(AutoReady) > i && p.autoReadyCanMark(name) {
			found = append(found, p.steps[p.lastRunning(AutoReady)].finding(Warning, OverridesCheck,
				"it can mark "+text.Quote(name)+" while its readiness check "+p.checks[name]+" in "+p.place(p.steps[i])+" fails.", diagnosis.RestoreCheck))
		}
	}
	return found
}

// autoReadyCanMark is false for a resource whose kind has no Ready condition, and no check in function-auto-ready.
func (p *Pipeline) autoReadyCanMark(name string) bool {
	r := readiness.Resource{Name: name}
	for _, s := range p.steps {
		if base := s.effects.entries[name].base; base != nil {
			r.Observed = base
		}
	}
	class := readiness.ReadFacts(r).Kind.Class
	return diagnosis.AfterAutoReady(r).Action != diagnosis.MarksOnReadyTrue || class == readiness.Unlisted || class == readiness.ReportsReady
}
