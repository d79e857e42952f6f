package lint

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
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
				"step "+step+" composes resources after it, which it never sees.", repeatAfter(p, i)))
		case pipeline.Perhaps:
			composedLater = append(composedLater, about(p.Steps[ours], Warning, "ComposedLater",
				"we can't tell whether step "+step+" composes resources that need a mark after it. It would never see those.",
				repeatAfter(p, i)))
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
	// With our annotation anywhere in the step, any of its resources may be excluded.
	mayAnnotate := p.Steps[i].Opaque || strings.Contains(object.FlowYAML(p.Steps[i].Input.Value()), v1beta1.AnnotationReady)
	need := pipeline.No
	for _, c := range p.Steps[i].Composed() {
		others := p.TreatmentOf(c.Resource, i)
		if action := others.Marker.Action; c.HasOwnVerdict || action == pipeline.MarksOnExistence || action == pipeline.JudgesByCEL {
			continue
		}
		autoReadyHasACheck := pipeline.AutoReadyAction(c.Resource) != pipeline.MarksOnReadyTrue
		switch selected := isSelected(p.OurSteps(), c); {
		case selected && !mayAnnotate && onlyOurStepCouldMark(p, i, c, others):
			return pipeline.Surely
		case selected, !autoReadyHasACheck && !readiness.ReadFacts(c.Resource).GetsReadyCondition():
			need = pipeline.Perhaps
		}
	}
	return need
}

// onlyOurStepCouldMark is true if it is certain that repeating our step would give a resource of step i a mark that it lacks.
func onlyOurStepCouldMark(p *pipeline.Pipeline, i int, c pipeline.Composed, others pipeline.Treatment) bool {
	last := p.Steps[p.LastRunning(pipeline.AlwaysReady)]
	isWrittenAgain := slices.ContainsFunc(p.Steps[i+1:], func(s pipeline.Step) bool { return s.MayWrite(c.Resource) })
	// Any kind but a known one may report the health that another step waits for.
	mayPassAnotherStep := others.Marker.Action != pipeline.NoAction && readiness.ReadFacts(c.Resource).Kind.Class != readiness.Known
	return others.Doubts == pipeline.Doubts{} && !isWrittenAgain && !mayPassAnotherStep &&
		selects(last.Policy, c.Resource) == pipeline.Surely && c.IsCertain()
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

// inWords names some resources. The name "" stands for any whose name we can't read.
func inWords(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	switch {
	case names[0] != "":
		return text.Names(names)
	case len(names) == 1:
		return "resources"
	}
	return text.Names(names[1:]) + ", among others"
}
