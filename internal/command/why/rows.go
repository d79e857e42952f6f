package why

import (
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// These are the rows of the items that get no diagnosis.

// unassessedRow is for a live resource until it has a diagnosis.
func unassessedRow(n *cluster.Node) diagnosis.Row {
	row := diagnosis.IdentityRow(n.Object)
	row.Reason = diagnosis.ReasonNotAssessed
	row.State = diagnosis.Unknown
	row.Message = "it exists, but we can't assess it without the XR's pipeline and a valid input"
	return row
}

// compositeRow is for an XR or claim that no pipeline judges: the root, or a claim's XR.
func compositeRow(n *cluster.Node) diagnosis.Row {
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
		row.Reason = diagnosis.ReasonForbidden
		row.State = diagnosis.Unknown
		row.Message = "you may not read it; permission to get its kind would tell"
	default:
		row.Reason = diagnosis.ReasonUnreadable
		row.State = diagnosis.Unknown
		row.Message = "it cannot be read: " + text.QuoteMessage(n.Detail)
	}
	return row
}
