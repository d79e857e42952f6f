package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// gatherFixes works out what to paste from the newest revision, which is what the user
// edits. Fixes merged into an older one would undo the changes since.
func (rep *report) gatherFixes(xr *item, assessments []readiness.Assessment) {
	revisions := xr.node.Revisions
	newest := rep.pipelineOf(revisions.Newest)
	if newest.HasInvalidInput() {
		xr.notes = append(xr.notes, note{noteOther, "The newest revision has an invalid input, which the lint command shows. Correct that first."})
		return
	}
	if revisions.Newest != revisions.Running {
		assessments = rep.reassessStuck(assessments, newest)
		if !slices.ContainsFunc(assessments, func(a readiness.Assessment) bool { return isStuck(a) || a.State() == readiness.Unknown }) {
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
func (rep *report) reassessStuck(all []readiness.Assessment, other *pipeline.Pipeline) []readiness.Assessment {
	stuck := slices.DeleteFunc(slices.Clone(all), func(a readiness.Assessment) bool { return !isStuck(a) })
	resources := make([]readiness.Resource, len(stuck))
	for i, a := range stuck {
		// What Crossplane reported is about the old pipeline.
		resources[i] = readiness.Resource{Name: a.Resource.Name, Observed: a.Resource.Observed}
	}
	// But it does show that a function which we can't read is not marking the resource.
	for i, a := range other.Assess(resources, readiness.FromCluster, rep.schemas) {
		if a.Cause == readiness.OpaqueStepMayMark {
			resources[i] = stuck[i].Resource
		}
	}
	return other.Assess(resources, readiness.FromCluster, rep.schemas)
}

func isStuck(a readiness.Assessment) bool {
	return a.State() == readiness.Stuck
}
