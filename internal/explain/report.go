package explain

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Reasons that only explain gives.
const (
	reasonComposite   readiness.Reason = "Composite"
	reasonAutoReady   readiness.Reason = "AutoReady"
	reasonNeedsSchema readiness.Reason = "NeedsSchema"
)

// A row is the verdict on one object. Its JSON is a stable format.
type row struct {
	Name         string           `json:"name"`
	APIVersion   string           `json:"apiVersion"`
	Kind         string           `json:"kind"`
	Namespace    string           `json:"namespace"`
	MetadataName string           `json:"metadataName"`
	Marked       bool             `json:"marked"`
	Reason       readiness.Reason `json:"reason"`
	Message      string           `json:"message"`
}

type report struct {
	rows  []row
	stuck int

	// warnings are about the input and its pipeline.
	warnings []string
}

func (s step) report(all []readiness.Resource) report {
	rep := report{rows: []row{}}
	var composed []readiness.Resource
	var named []string
	isXR := xrTest(all)
	for _, r := range all {
		t := r.Type()
		row := row{
			Name: r.Name, APIVersion: t.APIVersion, Kind: t.Kind,
			Namespace: object.String(r.Observed, "metadata", "namespace"), MetadataName: object.String(r.Observed, "metadata", "name"),
			Reason: reasonComposite, Message: "it is the XR, not a composed resource",
		}
		if !isXR(r.Observed) {
			composed = append(composed, r)
			if s.judge(r, &row) {
				rep.stuck++
			}
			if s.policy.NamesManaged(r) {
				named = append(named, text.Quote(r.Name))
			}
		}
		rep.rows = append(rep.rows, row)
	}

	if unused := s.policy.Unused(composed); len(unused) > 0 {
		rep.warnings = append(rep.warnings, "Rules that selected nothing: "+strings.Join(unused, ", ")+".")
	}
	if named = slices.Compact(slices.Sorted(slices.Values(named))); len(named) > 0 {
		rep.warnings = append(rep.warnings, text.List("Warning: a named managed resource or XR is ready from its creation until its first "+
			"condition arrives, and then unready again. Stop naming these, or use when: Exists: ", named[:min(len(named), 10)], len(named)))
	}
	if s.afterSequencer {
		rep.warnings = append(rep.warnings, "Warning: the step comes after function-sequencer, which cannot see its verdicts, "+
			"so the XR can turn Ready with its gated resources never created. Move the step before the sequencer.")
	}
	return rep
}

// judge fills in a row's verdict, and reports whether the resource is stuck.
func (s step) judge(r readiness.Resource, row *row) bool {
	v := s.policy.Decide(r, nil)
	row.Marked, row.Reason, row.Message = v.Marked(), v.Reason, v.String()
	stuck := readiness.Stuck(r, v)
	switch {
	case v.Reason == readiness.NotSelected && readiness.IsReady(r.Observed):
		row.Message += "; it has Ready=True, which function-auto-ready marks"
	case v.Reason == readiness.NotSelected && !stuck:
		row.Message += "; it reports its own health, and has no Ready=True"
	case !stuck:
	case s.hasAutoReady && autoReadyMarks(r):
		row.Reason, row.Message = reasonAutoReady, row.Message+", but function-auto-ready marks it because it exists"
	case v.NeedsSchema:
		row.Reason, row.Message = reasonNeedsSchema, "only the cluster's schema can decide; "+s.policy.Fix(r, v)
	default:
		row.Message = "stuck: " + row.Message + "; " + s.policy.Fix(r, v)
		return true
	}
	return false
}

func autoReadyMarks(r readiness.Resource) bool {
	t := r.Type()
	return t.APIVersion == "v1" && (slices.Contains([]string{"Secret", "ConfigMap", "ServiceAccount", "Namespace"}, t.Kind) ||
		t.Kind == "Service" && object.String(r.Observed, "spec", "type") != "LoadBalancer")
}
