package diagnosis

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// peers is what the resources of one kind show about that kind.
type peers struct {
	hasStatus, hasReady bool
}

// makeFixesSafe takes back the guess that a kind never has a status, if another resource of that kind has one.
// It reads only the kinds that such a guess is about.
func makeFixesSafe(all []*Diagnosis) {
	byKind := map[schema.GroupKind]*peers{}
	for _, d := range all {
		if d.Cause == MayNeverHaveStatus {
			byKind[d.Verdict.Facts.GroupKind] = &peers{}
		}
	}
	if len(byKind) == 0 {
		return
	}
	for _, d := range all {
		if p := byKind[d.Verdict.Resource.Type().GroupKind()]; p != nil {
			f := d.Verdict.Facts
			if f == nil {
				// An earlier step decided it, but it still shows what its kind reports.
				f = readiness.ReadFacts(d.Verdict.Resource)
			}
			p.hasStatus = p.hasStatus || hasStatus(f)
			p.hasReady = p.hasReady || f.Conditions.HasReady()
		}
	}
	for _, d := range all {
		if d.Cause == MayNeverHaveStatus {
			byKind[d.Verdict.Facts.GroupKind].amend(d)
		}
	}
}

func (p *peers) amend(d *Diagnosis) {
	switch {
	case p.hasReady && d.others.Marker.Action != pipeline.NoAction:
		d.setCause(AwaitsReady)
	case p.hasStatus:
		d.peerHasStatus = true
		d.setCause(MayGetAStatus)
	}
}
