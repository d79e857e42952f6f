package lint

import (
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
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
	return fmt.Sprintf("%s: %s%s Fix: %s.", f.Severity, where, f.Message, f.Fix)
}

// InvalidInput is the reason of a finding that a cluster shows in another way too.
const InvalidInput = "InvalidInput"

// severityOf makes an error of what is certain, and a warning of what we only suspect.
func severityOf(c pipeline.Certainty) Severity {
	if c == pipeline.Surely {
		return Error
	}
	return Warning
}

// Check returns what is wrong with our steps and their place in the pipeline.
func Check(p *pipeline.Pipeline) []Finding {
	var found []Finding
	switch {
	case p.IsPart:
		found = lintInputs(p)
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
		found = slices.Concat(lintKind(p), lintInputs(p), lintOrder(p), lintMarks(p),
			lintChecks(p), lintLaterPatches(p), lintWorkarounds(p))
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

func lintInputs(p *pipeline.Pipeline) []Finding {
	var found []Finding
	for _, s := range slices.Concat(p.Steps, p.Ignored) {
		if s.Function == pipeline.AlwaysReady {
			found = append(found, lintInput(s)...)
			found = append(found, lintRouteRules(p, s)...)
		}
	}
	return found
}

func about(s pipeline.Step, severity Severity, reason, message, fix string) Finding {
	return Finding{Step: s.Name, Severity: severity, Reason: reason, Message: message, Fix: fix}
}
