package lint

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// These rules ask what marks the resources of each step.

// lintMarks reports the later steps whose resources need our mark, and then the other steps whose resources need function-auto-ready.
func lintMarks(p *pipeline.Pipeline, fixes fixes) []Finding {
	ours := p.LastRunning(pipeline.AlwaysReady)
	var found []Finding
	var unchecked []string
	for i, s := range p.Steps {
		need := pipeline.No
		if i > ours {
			need = min(s.Composes, needsOurMark(p, i))
		}
		switch {
		case need == pipeline.No:
			unchecked = append(unchecked, needAutoReady(p, i)...)
		case p.FirstRunning(pipeline.AlwaysReady) == 0:
			// A first step has its own finding.
		case need == pipeline.Surely:
			found = append(found, about(p.Steps[ours], Error, "ComposedLater",
				s.Place()+" composes resources after it, which it never sees.", fixes.addRuns()))
		default:
			found = append(found, about(p.Steps[ours], Warning, "ComposedLater",
				"we can't tell whether "+s.Place()+" composes resources that need a mark after it. It would never see those.", fixes.addRuns()))
		}
	}
	if len(unchecked) > 0 {
		found = append(found, about(p.Steps[ours], Warning, "NoAutoReady",
			"the pipeline composes "+diagnosis.InWords(unchecked)+", whose readiness no step checks.", diagnosis.HowToAddAutoReady(p)))
	}
	return found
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
		pipeline.Selects(last.Policy, c) == pipeline.Surely && c.IsCertain()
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
