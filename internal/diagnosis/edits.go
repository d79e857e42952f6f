package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// An Edit is some steps to paste, and where.
type Edit struct {
	Place, YAML string
}

// Edits returns what to paste, and the functions that this needs and the cluster lacks.
func (p Patch) Edits(installed pipeline.Installed) (edits []Edit, toInstall []string) {
	needsAStep := p.needsOurStep || p.needsAutoReady
	if p.pipeline.Legacy || !needsAStep {
		return nil, nil
	}
	w := stepWriter{Patch: p, installed: installed}
	for _, s := range p.pipeline.Steps {
		w.takenNames = append(w.takenNames, s.Name)
	}

	steps, additions := p.pipeline.Steps, p.additions()
	for i := 0; i <= len(steps); i++ {
		added := w.newSteps(additions[i])
		isOurs := i < len(steps) && steps[i].Function == pipeline.AlwaysReady
		switch {
		case isOurs && (added != "" || p.changes(steps[i])):
			ours := stepHead(steps[i].Name, steps[i].FunctionName()) + p.stepBody(steps[i])
			edits = append(edits, Edit{"replace step " + text.Quote(steps[i].Name) + " with this", added + ours})
		case added != "":
			edits = append(edits, Edit{p.placeBefore(i), added})
		}
	}
	return edits, w.toInstall
}

// placeBefore says where steps go that are to come before step i.
func (p Patch) placeBefore(i int) string {
	steps := p.pipeline.Steps
	place := "add this at the end of the pipeline"
	if i > 0 && i < len(steps) {
		place = "add this after step " + text.Quote(steps[i-1].Name)
	}
	if p.movesTheSequencer() && i == p.endOfComposing() {
		place += ", and then move step " + text.Quote(p.pipeline.SequencerStep()) + " after it"
	}
	return place
}

// A stepWriter writes the YAML of new steps.
type stepWriter struct {
	Patch

	installed             pipeline.Installed
	takenNames, toInstall []string
}

func (w *stepWriter) newSteps(functions []pipeline.Function) string {
	var b strings.Builder
	for _, f := range functions {
		b.WriteString(w.newStep(f))
	}
	return b.String()
}

func (w *stepWriter) newStep(f pipeline.Function) string {
	name, body := "auto-ready", ""
	if f == pipeline.AlwaysReady {
		name, body = "always-ready", w.stepBody(w.lastRun())
	}
	function, found := functionName(w.pipeline, f, w.installed)
	if !found {
		function = "function-" + name
		if !slices.Contains(w.toInstall, function) {
			w.toInstall = append(w.toInstall, function)
		}
	}

	unused := name
	for n := 2; slices.Contains(w.takenNames, unused); n++ {
		unused = fmt.Sprintf("%s-%d", name, n)
	}
	w.takenNames = append(w.takenNames, unused)
	return stepHead(unused, function) + body
}

func stepHead(name, function string) string {
	return fmt.Sprintf("- step: %q\n  functionRef:\n    name: %q\n", name, function)
}

// stepBody returns all of a run of our step that follows its head.
func (p Patch) stepBody(run pipeline.Step) string {
	var b strings.Builder
	for _, field := range run.Source.Keys() {
		if field != "step" && field != "functionRef" && field != "input" {
			fmt.Fprintf(&b, "  %q: %s\n", field, object.FlowYAML(object.Field(run.Source, field)))
		}
	}
	if p.changes(run) || run.Input != nil {
		b.WriteString("  input:\n" + text.Indent(p.inputFor(run), "    "))
	}
	return b.String()
}

// functionName returns the name that the pipeline already calls a function by, or that it is installed under.
func functionName(p *pipeline.Pipeline, f pipeline.Function, installed pipeline.Installed) (string, bool) {
	if i := p.LastRunning(f); i >= 0 {
		return p.Steps[i].FunctionName(), true
	}
	return installed.NameOf(f)
}
