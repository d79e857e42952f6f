package pipeline

import (
	"cmp"
	"iter"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Gap is where a resource that function-auto-ready could mark comes to a reader of marks, and no step has judged it.
type Gap struct {
	Name string

	// Writer is the index of the last step to write the resource before that Reader.
	Writer, Reader int

	// IsMarkedLater is true if a step after the reader does judge it, so that the XR can turn Ready all the same.
	IsMarkedLater bool
}

// Gaps takes the policy of a run of our step that comes before each reader. That is nil if there is no such run.
func (p *Pipeline) Gaps(policy *readiness.Policy) []Gap {
	var gaps []Gap
	for _, c := range p.Resources() {
		if !p.autoReadyCouldMark(c) || ourStepJudges(policy, c) {
			continue
		}
		first := len(gaps)
		for writer, reader := range p.readingsOf(c) {
			isJudged := p.givesAVerdict(writer, c) || p.runsBetween(AutoReady, writer, reader)
			if isNew := len(gaps) == first || gaps[len(gaps)-1].Writer != writer; isNew && !isJudged {
				gaps = append(gaps, Gap{Name: c.Name, Writer: writer, Reader: reader})
			}
			for i := first; i < len(gaps) && reader == len(p.Steps); i++ {
				gaps[i].IsMarkedLater = isJudged
			}
		}
	}
	return gaps
}

// readingsOf yields each reader that comes after a resource is composed, with the last step before it to write the resource.
func (p *Pipeline) readingsOf(c Composed) iter.Seq2[int, int] {
	return func(yield func(writer, reader int) bool) {
		writer := c.step
		for i := c.step + 1; i <= len(p.Steps) && writer != NoWriter; i++ {
			if p.isAReader(i) && !yield(writer, i) {
				return
			}
			if i < len(p.Steps) && p.Steps[i].Names(c.Name) {
				writer = i
			}
		}
	}
}

func (p *Pipeline) runsBetween(f Function, from, to int) bool {
	for i := from + 1; i < to; i++ {
		if p.Steps[i].Function == f {
			return true
		}
	}
	return false
}

// givesAVerdict is true if a step that writes a resource also marks it once it is ready.
func (p *Pipeline) givesAVerdict(writer int, c Composed) bool {
	entry, isListed := p.Steps[writer].Entries[c.Name]
	switch {
	case !isListed && writer == c.step:
		return c.HasOwnVerdict
	case !isListed:
		return p.Steps[writer].annotates(c.Resource)
	case entry.Action != MarksOnReadyTrue:
		return true
	}
	// The default check waits for Ready=True. A custom kind may get that, unless its author saw the need for another check.
	f := readiness.ReadFacts(c.Resource)
	return f.GetsReadyCondition() || f.Kind.Class == readiness.Unlisted && p.Checks[c.Name] == nil
}

// ourStepJudges is true if a policy surely marks a resource once it is ready.
func ourStepJudges(policy *readiness.Policy, c Composed) bool {
	if Selects(policy, c) != Surely {
		return false
	}
	// A wildcard selects a workload, and never marks it.
	v := policy.Decide(c.Resource, nil)
	return v.Marked() || v.Reason == readiness.AwaitingConditions || AutoReadyAction(c.Resource) != JudgesHealth
}

// WritersToFollow returns the fewest steps after which function-auto-ready would close some gaps, each with the reader that it serves.
func WritersToFollow(gaps []Gap) []Gap {
	gaps = slices.SortedFunc(slices.Values(gaps), func(a, b Gap) int {
		return cmp.Or(cmp.Compare(a.Reader, b.Reader), cmp.Compare(b.Writer, a.Writer))
	})
	return slices.CompactFunc(gaps, func(a, b Gap) bool { return a.Reader == b.Reader })
}

// OverriddenByClosing names the resources whose check a new function-auto-ready step with no input would override,
// after the writer of each of some gaps. That is a readiness check, one that a template makes, or a CEL rule.
func (p *Pipeline) OverriddenByClosing(gaps []Gap) []string {
	var names []string
	for _, c := range slices.Concat(p.Resources(), p.unnamedAnnotations()) {
		if !p.autoReadyCouldMark(c) {
			continue
		}
		hasCELRule := p.mayHaveACELRule(c)
		for writer, reader := range p.readingsOf(c) {
			comesBetween := func(g Gap) bool { return writer <= g.Writer && g.Writer < reader }
			// A step that runs there already overrides a check as it is. It honours its own CEL rules, and a new one would not.
			isAtRisk := hasCELRule || p.hasACheckAfter(writer, c) && !p.runsBetween(AutoReady, writer, reader)
			if isAtRisk && slices.ContainsFunc(gaps, comesBetween) {
				names = append(names, c.Name)
				break
			}
		}
	}
	return names
}

// hasACheckAfter is true if a step that has written a resource leaves it undecided while a check of the author's fails.
func (p *Pipeline) hasACheckAfter(writer int, c Composed) bool {
	entry := p.Steps[writer].Entries[c.Name]
	if entry.Action == MarksOnExistence {
		return false
	}
	isErased := c.annotation.MayHold && writer != c.step
	return p.Checks[c.Name] != nil || entry.Action == MarksOnOwnCheck || c.annotation.MayBeWithheld || isErased
}
