package pipeline

import (
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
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

// Lint returns what is wrong with our steps and their place in the pipeline.
func (p *Pipeline) Lint() []Finding {
	var found []Finding
	switch {
	case p.Legacy:
		found = []Finding{{
			Severity: Warning, Reason: "LegacyComposition", Message: "it is a legacy Composition with no pipeline, so it can run no function.",
			Fix: "to use functions, convert it to mode: Pipeline first",
		}}
	case p.first(AlwaysReady) >= 0:
		found = slices.Concat(p.lintKind(), p.lintInputs(), p.lintOrder(), p.lintOtherSteps())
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
	for _, s := range p.OurSteps() {
		found = append(found, s.lintInput()...)
	}
	return found
}

func (s Step) finding(severity Severity, reason, message, fix string) Finding {
	return Finding{Step: s.Name, Severity: severity, Reason: reason, Message: message, Fix: fix}
}

func (p *Pipeline) lintOrder() []Finding {
	var found []Finding
	report := func(s Step, reason, message, fix string) {
		found = append(found, Finding{Step: s.Name, Severity: Error, Reason: reason, Message: message, Fix: fix})
	}
	firstOfOurs, lastOfOurs := p.first(AlwaysReady), p.last(func(s Step) bool { return s.function == AlwaysReady })
	lastComposing := p.last(func(s Step) bool { return s.effects.composes })

	if firstOfOurs == 0 {
		report(p.steps[0], "StepIsFirst", "it is the first step, so it sees no resources.", "move it after the steps that compose resources, and after "+diagnosis.AutoReady)
		return found
	}
	if lastComposing > lastOfOurs {
		later := text.Quote(p.steps[lastComposing].Name)
		report(p.steps[lastOfOurs], "ComposedLater", "step "+later+" composes resources after it, which it never sees.", "move it after step "+later+", or repeat it there")
	}
	for i, s := range p.steps {
		if autoReady, ok := p.autoReadyComesTooLateFor(i); ok {
			later := text.Quote(autoReady.Name)
			report(s, "BeforeAutoReady", "it comes before "+diagnosis.AutoReady+", whose health checks can't undo a mark.", "move it after step "+later)
		}
	}
	// A repeat after the sequencer is harmless, as long as one use comes before it.
	if i := p.first(sequencer); i >= 0 && i < firstOfOurs {
		outcome := "can turn Ready without them"
		if object.Field(p.steps[i].input, "resetCompositeReadiness").GetBoolValue() {
			outcome = "stays unready"
		}
		report(p.steps[firstOfOurs], "AfterSequencer",
			"it comes after function-sequencer, which can't see its marks. Resources that wait for one are never created, and the XR "+outcome+".",
			"move step "+text.Quote(p.steps[i].Name)+" after it")
	}
	return found
}

// autoReadyComesTooLateFor returns the function-auto-ready step after step i, if that
// is ours and gets to some resources before any such step has.
func (p *Pipeline) autoReadyComesTooLateFor(i int) (Step, bool) {
	next := slices.IndexFunc(p.steps[i:], func(s Step) bool { return s.function == AutoReady })
	if p.steps[i].function != AlwaysReady || next < 0 {
		return Step{}, false
	}
	for _, earlier := range slices.Backward(p.steps[:i]) {
		if earlier.function == AutoReady {
			return Step{}, false
		}
		if earlier.effects.composes {
			break
		}
	}
	return p.steps[i+next], true
}

func (p *Pipeline) lintOtherSteps() []Finding {
	var found []Finding
	warn := func(s Step, reason, message, fix string) {
		found = append(found, Finding{Step: s.Name, Severity: Warning, Reason: reason, Message: message, Fix: fix})
	}
	marksReadyTrue := func(s Step) bool {
		return s.function == AutoReady || s.function == patchAndTransform || s.effects.opaque
	}
	if !slices.ContainsFunc(p.steps, marksReadyTrue) {
		warn(p.steps[p.first(AlwaysReady)], "NoAutoReady", "no other step marks resources that have Ready=True, such as managed resources.", "add "+diagnosis.AutoReady+" before it")
	}

	addAutoReady := ""
	if p.first(AutoReady) < 0 {
		addAutoReady = "add " + diagnosis.AutoReady + " first, and then "
	}
	for _, s := range p.steps {
		if len(s.effects.annotated) > 0 {
			warn(s, "ReadyAnnotation", "it sets a ready annotation, which decides before function-always-ready can, even for a resource that is missing or failing.",
				addAutoReady+"remove the annotation, unless it holds a resource back on purpose")
		}
		if names := s.effects.withNoneCheck(); len(names) > 0 {
			warn(s, "NoneCheck", "its readiness check None marks "+text.Names(names)+" even while failing or being deleted.",
				"remove the check, and add a rule unless the kind is known or reports Ready")
		}
	}
	return found
}

// last returns the index of the last step that passes a test, or -1.
func (p *Pipeline) last(test func(Step) bool) int {
	for i, s := range slices.Backward(p.steps) {
		if test(s) {
			return i
		}
	}
	return -1
}
