package diagnosis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// An Edit is a run of our step to paste, and where.
type Edit struct {
	Place, YAML string
}

// Edits returns what to paste, in the order of the pipeline. A new run calls the function of this name.
// We repeat our step and never move it, as the steps after it may read its marks.
func (p Patch) Edits(function string) []Edit {
	var edits []Edit
	var takenNames []string
	steps, readers := p.pipeline.Steps, p.pipeline.ReadersWithoutARun()
	for _, s := range steps {
		takenNames = append(takenNames, s.Name)
	}
	addRun := func(place string) {
		name := unusedName(takenNames)
		takenNames = append(takenNames, name)
		edits = append(edits, Edit{place, p.stepYAML(name, function, p.lastRun())})
	}

	for i, s := range steps {
		if slices.Contains(readers, i) {
			addRun("add this directly before " + s.Place())
		}
		if s.Function == pipeline.AlwaysReady && p.ChangesInput() {
			edits = append(edits, Edit{"replace " + s.Place() + " with this", p.stepYAML(s.Name, s.FunctionName(), s)})
		}
	}
	if slices.Contains(readers, len(steps)) {
		addRun("add this at the end of the pipeline")
	}
	return edits
}

func unusedName(taken []string) string {
	name := "always-ready"
	for n := 2; slices.Contains(taken, name); n++ {
		name = fmt.Sprintf("always-ready-%d", n)
	}
	return name
}

// stepYAML keeps all that a run has beside its name, its function and its input.
func (p Patch) stepYAML(name, function string, run pipeline.Step) string {
	var b strings.Builder
	fmt.Fprintf(&b, "- step: %q\n  functionRef:\n    name: %q\n", name, function)
	for _, field := range run.Source.Keys() {
		if field != "step" && field != "functionRef" && field != "input" {
			fmt.Fprintf(&b, "  %q: %s\n", field, object.FlowYAML(object.Field(run.Source, field)))
		}
	}
	if p.ChangesInput() || run.Input != nil {
		b.WriteString("  input:\n" + text.Indent(p.inputFor(run), "    "))
	}
	return b.String()
}

// FunctionName returns the name that the pipeline already calls our function by, or that it is installed under.
// Failing both, it returns the usual name, and false.
func (p Patch) FunctionName(installed pipeline.Installed) (name string, found bool) {
	if p.pipeline.HasOurStep() {
		return p.lastRun().FunctionName(), true
	}
	if name, found := installed.NameOf(pipeline.AlwaysReady); found {
		return name, true
	}
	return "function-always-ready", false
}
