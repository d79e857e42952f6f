package readiness

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Resource is a composed resource.
type Resource struct {
	// Name is the composition resource name.
	Name string

	// Desired is the object that earlier steps asked for. It may be partial or nil.
	Desired *structpb.Struct

	// Observed is the live object, or nil if there is none.
	Observed *structpb.Struct

	// Decided is true if an earlier step called the resource ready or unready.
	Decided bool

	// Reported is what the XR's Ready condition says of the resource.
	Reported Report
}

// A Report is how Crossplane counted a resource at its last reconcile.
type Report int

// The values of Report.
const (
	NotReported Report = iota
	ReportedReady
	ReportedUnready
)

// Type returns the desired type, or the live one where that states none.
func (r Resource) Type() object.Type {
	desired, live := object.TypeOf(r.Desired), object.TypeOf(r.Observed)
	return object.Type{APIVersion: cmp.Or(desired.APIVersion, live.APIVersion), Kind: cmp.Or(desired.Kind, live.Kind)}
}

// IsLoadBalancer is true for a Service that is, or is to become, a LoadBalancer.
func (r Resource) IsLoadBalancer() bool {
	return r.Type().GroupKind() == schema.GroupKind{Kind: "Service"} &&
		(object.String(r.Observed, "spec", "type") == "LoadBalancer" || object.String(r.Desired, "spec", "type") == "LoadBalancer")
}

// statusFields returns the live status, which is empty if there is none.
func (r Resource) statusFields() map[string]*structpb.Value {
	return object.Struct(r.Observed, "status").GetFields()
}

// facts is all that an assessment needs to know of a resource, read once.
type facts struct {
	Resource

	apiVersion, lowerKind   string
	groupKind               schema.GroupKind
	metadataName, namespace string
	labels, annotations     overlay

	kind       kindEntry
	conditions conditions

	// managed is true for a managed resource, an XR or a claim.
	managed bool

	// failing is true for one of the few known kinds that can report an error, while it does.
	failing bool
}

var (
	disruptionBudget = schema.GroupKind{Group: "policy", Kind: "PodDisruptionBudget"}
	scheduledBackup  = schema.GroupKind{Group: "postgresql.cnpg.io", Kind: "ScheduledBackup"}
)

func readFacts(r Resource) *facts {
	t := r.Type()
	f := &facts{
		Resource:     r,
		apiVersion:   t.APIVersion,
		lowerKind:    strings.ToLower(t.Kind),
		groupKind:    t.GroupKind(),
		metadataName: object.Name(r.Observed),
		namespace:    object.Namespace(r.Observed),
		labels:       newOverlay(r, "labels"),
		annotations:  newOverlay(r, "annotations"),
		conditions:   readConditions(r),
		managed:      isManaged(r.Observed) || isManaged(r.Desired),
	}

	switch {
	case r.IsLoadBalancer():
		f.kind = kindEntry{class: hasHealth}
	case isPlainProviderConfig(r):
		f.kind = kindEntry{class: known}
	default:
		f.kind = lookUpKind(f.groupKind.Group, f.groupKind.Kind)
	}

	switch f.groupKind {
	case disruptionBudget:
		f.failing = slices.ContainsFunc(f.conditions.all, isFailedBudgetSync)
	case scheduledBackup:
		f.failing = object.String(r.Observed, "status", "error") != ""
	}
	return f
}

// needsExactRule is true for a resource that reports its own health. It may have
// no conditions yet, so a label or wildcard must not mark it.
func (f *facts) needsExactRule() bool {
	return f.managed || f.kind.class == reportsReady || f.kind.class == hasHealth && !f.kind.anyRuleMarks
}

// getsReadyCondition is true for a resource that has a Ready condition, or will have.
func (f *facts) getsReadyCondition() bool {
	return f.managed || f.kind.class == reportsReady || f.conditions.hasReady()
}

// managedSpecFields are found in the spec of managed resources, XRs and claims.
var managedSpecFields = []string{
	"forProvider", "providerConfigRef", "managementPolicies",
	"crossplane", "compositionRef", "compositionUpdatePolicy", "compositeDeletePolicy",
}

func isManaged(o *structpb.Struct) bool {
	spec := object.Struct(o, "spec")
	return slices.ContainsFunc(managedSpecFields, func(key string) bool { return object.Field(spec, key) != nil }) ||
		object.HasFinalizer(o, "composite.apiextensions.crossplane.io")
}

// isPlainProviderConfig is true for a provider's config that has no health
// check. Ceph's has one, and so may any with an unusual status.
func isPlainProviderConfig(r Resource) bool {
	gk := r.Type().GroupKind()
	if gk.Kind != "ProviderConfig" && gk.Kind != "ClusterProviderConfig" || gk.Group == "ceph.crossplane.io" {
		return false
	}
	for key := range r.statusFields() {
		if key != "users" && key != "conditions" {
			return false
		}
	}
	return strings.HasSuffix(gk.Group, ".crossplane.io") || strings.HasSuffix(gk.Group, ".upbound.io") ||
		object.HasFinalizer(r.Observed, "in-use.crossplane.io")
}
