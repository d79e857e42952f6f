package readiness

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Resource is a composed resource.
type Resource struct {
	// Name is the composition resource name.
	Name string

	// Desired is the object that earlier steps asked for. It may be partial or nil.
	Desired *object.Object

	// Observed is the live object, or nil if there is none.
	Observed *object.Object

	// Decided is true if an earlier step called the resource ready or unready.
	Decided bool

	// HeldByCheck is true if its author gave it a readiness check of its own, and that is not known to pass.
	HeldByCheck bool
}

// Type returns the desired type, or the live one where that states none.
func (r Resource) Type() object.Type {
	desired, live := object.TypeOf(r.Desired), object.TypeOf(r.Observed)
	return object.Type{APIVersion: cmp.Or(desired.APIVersion, live.APIVersion), Kind: cmp.Or(desired.Kind, live.Kind)}
}

// Facts are what a decision needs to know of a resource, read once.
type Facts struct {
	Resource

	GroupKind  schema.GroupKind
	Kind       *KindEntry
	Conditions Conditions

	// Managed is true for a managed resource, an XR or a claim.
	Managed bool

	apiVersion, lowerKind   string
	metadataName, namespace string
	labels, annotations     overlay
}

// ReadFacts reads a resource.
func ReadFacts(r Resource) *Facts {
	t := r.Type()
	kind := lookUpKind(t.GroupKind(), r)
	return &Facts{
		Resource:     r,
		GroupKind:    t.GroupKind(),
		Kind:         kind,
		Conditions:   readConditions(r.Observed, kind),
		Managed:      isManaged(r.Observed) || isManaged(r.Desired),
		apiVersion:   t.APIVersion,
		lowerKind:    strings.ToLower(t.Kind),
		metadataName: object.Name(r.Observed),
		namespace:    object.Namespace(r.Observed),
		labels:       newOverlay(r, "labels"),
		annotations:  newOverlay(r, "annotations"),
	}
}

// GetsReadyCondition is true for a resource that has a Ready condition, or will have.
func (f *Facts) GetsReadyCondition() bool {
	return f.Managed || f.Kind.Class == ReportsReady || f.Conditions.HasReady()
}

// ReportsAnError is true for one of the few known kinds that can report an error, while it does.
func (f *Facts) ReportsAnError() bool {
	return f.ErrorPath() != ""
}

// ErrorPath says where in its status that error is, or is "".
func (f *Facts) ErrorPath() string {
	if f.Kind.findError == nil {
		return ""
	}
	return f.Kind.findError(f)
}

// ConditionsElsewhere returns where a route or a policy of the Gateway API has its conditions, which no rule reads. It is "" for any other.
func (f *Facts) ConditionsElsewhere() string {
	if f.Conditions.summary != noConditions {
		return ""
	}
	for _, field := range []string{"parents", "ancestors"} {
		hasConditions := object.Has(object.Field(f.Observed, "status", field).Item(0).Object(), "conditions")
		if hasConditions || f.Kind.conditionsUnder == field {
			return "status." + field
		}
	}
	return ""
}

// Annotation returns the value of an annotation.
func (f *Facts) Annotation(key string) object.Value {
	return f.annotations.value(key)
}

// needsExactRule is true for a resource that reports its own health. It may have
// no conditions yet, so a label or wildcard must not mark it.
func (f *Facts) needsExactRule() bool {
	return f.Managed || f.Kind.Class == ReportsReady || f.Kind.Class == HasHealth
}
