package diagnosis

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// peers is what the resources of one kind show about that kind.
type peers struct {
	hasStatus, hasReady, failsDespiteSuccess bool

	// conditionSets holds each different set of success conditions that one of them has.
	conditionSets [][]string
}

// makeFixesSafe amends the fixes of resources that share an input, since a rule for one
// applies to all of its kind. It reads only the kinds that have a fix.
func makeFixesSafe(all []*Diagnosis) {
	byKind := map[schema.GroupKind]*peers{}
	for _, d := range all {
		if d.Fix != nil {
			byKind[d.Verdict.Facts.GroupKind] = &peers{}
		}
	}
	if len(byKind) == 0 {
		return
	}
	for _, d := range all {
		p := byKind[d.Verdict.Resource.Type().GroupKind()]
		if p == nil {
			continue
		}
		facts := d.Verdict.Facts
		if facts == nil {
			// An earlier step decided it, but it still shows what its kind reports.
			facts = readiness.ReadFacts(d.Verdict.Resource)
		}
		p.add(facts)
	}
	for _, d := range all {
		if d.Fix != nil {
			byKind[d.Verdict.Facts.GroupKind].amend(d)
		}
	}
}

func (p *peers) add(f *readiness.Facts) {
	p.hasStatus = p.hasStatus || hasStatus(f)
	p.hasReady = p.hasReady || f.Conditions.HasReady()
	set := conditionsToAwait(f)
	if len(set) > 0 && wouldBeMarkedWrongly(f, set) {
		p.failsDespiteSuccess = true
	}
	if !slices.ContainsFunc(p.conditionSets, func(other []string) bool { return slices.Equal(set, other) }) {
		p.conditionSets = append(p.conditionSets, set)
	}
}

func (p *peers) amend(d *Diagnosis) {
	assumesNoStatus := d.Cause == MayNeverHaveStatus
	switch {
	case assumesNoStatus && p.hasReady && d.others.Marker.Action != pipeline.NoAction:
		d.setCause(AwaitsReady)
	case assumesNoStatus && p.hasStatus:
		d.peerHasStatus = true
		d.setCause(MayGetAStatus)
	case p.failsDespiteSuccess:
		d.setCause(FailsDespiteSuccess)
	case d.Cause == HasSuccessConditions:
		d.awaited = p.largestSetWith(d.awaited)
		d.setCause(d.whetherARuleCanAwait())
	}
}

// largestSetWith returns the most conditions that one peer has, among peers that have these.
// A rule with fewer would mark that peer early, and one with more may mark nothing.
func (p *peers) largestSetWith(conditions []string) []string {
	largest := conditions
	for _, set := range p.conditionSets {
		lacksOne := slices.ContainsFunc(conditions, func(c string) bool { return !slices.Contains(set, c) })
		// Names settle a tie, as the peers come in any order.
		if !lacksOne && cmp.Or(cmp.Compare(len(set), len(largest)), slices.Compare(set, largest)) > 0 {
			largest = set
		}
	}
	return largest
}
