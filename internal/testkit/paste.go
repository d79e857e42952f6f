package testkit

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// Unwrap returns what why has printed as one line of words.
func Unwrap(table string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(table, "│", "")), " ")
}

var (
	// anEdit captures the paragraph that says where, and the steps.
	anEdit = regexp.MustCompile(`((?:.+\n)+)\n(- step:(?:.+\n)+)`)
	aPlace = regexp.MustCompile(`(?:(replace|before) step "([^"]*)"(?: with this)?|at the end of the pipeline):$`)
)

// PasteInto makes each edit that why has printed.
func PasteInto(t testing.TB, steps []Step, printed string) []Step {
	t.Helper()
	for _, edit := range anEdit.FindAllStringSubmatch(printed, -1) {
		var pasted []Step
		Must(t, yaml.UnmarshalStrict([]byte(edit[2]), &pasted))
		switch place := aPlace.FindStringSubmatch(Unwrap(edit[1])); place[1] {
		case "replace":
			i := IndexOfStep(steps, place[2])
			steps = slices.Concat(steps[:i], pasted, steps[i+1:])
		case "before":
			steps = slices.Insert(slices.Clone(steps), IndexOfStep(steps, place[2]), pasted...)
		default:
			steps = slices.Concat(steps, pasted)
		}
	}
	return steps
}

// IndexOfStep returns the index of the step that has a name, or -1.
func IndexOfStep(steps []Step, name string) int {
	return slices.IndexFunc(steps, func(s Step) bool { return s.Step == name })
}
