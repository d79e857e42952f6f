package readiness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// These are the tests that entries of the table of kinds apply to an object.

// IsLoadBalancer is true for a Service that is, or is to become, a LoadBalancer.
func (r Resource) IsLoadBalancer() bool {
	return r.Type().GroupKind() == schema.GroupKind{Kind: "Service"} &&
		(object.String(r.Observed, "spec", "type") == "LoadBalancer" || object.String(r.Desired, "spec", "type") == "LoadBalancer")
}

// healthInFields are the groups whose ProviderConfig gets the result of a health check in fields of its status.
var healthInFields = []string{"ceph.crossplane.io", "dataservices.anynines.com"}

// isPlainProviderConfig is true for a provider's config that has no health check. One with an unusual status may have.
func isPlainProviderConfig(r Resource) bool {
	for _, key := range object.Struct(r.Observed, "status").Keys() {
		if key != "users" && key != "conditions" {
			return false
		}
	}
	belongsToAProvider := isInAProvidersGroup(r) || object.HasFinalizer(r.Observed, "in-use.crossplane.io")
	return belongsToAProvider && !slices.Contains(healthInFields, r.Type().GroupKind().Group)
}

func isInAProvidersGroup(r Resource) bool {
	group := r.Type().GroupKind().Group
	return strings.HasSuffix(group, ".crossplane.io") || strings.HasSuffix(group, ".upbound.io")
}

// isStatuslessFluxVersion is false for the versions in which an old release of Flux reports Ready for an Alert, a Provider
// or any HelmRepository.
func isStatuslessFluxVersion(r Resource) bool {
	version := r.Type().GVK().Version
	return version != "v1beta1" && version != "v1beta2"
}

// isOnlyARegistryAddress is true for a HelmRepository that is of type oci, and is to stay so. Flux doesn't reconcile one.
func isOnlyARegistryAddress(r Resource) bool {
	live := object.String(r.Observed, "spec", "type")
	return isStatuslessFluxVersion(r) && live == "oci" && cmp.Or(object.String(r.Desired, "spec", "type"), live) == "oci"
}

// isEvictionCondition is true for a condition that says whether a Pod may be evicted
// now, and not whether its budget works.
func isEvictionCondition(c object.Condition) bool {
	return c.Type == "DisruptionAllowed" && c.Reason != "SyncFailed"
}

// Each of the following returns the path of the error that an object reports, or "" if it has none.

// failureToSync relies on isEvictionCondition, which leaves no other DisruptionAllowed.
func failureToSync(budget *Facts) string {
	return pathIf(budget.Conditions.has("DisruptionAllowed"), "status.conditions")
}

func statusError(f *Facts) string {
	return pathIf(object.String(f.Observed, "status", "error") != "", "status.error")
}

func lackOfAWaypoint(service *Facts) string {
	isUnbound := func(c object.Condition) bool { return c.Type == waypointBound && !c.IsTrue() }
	return pathIf(slices.ContainsFunc(service.Conditions.All(), isUnbound), "status.conditions")
}

// refusalByAWorkload finds a Prometheus, an Alertmanager or a ThanosRuler that selects the object and can't use it.
func refusalByAWorkload(f *Facts) string {
	isRefusal := func(c *object.Object) bool {
		return object.String(c, "type") == "Accepted" && object.String(c, "status") == "False"
	}
	return pathOfFirst(f, "bindings", func(binding *object.Object) bool { return object.Find(binding, isRefusal, "conditions") != nil })
}

// validationError reads the findings of Istio's analysis. Its warnings don't keep an object from working.
func validationError(f *Facts) string {
	// Istio has written a level as its number, and as its name in more than one letter case.
	const errorLevel = 3
	return pathOfFirst(f, "validationMessages", func(message *object.Object) bool {
		level := object.Field(message, "level")
		return level.Number() == errorLevel || strings.EqualFold(level.Text(), "error")
	})
}

func pathIf(isThere bool, path string) string {
	if !isThere {
		return ""
	}
	return path
}

// pathOfFirst looks in a list of the status.
func pathOfFirst(f *Facts, list string, test func(*object.Object) bool) string {
	i := 0
	for item := range object.Objects(f.Observed, "status", list) {
		if test(item) {
			return fmt.Sprintf("status.%s[%d]", list, i)
		}
		i++
	}
	return ""
}

// managedSpecFields are found in the spec of managed resources, XRs and claims.
var managedSpecFields = []string{
	"forProvider", "providerConfigRef", "managementPolicies",
	"crossplane", "compositionRef", "compositionUpdatePolicy", "compositeDeletePolicy",
}

func isManaged(o *object.Object) bool {
	spec := object.Struct(o, "spec")
	return slices.ContainsFunc(managedSpecFields, func(key string) bool { return object.Has(spec, key) }) ||
		object.HasFinalizer(o, "composite.apiextensions.crossplane.io")
}
