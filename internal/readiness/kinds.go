package readiness

import "slices"

// A kindClass says what a kind reports about itself.
type kindClass int

const (
	unlisted kindClass = iota

	// known kinds have nothing to report, so autoDetect selects them.
	known

	// hasHealth kinds report health in some other way than a Ready condition.
	hasHealth

	// reportsReady kinds get a Ready condition, but have none when they are new.
	reportsReady
)

// A kindEntry describes some kinds of one API group, in any version.
type kindEntry struct {
	group string
	kinds []pattern
	class kindClass

	// readyConditions are those that stand for Ready on these kinds, if any do.
	readyConditions []string

	// anyRuleMarks lets a label or wildcard mark a kind with health. Compositions
	// rely on that for these kinds, and an upgrade must not turn their XRs unready.
	anyRuleMarks bool
}

// kindTable is all that the function knows about kinds. docs/kinds.md has the
// evidence for each line.
var kindTable = []kindEntry{
	{group: "", class: known, kinds: patterns("ConfigMap", "Secret", "ServiceAccount", "Namespace", "LimitRange", "ResourceQuota", "PodTemplate", "Endpoints", "Service")},
	{group: "admissionregistration.k8s.io", class: known, kinds: patterns(
		"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	)},
	{group: "certificates.k8s.io", class: known, kinds: patterns("ClusterTrustBundle")},
	{group: "coordination.k8s.io", class: known, kinds: patterns("Lease")},
	{group: "discovery.k8s.io", class: known, kinds: patterns("EndpointSlice")},
	{group: "flowcontrol.apiserver.k8s.io", class: known, kinds: patterns("PriorityLevelConfiguration")},
	{group: "gateway.networking.k8s.io", class: known, kinds: patterns("ReferenceGrant")},
	{group: "networking.k8s.io", class: known, kinds: patterns("NetworkPolicy", "IngressClass")},
	{group: "node.k8s.io", class: known, kinds: patterns("RuntimeClass")},
	{group: "policy", class: known, kinds: patterns("PodDisruptionBudget")},
	{group: "rbac.authorization.k8s.io", class: known, kinds: patterns("Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")},
	{group: "resource.k8s.io", class: known, kinds: patterns("DeviceClass", "ResourceClaimTemplate")},
	{group: "scheduling.k8s.io", class: known, kinds: patterns("PriorityClass")},
	{group: "snapshot.storage.k8s.io", class: known, kinds: patterns("VolumeSnapshotClass")},
	{group: "storage.k8s.io", class: known, kinds: patterns("StorageClass", "CSIDriver", "VolumeAttributesClass")},

	{group: "apiextensions.crossplane.io", class: known, kinds: patterns("EnvironmentConfig", "Composition")},
	{group: "pkg.crossplane.io", class: known, kinds: patterns("DeploymentRuntimeConfig", "ImageConfig", "ControllerConfig")},
	{group: "secrets.crossplane.io", class: known, kinds: patterns("StoreConfig")},

	{group: "argoproj.io", class: known, kinds: patterns("AppProject", "WorkflowTemplate")},
	{group: "barmancloud.cnpg.io", class: known, kinds: patterns("ObjectStore")},
	{group: "cloud.google.com", class: known, kinds: patterns("BackendConfig")},
	{group: "flagger.app", class: known, kinds: patterns("MetricTemplate")},
	{group: "generators.external-secrets.io", class: known, kinds: patterns("Password")},
	{group: "keda.sh", class: known, kinds: patterns("TriggerAuthentication", "ClusterTriggerAuthentication")},
	{group: "metallb.io", class: known, kinds: patterns("IPAddressPool", "L2Advertisement", "BGPAdvertisement")},
	{group: "monitoring.coreos.com", class: known, kinds: patterns("ServiceMonitor", "PodMonitor", "PrometheusRule", "Probe", "ScrapeConfig", "AlertmanagerConfig")},
	{group: "networking.istio.io", class: known, kinds: patterns("VirtualService", "DestinationRule", "Gateway")},
	{group: "postgresql.cnpg.io", class: known, kinds: patterns("ClusterImageCatalog", "ScheduledBackup")},
	{group: "security.istio.io", class: known, kinds: patterns("PeerAuthentication")},
	{group: "traefik.io", class: known, kinds: patterns("Middleware", "IngressRoute", "IngressRouteTCP", "ServersTransport", "TLSOption")},

	{group: "", class: hasHealth, kinds: patterns("ReplicationController", "PersistentVolumeClaim", "PersistentVolume")},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: patterns("CompositeResourceDefinition"), readyConditions: []string{"Established"}},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: patterns("ManagedResourceDefinition"), readyConditions: []string{"Established"}, anyRuleMarks: true},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: patterns("ManagedResourceActivationPolicy"), readyConditions: []string{"Healthy"}, anyRuleMarks: true},
	{group: "apiextensions.k8s.io", class: hasHealth, kinds: patterns("CustomResourceDefinition"), readyConditions: []string{"Established"}},
	{group: "apiregistration.k8s.io", class: hasHealth, kinds: patterns("APIService"), readyConditions: []string{"Available"}},
	{group: "apps", class: hasHealth, kinds: patterns("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet")},
	{group: "argoproj.io", class: hasHealth, kinds: patterns("Application")},
	{group: "autoscaling", class: hasHealth, kinds: patterns("HorizontalPodAutoscaler")},
	{group: "batch", class: hasHealth, kinds: patterns("Job", "CronJob")},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: patterns("Gateway"), readyConditions: []string{"Accepted", "Programmed"}},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: patterns("GatewayClass"), readyConditions: []string{"Accepted"}, anyRuleMarks: true},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: patterns("*Route")},
	{group: "networking.k8s.io", class: hasHealth, kinds: patterns("Ingress")},
	{group: "pkg.crossplane.io", class: hasHealth, kinds: patterns("Provider", "Function", "Configuration"), readyConditions: []string{"Installed", "Healthy"}},

	{group: "", class: reportsReady, kinds: patterns("Pod")},
	{group: "apiextensions.crossplane.io", class: reportsReady, kinds: patterns("Usage")},
	{group: "protection.crossplane.io", class: reportsReady, kinds: patterns("Usage", "ClusterUsage")},
}

func patterns(kinds ...string) []pattern {
	all := make([]pattern, len(kinds))
	for i, kind := range kinds {
		all[i] = newPattern(kind)
	}
	return all
}

// lookUpKind returns the entry for a kind, or an unlisted one.
func lookUpKind(group, kind string) kindEntry {
	for _, entry := range kindTable {
		if entry.group == group && slices.ContainsFunc(entry.kinds, func(p pattern) bool { return p.matches(kind) }) {
			return entry
		}
	}
	return kindEntry{class: unlisted}
}
