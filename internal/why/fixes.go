package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
)

// gatherFixes works out what to paste from the newest revision, which is what the user
// edits. Fixes merged into an older one would undo the changes since.
func (rep *report) gatherFixes(xr *item, assessments []*diagnosis.Diagnosis) {
	revisions := xr.node.Revisions
	newest := rep.pipelineOf(revisions.Newest)
	if newest.HasInvalidInput() {
		xr.notes = append(xr.notes, note{noteOther, "The newest revision has an invalid input, which the lint command shows. Correct that first."})
		return
	}
	if revisions.Newest != revisions.Running {
		assessments = rep.reassessStuck(assessments, newest)
		if !slices.ContainsFunc(assessments, func(a *diagnosis.Diagnosis) bool { return isStuck(a) || a.State() == diagnosis.Unknown }) {
			xr.notes = append(xr.notes, note{noteOther, "Nothing is stuck under the newest revision, so move the XR to that."})
		}
	}
	if object.String(cluster.CrossplaneSpec(xr.node.Object), "compositionUpdatePolicy") == "Manual" {
		xr.notes = append(xr.notes, note{noteOther, "Its compositionUpdatePolicy is Manual, so a change reaches it only when you set its compositionRevisionRef."})
	}

	name := compositionName(xr.node)
	if rep.compositions[name] == nil {
		rep.compositions[name] = &composition{newest: newest}
	}
	rep.compositions[name].assessments = append(rep.compositions[name].assessments, assessments...)
}

// reassessStuck says how the stuck resources would fare in another pipeline.
func (rep *report) reassessStuck(all []*diagnosis.Diagnosis, other *pipeline.Pipeline) []*diagnosis.Diagnosis {
	var again []*diagnosis.Diagnosis
	for _, d := range slices.DeleteFunc(slices.Clone(all), func(d *diagnosis.Diagnosis) bool { return !isStuck(d) }) {
		// What Crossplane reported is about the old pipeline, but it does show that
		// a function which we can't read is not marking the resource.
		fresh := other.Diagnose(d.Verdict.Resource, diagnosis.Evidence{View: d.View, Schemas: d.Schemas})
		if fresh.Cause == diagnosis.UnknownStepMayMark {
			fresh = other.Diagnose(d.Verdict.Resource, d.Evidence)
		}
		again = append(again, fresh)
	}
	return again
}

func isStuck(a *diagnosis.Diagnosis) bool {
	return a.State() == diagnosis.Stuck
}
