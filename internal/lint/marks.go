package lint

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// These rules ask what marks the resources of each step.

// lintMarks reports the later steps whose resources need our mark, and then the other steps whose resources need function-auto-ready.
func lintMarks(p *pipeline.Pipeline) []Finding {
	ours := p.LastRunning(pipeline.AlwaysReady)
	var found, composedLater []Finding
	for i, s := range p.Steps {
		step, need := text.Quote(s.Name), pipeline.No
		if i > ours {
			need = min(s.Composes, needsOurMark(p, i))
		}
		switch need {
		case pipeline.Surely:
			composedLater = append(composedLater, about(p.Steps[ours], Error, "ComposedLater",
				"step "+step+" composes resources after it, which it never sees.", moveAfter(s)))
		case pipeline.Perhaps:
			composedLater = append(composedLater, about(p.Steps[ours], Warning, "ComposedLater",
				"we can't tell whether step "+step+" composes resources that need a mark after it. It would never see those.",
				moveAfter(s)))
		default:
			if names := needAutoReady(p, i); len(names) > 0 {
				found = append(found, about(p.Steps[ours], Warning, "NoAutoReady",
					"step "+step+" composes "+inWords(names)+", whose readiness no step checks.",
					"add "+pipeline.AutoReadyName+" after step "+step))
			}
		}
	}
	// A first step has its own finding.
	if p.FirstRunning(pipeline.AlwaysReady) == 0 {
		return found
	}
	return append(composedLater, found...)
}

// needsOurMark says how sure it is that step i, which comes after the last of ours, composes something for us to mark.
func needsOurMark(p *pipeline.Pipeline, i int) pipeline.Certainty {
	need := pipeline.No
	for _, c := range p.Steps[i].Composed() {
		action := p.TreatmentOf(c.Resource, i).Marker.Action
		if c.HasOwnVerdict || action == pipeline.MarksOnExistence || action == pipeline.JudgesByCEL {
			continue
		}
		if isSelected(p.OurSteps(), c) {
			return pipeline.Surely
		}
		autoReadyHasACheck := pipeline.AutoReadyAction(c.Resource) != pipeline.MarksOnReadyTrue
		if !autoReadyHasACheck && !readiness.ReadFacts(c.Resource).GetsReadyCondition() {
			need = pipeline.Perhaps
		}
	}
	return need
}

// needAutoReady names what step i composes that function-auto-ready could mark, if nothing else does.
func needAutoReady(p *pipeline.Pipeline, i int) []string {
	var names []string
	for _, c := range p.Steps[i].Composed() {
		others := p.TreatmentOf(c.Resource, max(i, p.LastListing(c.Name)))
		if c.HasOwnVerdict || p.Checks[c.Name] != nil || others.Doubts.UnknownStep != "" || isSelected(p.Steps[i:], c) {
			continue
		}
		waitsForReadyInVain := others.Marker.Action == pipeline.MarksOnReadyTrue && others.AutoReady.WouldCheck
		if others.Marker.Action == pipeline.NoAction || waitsForReadyInVain {
			names = append(names, c.Name)
		}
	}
	return names
}

// isSelected is true if one of our steps among these marks the resource, or will once it has its readyConditions.
func isSelected(steps []pipeline.Step, c pipeline.Composed) bool {
	return slices.ContainsFunc(steps, func(s pipeline.Step) bool {
		if s.Policy == nil {
			return false
		}
		v := s.Policy.Decide(c.Resource, nil)
		// A wildcard skips some kinds, so it takes the resource's name to be sure of one whose kind is computed.
		if c.Type().Kind == "" && !v.By.IsExactFor(v.Facts) {
			return false
		}
		return v.Marked() || v.Reason == readiness.AwaitingConditions
	})
}

// lintWorkarounds finds what other steps mark whatever its health, or may.
func lintWorkarounds(p *pipeline.Pipeline) []Finding {
	const remove = "remove it from each resource that function-always-ready marks; the others need function-auto-ready or a rule first"
	var found []Finding
	for _, s := range p.Steps {
		if names := outputNames(s, func(o pipeline.Output) bool { return o.AlwaysMarks() }); len(names) > 0 {
			found = append(found, about(s, Warning, "ReadyAnnotation",
				"it sets a ready annotation on "+inWords(names)+", which decides before function-always-ready can, "+
					"even for a resource that is missing or failing.", remove))
		}
		if names := outputNames(s, func(o pipeline.Output) bool { return o.MayMark && !o.AlwaysMarks() }); len(names) > 0 {
			found = append(found, about(s, Warning, "ReadyAnnotation",
				"it may set a ready annotation on "+inWords(names)+", which decides before function-always-ready can.",
				`if it stands for a check of health, keep it, and write "False" while that check fails. If not, `+remove))
		}
		if names := s.EntryNames(func(e pipeline.Entry) bool { return e.Action == pipeline.MarksOnExistence }); len(names) > 0 {
			found = append(found, about(s, Warning, "NoneCheck",
				"a readiness check such as None marks "+text.Names(names)+" even while failing or being deleted.",
				"remove it from each resource that function-always-ready marks, or that reports Ready, "+
					"which patch-and-transform then waits for; "+
					"give any other a check of its health instead, or a rule first"))
		}
	}
	return found
}

func outputNames(s pipeline.Step, test func(pipeline.Output) bool) []string {
	var names []string
	for _, o := range s.Outputs {
		if test(o) {
			names = append(names, o.Name())
		}
	}
	return names
}

// inWords names some resources, unless one has no name that we can read.
func inWords(names []string) string {
	if slices.Contains(names, "") {
		return "resources"
	}
	return text.Names(slices.Compact(slices.Sorted(slices.Values(names))))
}
