package lint

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
)

// We say what we did not read, so that a clean result can be trusted.

// lintOversized only checks that our inputs are valid, as every other rule compares steps with each other.
func lintOversized(p *pipeline.Pipeline) []Finding {
	if !p.HasOurStep() {
		return nil
	}
	found := []Finding{{
		Severity: Warning, Reason: unreadable, Message: "its pipeline was not checked, as " + p.PastALimit() + ".", Fix: "split the Composition",
	}}
	for _, s := range slices.Concat(p.Steps, p.Ignored) {
		if s.InputErr != nil {
			found = append(found, invalidInput(s))
		}
	}
	return found
}

func lintUnreadCode(p *pipeline.Pipeline) []Finding {
	var found []Finding
	for _, s := range p.Steps {
		if s.NotRead != "" {
			found = append(found, about(s, Warning, unreadable,
				"its template or KCL was not read, as "+s.NotRead+". So its ready annotations and gates were not checked.", "make it smaller"))
		}
	}
	return found
}
