package lint

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// We say to remove a workaround only where our step surely takes over. Otherwise a gate could shut,
// and Crossplane would delete what it holds.

// lintWorkarounds finds what other steps mark whatever its health, and the checks that templates make.
func lintWorkarounds(p *pipeline.Pipeline) []Finding {
	var found []Finding
	orderIsRight := diagnosis.ObstacleInTheOrder(p) == nil
	hasAConditionalCheck := map[string]bool{}
	for i := range p.Steps {
		for e := range checks.Entries(p.Steps[i].Input) {
			hasAConditionalCheck[e.Name] = hasAConditionalCheck[e.Name] || e.IsConditional && checks.MeaningOf(e.Checks) == checks.Own
		}
		w := workarounds{step: p.Steps[i], later: p.Steps[i+1:], orderIsRight: orderIsRight}
		found = slices.Concat(found, w.readyAnnotations(), w.noneChecks(p, hasAConditionalCheck))
	}
	return found
}

// workarounds are those of one step.
type workarounds struct {
	step  pipeline.Step
	later []pipeline.Step

	// orderIsRight is true if every gate and sequencer gets the same marks of ours as the end of the pipeline.
	orderIsRight bool
}

// selection says how sure it is that a later run of our step selects a resource.
func (w workarounds) selection(c pipeline.Composed) pipeline.Certainty {
	selected := pipeline.No
	for _, s := range w.later {
		if s.Function == pipeline.AlwaysReady {
			selected = max(selected, pipeline.Selects(s.Policy, c))
		}
	}
	return selected
}

// takesOver is true if a later run of our step surely marks a resource once that is ready.
func (w workarounds) takesOver(c pipeline.Composed) bool {
	return slices.ContainsFunc(w.later, func(s pipeline.Step) bool {
		if s.Function != pipeline.AlwaysReady || pipeline.Selects(s.Policy, c) != pipeline.Surely {
			return false
		}
		// A wildcard also selects kinds that it never marks, as they have other conditions than Ready.
		v := s.Policy.Decide(c.Resource, nil)
		return v.By.IsExactFor(v.Facts) || v.Facts.Kind.Class == readiness.Known
	})
}

// ifNoGateNeedsIt returns a fix that removes a workaround, unless a later step may be reading the workaround's mark.
func (w workarounds) ifNoGateNeedsIt(fix string) string {
	if !w.orderIsRight {
		return "keep it until every step that reads marks has a run of function-always-ready before it, all with the same input"
	}
	for _, s := range w.later {
		if s.Function == pipeline.AlwaysReady {
			break
		}
		if s.MayHideAGate() {
			return "keep it if " + s.Place() + ", which we can't read, waits for that mark. If you know that it doesn't, " + fix
		}
	}
	return fix
}

const removeIt = "remove it, as function-always-ready gives that mark"

// noneChecks passes over a resource with a check under a condition. None is how an author ends a wait for that, which may be endless.
func (w workarounds) noneChecks(p *pipeline.Pipeline, hasAConditionalCheck map[string]bool) []Finding {
	var selected, others []string
	for _, name := range w.step.EntryNames(func(e pipeline.Entry) bool { return e.Action == pipeline.MarksOnExistence }) {
		switch {
		case hasAConditionalCheck[name]:
		case w.takesOver(pipeline.Composed{Resource: p.BaseOf(name)}):
			selected = append(selected, name)
		default:
			others = append(others, name)
		}
	}

	var found []Finding
	add := func(names []string, fix string) {
		if len(names) > 0 {
			found = append(found, about(w.step, Warning, "NoneCheck",
				"a readiness check such as None marks "+diagnosis.InWords(names)+" even while failing or being deleted.", w.ifNoGateNeedsIt(fix)))
		}
	}
	add(selected, removeIt)
	add(others, "drop the check of a resource that reports Ready, which patch-and-transform then waits for. "+
		"Give any other a check of its health instead, or a rule first")
	return found
}

// An annotationUse is what a ready annotation means for a resource, beside our step. Each use gets a finding of its own.
type annotationUse int

const (
	// With these three, the annotation is "True" or absent.
	withheldAndSelected annotationUse = iota
	withheldAndPerhapsSelected
	withheldAndNotSelected

	trueOrFalse
	alwaysTrueAndTakenOver
	alwaysTrue
	useCount
)

func (w workarounds) readyAnnotations() []Finding {
	var names [useCount][]string
	for _, o := range w.step.Outputs {
		if o.MayMark {
			use := w.useOf(o)
			names[use] = append(names[use], o.Name())
		}
	}
	var found []Finding
	for use := range useCount {
		if len(names[use]) > 0 {
			message, fix := w.words(use, diagnosis.InWords(names[use]))
			found = append(found, about(w.step, Warning, "ReadyAnnotation", message, fix))
		}
	}
	return found
}

func (w workarounds) useOf(o pipeline.Output) annotationUse {
	switch selected := w.selection(o.Composed()); {
	case o.AlwaysMarks() && w.takesOver(o.Composed()):
		return alwaysTrueAndTakenOver
	case o.AlwaysMarks():
		return alwaysTrue
	case !o.MayBeWithheld:
		return trueOrFalse
	case selected == pipeline.Surely:
		return withheldAndSelected
	case selected == pipeline.Perhaps:
		return withheldAndPerhapsSelected
	}
	return withheldAndNotSelected
}

func (w workarounds) words(use annotationUse, resources string) (message, fix string) {
	const keepTheCheck = "if it stands for a check of health, " + diagnosis.SayFalse
	withholds := "it may withhold its ready annotation from " + resources + ". While that is absent, "
	always := "it sets a ready annotation on " + resources + ", which decides before function-always-ready can, " +
		"even for a resource that is missing or failing."
	switch use {
	case withheldAndSelected:
		return withholds + "function-always-ready will give the mark instead, so the XR no longer waits.", keepTheCheck
	case withheldAndPerhapsSelected:
		return withholds + "function-always-ready may give the mark instead, so that the XR no longer waits.", keepTheCheck
	case withheldAndNotSelected:
		return withholds + pipeline.AutoReadyName + " can give the mark instead. function-always-ready does not select it.", keepTheCheck
	case trueOrFalse:
		return "it chooses a ready annotation for " + resources + `. "True" and "False" stand, ` +
				"but with any other value, a later step may give a mark.",
			"keep it if it stands for a check of health, and make sure that it says False whenever that check fails"
	case alwaysTrueAndTakenOver:
		return always, w.ifNoGateNeedsIt(removeIt)
	}
	return always, "keep it until a rule or " + pipeline.AutoReadyName + " gives the mark to every step that reads one; " +
		diagnosis.SeeMigrating
}
