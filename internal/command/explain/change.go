package explain

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A change is the Input that the stuck resources need, or else what must come before it.
type change struct {
	// input is empty if ours needs no change, and doFirst if the change is safe.
	input   string
	doFirst []string

	// fixesStandAlone is true if each row's own fix is safe to print.
	fixesStandAlone bool

	// repeatedRuns names all the runs of our step, if a pipeline has more than one.
	repeatedRuns []string
}

// planChange holds the Input back for any one of the pipelines, as they all share it.
func planChange(pipelines []*pipeline.Pipeline, diagnoses []*diagnosis.Diagnosis) change {
	c := change{fixesStandAlone: true, repeatedRuns: repeatedRuns(pipelines)}
	for _, p := range pipelines {
		patch := diagnosis.PatchFor(p, diagnoses)
		if !patch.IsNeeded() {
			continue
		}
		for _, sentence := range whatComesFirst(patch) {
			if len(pipelines) > 1 && p.Composition != "" {
				sentence = "Composition " + text.Quote(p.Composition) + ": " + sentence
			}
			c.doFirst = append(c.doFirst, sentence)
		}
		c.fixesStandAlone = c.fixesStandAlone && len(c.doFirst) == 0 && patch.FixesStandAlone()
		if patch.ChangesInput() && c.input == "" {
			c.input = patch.Input()
		}
	}
	return c
}

// whatComesFirst includes any run that a reader lacks, as an Input can't add one.
func whatComesFirst(patch diagnosis.Patch) []string {
	var sentences []string
	for _, o := range patch.Obstacles() {
		sentences = append(sentences, o.String())
	}
	if places := patch.PlacesForRuns(); len(sentences) == 0 && places != "" {
		return []string{"Repeat function-always-ready, with its input, " + places + "."}
	}
	return sentences
}

func repeatedRuns(pipelines []*pipeline.Pipeline) []string {
	var names []string
	isRepeated := false
	for _, p := range pipelines {
		isRepeated = isRepeated || len(p.Runs[pipeline.AlwaysReady]) > 1
		names = append(names, p.Runs[pipeline.AlwaysReady]...)
	}
	if !isRepeated {
		return nil
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// String is empty if there is nothing to change.
func (c change) String() string {
	switch {
	case len(c.doFirst) > 0:
		return "\nIt is not safe to change the input yet. Do this first, and run explain again:\n* " + strings.Join(c.doFirst, "\n* ") + "\n"
	case c.input == "":
		return ""
	case len(c.repeatedRuns) > 0:
		return "\nGive each of the steps " + text.Names(c.repeatedRuns) + " this input:\n\n" + c.input
	}
	return "\nGive the step this input:\n\n" + c.input
}
