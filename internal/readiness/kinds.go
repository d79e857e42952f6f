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
	kinds []string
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
	{group: "", class: known, kinds: []string{"ConfigMap", "Secret", "ServiceAccount", "Namespace", "LimitRange", "ResourceQuota", "PodTemplate", "Endpoints", "Service"}},
	{group: "admissionregistration.k8s.io", class: known, kinds: []string{
		"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	}},
	{group: "certificates.k8s.io", class: known, kinds: []string{"ClusterTrustBundle"}},
	{group: "coordination.k8s.io", class: known, kinds: []string{"Lease"}},
	{group: "discovery.k8s.io", class: known, kinds: []string{"EndpointSlice"}},
	{group: "flowcontrol.apiserver.k8s.io", class: known, kinds: []string{"PriorityLevelConfiguration"}},
	{group: "gateway.networking.k8s.io", class: known, kinds: []string{"ReferenceGrant"}},
	{group: "networking.k8s.io", class: known, kinds: []string{"NetworkPolicy", "IngressClass"}},
	{group: "node.k8s.io", class: known, kinds: []string{"RuntimeClass"}},
	{group: "policy", class: known, kinds: []string{"PodDisruptionBudget"}},
	{group: "rbac.authorization.k8s.io", class: known, kinds: []string{"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}},
	{group: "resource.k8s.io", class: known, kinds: []string{"DeviceClass", "ResourceClaimTemplate"}},
	{group: "scheduling.k8s.io", class: known, kinds: []string{"PriorityClass"}},
	{group: "snapshot.storage.k8s.io", class: known, kinds: []string{"VolumeSnapshotClass"}},
	{group: "storage.k8s.io", class: known, kinds: []string{"StorageClass", "CSIDriver", "VolumeAttributesClass"}},

	{group: "apiextensions.crossplane.io", class: known, kinds: []string{"EnvironmentConfig", "Composition"}},
	{group: "pkg.crossplane.io", class: known, kinds: []string{"DeploymentRuntimeConfig", "ImageConfig", "ControllerConfig"}},
	{group: "secrets.crossplane.io", class: known, kinds: []string{"StoreConfig"}},

	{group: "argoproj.io", class: known, kinds: []string{"AppProject", "WorkflowTemplate"}},
	{group: "barmancloud.cnpg.io", class: known, kinds: []string{"ObjectStore"}},
	{group: "cloud.google.com", class: known, kinds: []string{"BackendConfig"}},
	{group: "flagger.app", class: known, kinds: []string{"MetricTemplate"}},
	{group: "generators.external-secrets.io", class: known, kinds: []string{"Password"}},
	{group: "keda.sh", class: known, kinds: []string{"TriggerAuthentication", "ClusterTriggerAuthentication"}},
	{group: "metallb.io", class: known, kinds: []string{"IPAddressPool", "L2Advertisement", "BGPAdvertisement"}},
	{group: "monitoring.coreos.com", class: known, kinds: []string{"ServiceMonitor", "PodMonitor", "PrometheusRule", "Probe", "ScrapeConfig", "AlertmanagerConfig"}},
	{group: "networking.istio.io", class: known, kinds: []string{"VirtualService", "DestinationRule", "Gateway"}},
	{group: "postgresql.cnpg.io", class: known, kinds: []string{"ClusterImageCatalog", "ScheduledBackup"}},
	{group: "security.istio.io", class: known, kinds: []string{"PeerAuthentication"}},
	{group: "traefik.io", class: known, kinds: []string{"Middleware", "IngressRoute", "IngressRouteTCP", "ServersTransport", "TLSOption"}},

	{group: "", class: hasHealth, kinds: []string{"ReplicationController", "PersistentVolumeClaim", "PersistentVolume"}},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: []string{"CompositeResourceDefinition"}, readyConditions: []string{"Established"}},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: []string{"ManagedResourceDefinition"}, readyConditions: []string{"Established"}, anyRuleMarks: true},
	{group: "apiextensions.crossplane.io", class: hasHealth, kinds: []string{"ManagedResourceActivationPolicy"}, readyConditions: []string{"Healthy"}, anyRuleMarks: true},
	{group: "apiextensions.k8s.io", class: hasHealth, kinds: []string{"CustomResourceDefinition"}, readyConditions: []string{"Established"}},
	{group: "apiregistration.k8s.io", class: hasHealth, kinds: []string{"APIService"}, readyConditions: []string{"Available"}},
	{group: "apps", class: hasHealth, kinds: []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"}},
	{group: "argoproj.io", class: hasHealth, kinds: []string{"Application"}},
	{group: "autoscaling", class: hasHealth, kinds: []string{"HorizontalPodAutoscaler"}},
	{group: "batch", class: hasHealth, kinds: []string{"Job", "CronJob"}},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: []string{"Gateway"}, readyConditions: []string{"Accepted", "Programmed"}},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: []string{"GatewayClass"}, readyConditions: []string{"Accepted"}, anyRuleMarks: true},
	{group: "gateway.networking.k8s.io", class: hasHealth, kinds: []string{"*Route"}},
	{group: "networking.k8s.io", class: hasHealth, kinds: []string{"Ingress"}},
	{group: "pkg.crossplane.io", class: hasHealth, kinds: []string{"Provider", "Function", "Configuration"}, readyConditions: []string{"Installed", "Healthy"}},

	{group: "", class: reportsReady, kinds: []string{"Pod"}},
	{group: "apiextensions.crossplane.io", class: reportsReady, kinds: []string{"Usage"}},
	{group: "protection.crossplane.io", class: reportsReady, kinds: []string{"Usage", "ClusterUsage"}},
}

// lookUpKind returns the entry for a kind, or an unlisted one.
func lookUpKind(group, kind string) kindEntry {
	for _, entry := range kindTable {
		if entry.group == group && slices.ContainsFunc(entry.kinds, func(k string) bool { return newPattern(k).matches(kind) }) {
			return entry
		}
	}
	return kindEntry{class: unlisted}
}
