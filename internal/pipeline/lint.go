package pipeline

import (
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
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

// The reasons of the findings that a cluster shows in other ways too.
const (
	InvalidInput   = "InvalidInput"
	OverridesCheck = "OverridesCheck"
)

// severity makes an error of what is certain, and a warning of what we only suspect.
func (c certainty) severity() Severity {
	if c == surely {
		return Error
	}
	return Warning
}

// Lint returns what is wrong with our steps and their place in the pipeline.
func (p *Pipeline) Lint() []Finding {
	var found []Finding
	switch {
	case p.isPart:
		found = p.lintInputs()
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
		found = slices.Concat(p.lintKind(), p.lintInputs(), p.lintOrder(), p.lintChecks(), p.lintLaterPatches(), p.lintOtherSteps())
	}
	for i := range found {
		found[i].Composition = p.Composition
	}
	return found
}

func (p *Pipeline) lintKind() []Finding {
	if p.kind == "" || slices.Contains(compositionKinds, p.kind) {
		return nil
	}
	return []Finding{{Severity: Error, Reason: "WrongKind", Message: "its kind is " + text.Quote(p.kind) + ".", Fix: "write kind: Composition"}}
}

func (p *Pipeline) lintInputs() []Finding {
	var found []Finding
	for _, s := range slices.Concat(p.steps, p.ignored) {
		if s.function == AlwaysReady {
			found = append(found, s.lintInput()...)
		}
	}
	return found
}

func (s Step) finding(severity Severity, reason, message, fix string) Finding {
	return Finding{Step: s.Name, Severity: severity, Reason: reason, Message: message, Fix: fix}
}

func (p *Pipeline) lintOtherSteps() []Finding {
	var found []Finding
	marksReadyTrue := func(s Step) bool {
		return s.function == AutoReady || s.function == patchAndTransform || s.effects.opaque
	}
	if !slices.ContainsFunc(p.steps, marksReadyTrue) {
		found = append(found, p.steps[p.first(AlwaysReady)].finding(Warning, "NoAutoReady",
			"no other step marks resources that have Ready=True, such as managed resources.", "add "+diagnosis.AutoReady+" before it"))
	}

	const removeWorkaround = "remove it from each resource that function-always-ready marks; the others need function-auto-ready or a rule first"
	for _, s := range p.steps {
		if slices.ContainsFunc(s.effects.outputs, func(o output) bool { return o.mayMark }) {
			found = append(found, s.finding(Warning, "ReadyAnnotation",
				"it sets a ready annotation, which decides before function-always-ready can, even for a resource that is missing or failing.", removeWorkaround))
		}
		if names := s.effects.entryNames(func(e entry) bool { return e.action == diagnosis.MarksOnExistence }); len(names) > 0 {
			found = append(found, s.finding(Warning, "NoneCheck",
				"a readiness check such as None marks "+text.Names(names)+" even while failing or being deleted.", removeWorkaround))
		}
	}
	return found
}
