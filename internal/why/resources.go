package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// assess diagnoses the live resources of the XRs of one Composition, each by the revision that its XR runs.
// One XR can show that a fix for another is unsafe, so they go together.
func (rep *report) assess(xrs []*item) *composition {
	var groups []diagnosis.Group
	running, newest := map[*item]int{}, map[*item]int{}
	for _, xr := range xrs {
		g := diagnosis.Group{Pipeline: xr.pipeline, XR: xr.node.Object, Absent: len(xr.children) - len(xr.assessable())}
		for _, it := range xr.assessable() {
			g.Resources = append(g.Resources, it.asResource())
		}
		running[xr], newest[xr], groups = len(groups), len(groups), append(groups, g)
		if p := rep.pipelineOf(xr.node.Revisions.Newest); xr.isBehind() && !p.HasInvalidInput() {
			g.Pipeline, g.NotRunYet = p, true
			newest[xr], groups = len(groups), append(groups, g)
		}
	}

	c, results := &composition{}, diagnosis.Assess(diagnosis.Knowledge{CanReadAnySchema: true, Schemas: rep.schemas}, groups...)
	for _, xr := range xrs {
		for i, it := range xr.assessable() {
			it.diagnosis = results[running[xr]][i]
			it.Row = it.diagnosis.Row()
		}
		rep.gatherFixes(c, xr, results[running[xr]], results[newest[xr]])
	}
	return c
}

// assessable returns an XR's live resources, if we can read its pipeline.
func (it *item) assessable() []*item {
	if it.node.Revisions.Running == nil || it.pipeline.HasInvalidInput() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(it.children), func(child *item) bool { return child.node.Object == nil })
}

func (it *item) asResource() diagnosis.Resource {
	live := it.node.Object
	r := diagnosis.Resource{Resource: readiness.Resource{Name: diagnosis.NameOf(live), Observed: live}, HasWarning: len(it.allWarnings) > 0}
	r.LacksData = it.node.IsSecret()
	if it.parent.pipeline.Legacy && object.ResourceName(live) == "" {
		r.Name = pipeline.UnnamedResource(it.node.Position)
	}
	return r
}

// unassessedRow is for a live resource until it has a diagnosis.
func unassessedRow(n *cluster.Node) diagnosis.Row {
	row := diagnosis.IdentityRow(n.Object)
	row.Reason, row.State, row.Message = diagnosis.ReasonNotAssessed, diagnosis.Unknown, "it exists, but we can't assess it without the XR's pipeline and a valid input"
	return row
}

// compositeRow is for an XR or claim that no pipeline judges: the root, or a claim's XR.
func compositeRow(n *cluster.Node) diagnosis.Row {
	if n.Object == nil {
		return absentRow(n)
	}
	row := diagnosis.XRRow(n.Object)
	row.Name = row.MetadataName
	if n.Role == cluster.Claim {
		row.Message = "it is the claim, not a composed resource"
	}
	return row
}

// absentRow goes by the object's own name, as a reference has no composition resource name.
func absentRow(n *cluster.Node) diagnosis.Row {
	row := diagnosis.Row{
		Name: n.Ref.Name, APIVersion: n.Ref.APIVersion, Kind: n.Ref.Kind, Namespace: n.Ref.Namespace, MetadataName: n.Ref.Name,
		Reason: readiness.NotObserved, State: diagnosis.Missing,
	}
	switch n.Problem {
	case cluster.NotFound:
		row.Message = "it does not exist"
	case cluster.TypeNotServed:
		row.Message = "the cluster has no such kind in " + text.Quote(n.Ref.APIVersion) + "; install its CRD"
	case cluster.ControlledByAnother:
		row.Message = text.Quote(n.Detail) + " controls it, so Crossplane counts it as absent; give it another name"
	case cluster.Forbidden:
		row.Reason, row.State, row.Message = diagnosis.ReasonForbidden, diagnosis.Unknown, "you may not read it; permission to get its kind would tell"
	default:
		row.Reason, row.State, row.Message = diagnosis.ReasonUnreadable, diagnosis.Unknown, "it cannot be read: "+text.QuoteMessage(n.Detail)
	}
	return row
}
