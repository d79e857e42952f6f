package why

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/explain"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Reasons that only why gives.
const (
	reasonForbidden   readiness.Reason = "Forbidden"
	reasonUnreadable  readiness.Reason = "Unreadable"
	reasonNotAssessed readiness.Reason = "NotAssessed"
)

// judgeResources makes an item of each of an XR's resources, by the revision that it runs.
func (rep *report) judgeResources(xr *item) {
	var live []*item
	var resources []readiness.Resource
	listed := readUnreadyList(xr.node.Object)
	for _, n := range xr.node.Children {
		it := &item{node: n}
		xr.children = append(xr.children, it)
		if n.Object == nil {
			it.Row = absentRow(n)
			if n.Problem.IsMissing() {
				it.detail = rep.latestWarning(xr.node, n)
			}
			continue
		}
		name := explain.NameOf(n.Object)
		live, resources = append(live, it), append(resources, readiness.Resource{Name: name, Observed: n.Object})
	}

	revisions := xr.node.Revisions
	running := rep.pipelineOf(revisions.Running)
	xr.notes = lintNotes(running, xr.node.Object)
	if revisions.Running == nil || running.HasInvalidInput() {
		for _, it := range live {
			it.Row = explain.IdentityRow(it.node.Object)
			it.Reason, it.State, it.Message = reasonNotAssessed, diagnosis.Unknown, "it exists, but we can't assess it without the XR's pipeline and a valid input"
		}
		return
	}

	var assessments []*diagnosis.Diagnosis
	for _, r := range resources {
		assessments = append(assessments, running.Diagnose(r, diagnosis.Evidence{Reported: listed.report(r.Name), View: diagnosis.FromCluster, Schemas: rep.schemas}))
	}
	diagnosis.MakeFixesSafe(assessments)
	for i, a := range assessments {
		live[i].Row = explain.RowOf(a)
		if a.Cause == diagnosis.AwaitsFirstStatus {
			live[i].detail = "It is " + rep.age(object.String(a.Verdict.Resource.Observed, "metadata", "creationTimestamp"))
		}
	}
	if slices.ContainsFunc(assessments, isStuck) {
		rep.gatherFixes(xr, assessments)
	}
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

// latestWarning prefers an event that names the missing object.
func (rep *report) latestWarning(xr, missing *cluster.Node) string {
	if len(xr.Warnings) == 0 {
		return ""
	}
	event := xr.Warnings[0]
	namesIt := func(e *structpb.Struct) bool {
		return strings.Contains(object.String(e, "message"), `"`+missing.Ref.Name+`"`)
	}
	if i := slices.IndexFunc(xr.Warnings, namesIt); i >= 0 {
		event = xr.Warnings[i]
	}
	return "The XR's latest Warning, " + rep.age(object.String(event, "lastTimestamp")) + ": " + text.QuoteMessage(object.String(event, "message"))
}

// age returns words such as "5m old".
func (rep *report) age(timestamp string) string {
	t, err := time.Parse(time.RFC3339, timestamp)
	if err != nil {
		return "of unknown age"
	}
	// The cluster's clock may be ahead of ours.
	return duration.HumanDuration(max(rep.now.Sub(t), 0)) + " old"
}
