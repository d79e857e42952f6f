package diagnosis

import (
	"cmp"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// Reasons that only the commands give.
const (
	ReasonComposite   readiness.Reason = "Composite"
	reasonAutoReady   readiness.Reason = "AutoReady"
	ReasonNeedsSchema readiness.Reason = "NeedsSchema"
	ReasonForbidden   readiness.Reason = "Forbidden"
	ReasonUnreadable  readiness.Reason = "Unreadable"
	ReasonNotAssessed readiness.Reason = "NotAssessed"
)

// A Row is what the commands say of one object. Its JSON is a stable format.
type Row struct {
	Name         string           `json:"name"`
	APIVersion   string           `json:"apiVersion"`
	Kind         string           `json:"kind"`
	Namespace    string           `json:"namespace"`
	MetadataName string           `json:"metadataName"`
	Marked       bool             `json:"marked"`
	Reason       readiness.Reason `json:"reason"`
	Message      string           `json:"message"`
	State        State            `json:"state"`
	Fix          *v1beta1.Rule    `json:"fix,omitempty"`
}

// NameOf returns an object's composition resource name, or else its own name.
func NameOf(o *object.Object) string {
	return cmp.Or(object.ResourceName(o), object.Name(o))
}

// IdentityRow returns a row that only says which object it is about.
func IdentityRow(o *object.Object) Row {
	t := object.TypeOf(o)
	return Row{Name: NameOf(o), APIVersion: t.APIVersion, Kind: t.Kind, Namespace: object.Namespace(o), MetadataName: object.Name(o)}
}

// Row returns the row for a live object.
func (d *Diagnosis) Row() Row {
	v := d.Verdict
	row := IdentityRow(v.Resource.Observed)
	row.Marked, row.Reason, row.Message, row.State, row.Fix = v.Marked(), v.Reason, d.Message(), d.State(), d.Fix
	if d.stepAbsent && v.Reason != readiness.Terminating && v.Reason != readiness.OwnCheck {
		row.Marked, row.Reason = false, readiness.NotSelected
	}
	switch {
	case d.Cause == SchemaNotAtHand:
		row.Reason = ReasonNeedsSchema
	case d.Cause == MarkedByAnotherStep && row.Reason != readiness.Excluded && row.Reason != readiness.OwnCheck && pipeline.AfterAutoReady(v.Resource).Action == pipeline.MarksOnExistence:
		row.Reason = reasonAutoReady
	}
	return row
}

// XRRow returns the row for an XR that nothing composes. It waits for its resources.
func XRRow(xr *object.Object) Row {
	row := IdentityRow(xr)
	row.Reason, row.Message, row.State = ReasonComposite, "it is the XR, not a composed resource", Waiting
	if object.IsReady(xr) {
		row.State = Ready
	}
	return row
}
