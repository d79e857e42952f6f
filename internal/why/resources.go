package why

import (
	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/explain"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Reasons that only why gives.
const (
	reasonForbidden   readiness.Reason = "Forbidden"
	reasonUnreadable  readiness.Reason = "Unreadable"
	reasonNotAssessed readiness.Reason = "NotAssessed"
)

// diagnoseResources diagnoses an XR's live resources by the revision that it runs.
func (rep *report) diagnoseResources(xr *item) {
	running := xr.node.Revisions.Running
	xr.pipeline = rep.pipelineOf(running)
	xr.advice = lintAdvice(xr, rep.findings[xr.pipeline])

	listed := readUnreadyList(xr.node)
	var all []*diagnosis.Diagnosis
	for _, it := range xr.children {
		live := it.node.Object
		switch {
		case live == nil:
		case running == nil || xr.pipeline.HasInvalidInput():
			it.Row = explain.IdentityRow(live)
			it.Reason, it.State, it.Message = reasonNotAssessed, diagnosis.Unknown, "it exists, but we can't assess it without the XR's pipeline and a valid input"
		default:
			r := readiness.Resource{Name: explain.NameOf(live), Observed: live}
			if xr.pipeline.Legacy && object.ResourceName(live) == "" {
				r.Name = pipeline.UnnamedResource(it.node.Position)
			}
			it.diagnosis = xr.pipeline.Diagnose(r, diagnosis.Evidence{Reported: listed.report(object.ResourceName(live)), View: diagnosis.FromCluster, Schemas: rep.schemas})
			all = append(all, it.diagnosis)
		}
	}
	rep.gatherFixes(xr, all)
}

// compositeRow is for an XR or claim that no pipeline judges: the root, or a claim's XR.
func compositeRow(n *cluster.Node) explain.Row {
	if n.Object == nil {
		return absentRow(n)
	}
	row := explain.XRRow(n.Object)
	row.Name = row.MetadataName
	if n.Role == cluster.Claim {
		row.Message = "it is the claim, not a composed resource"
	}
	return row
}

// absentRow goes by the object's own name, as a reference has no composition resource name.
func absentRow(n *cluster.Node) explain.Row {
	row := explain.Row{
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
		row.Reason, row.State, row.Message = reasonForbidden, diagnosis.Unknown, "you may not read it; permission to get its kind would tell"
	default:
		row.Reason, row.State, row.Message = reasonUnreadable, diagnosis.Unknown, "it cannot be read: "+text.QuoteMessage(n.Detail)
	}
	return row
}
