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
	aPlace = regexp.MustCompile(`(?:replace step "(.*?)" with this|add this after step "(.*?)"|add this at the end of the pipeline)(?:, and then move step "(.*?)" after it)?:$`)
)

// PasteInto makes each edit that why has printed.
func PasteInto(t testing.TB, steps []Step, printed string) []Step {
	t.Helper()
	index := func(name string) int {
		return slices.IndexFunc(steps, func(s Step) bool { return s.Step == name })
	}
	for _, edit := range anEdit.FindAllStringSubmatch(printed, -1) {
		var pasted []Step
		Must(t, yaml.UnmarshalStrict([]byte(edit[2]), &pasted))
		place := aPlace.FindStringSubmatch(Unwrap(edit[1]))
		if i := index(place[3]); i >= 0 {
			pasted, steps = append(pasted, steps[i]), slices.Concat(steps[:i], steps[i+1:])
		}
		switch replaced, after := index(place[1]), index(place[2]); {
		case replaced >= 0:
			steps = slices.Concat(steps[:replaced], pasted, steps[replaced+1:])
		case after >= 0:
			steps = slices.Concat(steps[:after+1], pasted, steps[after+1:])
		default:
			steps = slices.Concat(steps, pasted)
		}
	}
	return steps
}
