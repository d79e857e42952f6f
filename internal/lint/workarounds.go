package lint

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// lintWorkarounds finds what other steps mark whatever its health, and the checks that templates make.
func lintWorkarounds(p *pipeline.Pipeline) []Finding {
	var found []Finding
	for i, s := range p.Steps {
		found = append(found, lintReadyAnnotations(p, i)...)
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

// An annotationUse is what a ready annotation means for a resource, beside our step. Each use gets a finding of its own.
type annotationUse int

const (
	// With these two, the annotation is "True" or absent. Our step marks the resource while it is absent.
	withheldAndSelected annotationUse = iota
	withheldAndPerhapsSelected

	trueOrFalse
	notSelected
	alwaysTrue
	useCount
)

func lintReadyAnnotations(p *pipeline.Pipeline, i int) []Finding {
	s := p.Steps[i]
	// A template may write a resource twice, once for healthy and once for not.
	mayBeHeld := map[string]bool{}
	for _, o := range s.Outputs {
		mayBeHeld[o.Name()] = mayBeHeld[o.Name()] || o.MayHold && o.Name() != ""
	}

	var names [useCount][]string
	for _, o := range s.Outputs {
		if o.MayMark {
			use := useOf(o, o.MayHold || mayBeHeld[o.Name()], p.Steps[i:])
			names[use] = append(names[use], o.Name())
		}
	}
	var found []Finding
	for use := range useCount {
		if len(names[use]) > 0 {
			message, fix := use.words(inWords(names[use]), orExclude(p, i, names[use]))
			found = append(found, about(s, Warning, "ReadyAnnotation", message, fix))
		}
	}
	return found
}

func useOf(o pipeline.Output, mayBeHeld bool, laterSteps []pipeline.Step) annotationUse {
	if o.AlwaysMarks() {
		return alwaysTrue
	}
	selected := pipeline.No
	for _, s := range laterSteps {
		if s.Function == pipeline.AlwaysReady {
			selected = max(selected, selects(s.Policy, o.Resource()))
		}
	}
	switch {
	case selected == pipeline.No:
		return notSelected
	case mayBeHeld:
		return trueOrFalse
	case selected == pipeline.Perhaps:
		return withheldAndPerhapsSelected
	}
	return withheldAndSelected
}

func (use annotationUse) words(resources, orExclude string) (message, fix string) {
	const (
		remove     = "remove it from each resource that function-always-ready marks; the others need function-auto-ready or a rule first"
		writeFalse = `if it stands for a check of health, write ready: "False" in the other branch`
	)
	withholds := "it may withhold its ready annotation from " + resources + ". While that is absent, function-always-ready "
	switch use {
	case withheldAndSelected:
		return withholds + "will give the mark instead, so the XR no longer waits.",
			writeFalse + orExclude + ". If it is no check, remove it"
	case withheldAndPerhapsSelected:
		return withholds + "may give the mark instead, so that the XR no longer waits.",
			writeFalse + orExclude + ". If it is no check, " + remove
	case trueOrFalse:
		return "it chooses a ready annotation for " + resources + `. "True" and "False" stand, ` +
				"but with any other value or none, function-always-ready may give a mark.",
			`if it stands for a check of health, keep it, and make sure that it is "False" whenever that check fails. If not, ` + remove
	case notSelected:
		return "it may set a ready annotation on " + resources + ", which function-always-ready does not select.",
			`if it stands for a check of health, keep it, and write "False" while that check fails, ` +
				"so that " + pipeline.AutoReadyName + " can't override it. If not, remove it once that function or a rule gives the mark"
	}
	return "it sets a ready annotation on " + resources + ", which decides before function-always-ready can, " +
		"even for a resource that is missing or failing.", remove
}

// orExclude offers the second way to keep a template's check. It is empty if function-auto-ready could still override that.
func orExclude(p *pipeline.Pipeline, i int, names []string) string {
	if p.LastRunning(pipeline.AutoReady) > i || slices.Contains(names, "") {
		return ""
	}
	return ", or have function-always-ready exclude each by name, as in exclude: [{name: " + text.Quote(names[0]) + "}]" +
		diagnosis.InEveryRun(p.Runs[pipeline.AlwaysReady])
}
