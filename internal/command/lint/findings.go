package lint

import (
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Severity says whether a finding fails a check.
type Severity string

// The values of Severity.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// A Finding is something wrong with a pipeline. Its JSON is a stable format, and
// Reason a stable token.
type Finding struct {
	Composition string   `json:"composition"`
	Step        string   `json:"step"`
	Severity    Severity `json:"severity"`
	Reason      string   `json:"reason"`
	Message     string   `json:"message"`
	Fix         string   `json:"fix"`
}

// String gives the finding on one line.
func (f Finding) String() string {
	where := ""
	if f.Composition != "" {
		where = "Composition " + text.Quote(f.Composition) + ": "
	}
	if f.Step != "" {
		where += "step " + text.Quote(f.Step) + ": "
	}
	line := fmt.Sprintf("%s: %s%s", f.Severity, where, f.Message)
	if f.Fix == "" {
		return line
	}
	return line + " Fix: " + f.Fix + "."
}

// These are the reasons that the why command treats apart.
const (
	InvalidInput = "InvalidInput"
	StepIsFirst  = "StepIsFirst"
)

const unreadable = "Unreadable"

// Check returns what is wrong with our steps and their place in the pipeline.
func Check(p *pipeline.Pipeline) []Finding {
	var found []Finding
	fixes := fixesFor(p)
	switch {
	case p.PastALimit() != "":
		found = lintOversized(p)
	case p.IsPart:
		found = lintInputs(p, fixes)
	case p.Legacy && p.HasOurStep():
		found = []Finding{{
			Severity: Error, Reason: "PipelineIgnored", Message: "its mode is Resources, so its pipeline doesn't run.",
			Fix: "write mode: Pipeline, and move spec.resources into a function-patch-and-transform step",
		}}
	case p.Legacy:
		found = []Finding{{
			Severity: Warning, Reason: "LegacyComposition", Message: "its mode is Resources, so it runs no function.",
			Fix: "to use functions, convert it to mode: Pipeline first",
		}}
	case p.HasOurStep():
		found = slices.Concat(lintKind(p), lintUnreadCode(p), lintInputs(p, fixes), lintOrder(p, fixes), lintMarks(p, fixes),
			lintChecks(p), lintLaterPatches(p, fixes), lintWorkarounds(p))
	}
	for i := range found {
		found[i].Composition = p.Composition
	}
	return found
}

func lintKind(p *pipeline.Pipeline) []Finding {
	if p.Kind == "" || slices.Contains(pipeline.CompositionKinds, p.Kind) {
		return nil
	}
	return []Finding{{
		Severity: Error, Reason: "WrongKind", Message: "its kind is " + text.Quote(p.Kind) + ".", Fix: "write kind: Composition",
	}}
}

func lintInputs(p *pipeline.Pipeline, fixes fixes) []Finding {
	var found []Finding
	for _, s := range slices.Concat(p.Steps, p.Ignored) {
		if s.Function == pipeline.AlwaysReady {
			found = append(found, lintInput(s, fixes)...)
			found = append(found, lintRouteRules(p, s)...)
		}
	}
	return found
}

func about(s pipeline.Step, severity Severity, reason, message, fix string) Finding {
	return Finding{Step: s.Name, Severity: severity, Reason: reason, Message: message, Fix: fix}
}
