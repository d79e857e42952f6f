package readiness

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// knownKinds never get a Ready condition. They are listed by API group.
var knownKinds = map[string][]string{
	"":                             {"ConfigMap", "Secret", "ServiceAccount", "Namespace", "LimitRange", "ResourceQuota", "PodTemplate", "Endpoints", "Service"},
	"rbac.authorization.k8s.io":    {"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"},
	"networking.k8s.io":            {"NetworkPolicy", "IngressClass"},
	"discovery.k8s.io":             {"EndpointSlice"},
	"storage.k8s.io":               {"StorageClass", "CSIDriver", "VolumeAttributesClass"},
	"admissionregistration.k8s.io": {"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicyBinding"},
	"scheduling.k8s.io":            {"PriorityClass"},
	"node.k8s.io":                  {"RuntimeClass"},
	"coordination.k8s.io":          {"Lease"},
	"resource.k8s.io":              {"DeviceClass", "ResourceClaimTemplate"},
	"apiextensions.crossplane.io":  {"EnvironmentConfig", "Composition"},
	"pkg.crossplane.io":            {"DeploymentRuntimeConfig", "ImageConfig", "ControllerConfig"},
	"secrets.crossplane.io":        {"StoreConfig"},
}

// healthKinds have health of their own, but may have no conditions for a while
// or for good. The kinds are patterns, listed by API group.
var healthKinds = map[string][]pattern{
	"":                            patterns("Pod", "ReplicationController", "PersistentVolumeClaim", "PersistentVolume"),
	"apps":                        patterns("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"),
	"batch":                       patterns("Job", "CronJob"),
	"autoscaling":                 patterns("HorizontalPodAutoscaler"),
	"networking.k8s.io":           patterns("Ingress"),
	"apiextensions.k8s.io":        patterns("CustomResourceDefinition"),
	"apiregistration.k8s.io":      patterns("APIService"),
	"gateway.networking.k8s.io":   patterns("Gateway", "*Route"),
	"argoproj.io":                 patterns("Application"),
	"pkg.crossplane.io":           patterns("Provider", "Function", "Configuration"),
	"apiextensions.crossplane.io": patterns("CompositeResourceDefinition", "Usage"),
	"protection.crossplane.io":    patterns("Usage", "ClusterUsage"),
}

// managedSigns are fields in the spec of managed resources, XRs and claims.
var managedSigns = []string{
	"forProvider", "providerConfigRef", "managementPolicies",
	"crossplane", "compositionRef", "compositionUpdatePolicy", "compositeDeletePolicy",
}

func patterns(kinds ...string) []pattern {
	out := make([]pattern, len(kinds))
	for i, k := range kinds {
		out[i] = newPattern(k)
	}
	return out
}

// health says whether a resource reports its own health.
type health int

const (
	silent  health = iota // not as far as we know
	builtIn               // one of healthKinds, or a LoadBalancer
	managed               // a managed resource, an XR or a claim
)

func (s *facts) health() health {
	switch {
	case isManaged(s.Observed) || isManaged(s.Desired):
		return managed
	case s.isLoadBalancer(),
		slices.ContainsFunc(healthKinds[s.groupKind.Group], func(p pattern) bool { return p.matches(s.groupKind.Kind) }):
		return builtIn
	}
	return silent
}

func isManaged(o *structpb.Struct) bool {
	spec := object.Field(o, "spec").GetStructValue()
	return slices.ContainsFunc(managedSigns, func(key string) bool { return object.Field(spec, key) != nil }) ||
		object.HasFinalizer(o, "composite.apiextensions.crossplane.io")
}

func (s *facts) isLoadBalancer() bool {
	is := func(o *structpb.Struct) bool { return object.String(o, "spec", "type") == "LoadBalancer" }
	return s.groupKind.Group == "" && s.groupKind.Kind == "Service" && (is(s.Observed) || is(s.Desired))
}

func (s *facts) isKnownKind() bool {
	if kind := s.groupKind.Kind; kind == "ProviderConfig" || kind == "ClusterProviderConfig" {
		return s.isPlainProviderConfig()
	}
	return slices.Contains(knownKinds[s.groupKind.Group], s.groupKind.Kind) && !s.isLoadBalancer()
}

// isPlainProviderConfig is true for a provider's config that has no health
// check. Ceph's has one, and so may any with an unusual status.
func (s *facts) isPlainProviderConfig() bool {
	for key := range object.Field(s.Observed, "status").GetStructValue().GetFields() {
		if key != "users" && key != "conditions" {
			return false
		}
	}
	group := s.groupKind.Group
	return group != "ceph.crossplane.io" && (strings.HasSuffix(group, ".crossplane.io") ||
		strings.HasSuffix(group, ".upbound.io") || object.HasFinalizer(s.Observed, "in-use.crossplane.io"))
}
