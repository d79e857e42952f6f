package diagnosis

import (
	"cmp"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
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
	row := IdentityRow(d.Verdict.Resource.Observed)
	row.Marked = d.Verdict.Marked() && !d.stepAbsent
	row.Reason = d.reasonForRow()
	row.Message = d.Message()
	row.State = d.State()
	row.Fix = d.Fix
	return row
}

// reasonForRow is the verdict's reason, unless the commands have a better one.
func (d *Diagnosis) reasonForRow() readiness.Reason {
	reason := d.Verdict.Reason
	if d.stepAbsent && reason != readiness.Terminating && reason != readiness.OwnCheck {
		reason = readiness.NotSelected
	}
	if d.Cause == SchemaNotAtHand {
		return ReasonNeedsSchema
	}
	isMarkedForExisting := d.Cause == MarkedByAnotherStep && pipeline.AutoReadyAction(d.Verdict.Resource) == pipeline.MarksOnExistence
	if isMarkedForExisting && reason != readiness.Excluded && reason != readiness.OwnCheck {
		return reasonAutoReady
	}
	return reason
}

// XRRow returns the row for an XR that nothing composes. It waits for its resources.
func XRRow(xr *object.Object) Row {
	row := IdentityRow(xr)
	row.Reason = ReasonComposite
	row.Message = "it is the XR, not a composed resource"
	row.State = Waiting
	if object.IsReady(xr) {
		row.State = Ready
	}
	return row
}
