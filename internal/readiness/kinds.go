package readiness

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Class says what a kind reports about itself.
type Class int

// The values of Class.
const (
	Unlisted Class = iota

	// Known kinds have nothing to report, so autoDetect selects them.
	Known

	// HasHealth kinds report health in some other way than a Ready condition.
	HasHealth

	// ReportsReady kinds get a Ready condition, but have none when they are new.
	ReportsReady
)

// A KindEntry describes some kinds of one API group, in any version.
type KindEntry struct {
	group string
	kinds []pattern
	Class Class

	// ReadyConditions are those that stand for Ready on these kinds, if any do.
	ReadyConditions []string

	// conditionsUnder is the field of the status that holds these kinds' conditions, if status.conditions does not.
	conditionsUnder string

	// detectedOnceReady lets autoDetect select a ReportsReady kind, which is then marked on Ready=True.
	detectedOnceReady bool

	// only limits the entry to some objects of its kinds, if it is set.
	only func(Resource) bool

	// ignores picks the conditions that say nothing of health, if it is set.
	ignores func(object.Condition) bool

	// goodNews is a type of condition that is no reason to wait while it is True. Rules can still wait for it.
	goodNews string

	// findError is set for a known kind that can fail all the same.
	findError func(*Facts) string

	// hasNoConditions is true for kinds with health of which a healthy object has nothing True in status.conditions.
	hasNoConditions bool
}

const (
	anyGroup      = "*"
	waypointBound = "istio.io/WaypointBound"
)

var unlistedKind = KindEntry{Class: Unlisted}

// kindTable is all that the decision knows about kinds. The first entry that applies
// wins. docs/kinds.md has the evidence for each.
var kindTable = []KindEntry{
	{group: "", Class: HasHealth, kinds: patterns("Service"), only: Resource.IsLoadBalancer, goodNews: waypointBound},
	{group: "", Class: Known, kinds: patterns("Service"), goodNews: waypointBound, findError: lackOfAWaypoint},

	{group: "localai.m.crossplane.io", Class: ReportsReady, kinds: patterns("ProviderConfig"), detectedOnceReady: true},
	{group: "runpod.crossplane.io", Class: ReportsReady, kinds: patterns("ProviderConfig"), detectedOnceReady: true},
	{group: "signoz.m.crossplane.io", Class: ReportsReady, kinds: patterns("ProviderConfig"), detectedOnceReady: true},
	{group: anyGroup, Class: Known, kinds: patterns("ProviderConfig", "ClusterProviderConfig"), only: isPlainProviderConfig},
	{group: anyGroup, Class: Known, kinds: patterns("ProviderConfigUsage"), only: isInAProvidersGroup},

	{group: "", Class: Known, kinds: patterns(
		"ConfigMap", "Secret", "ServiceAccount", "Namespace", "LimitRange", "ResourceQuota", "PodTemplate", "Endpoints",
	)},
	{group: "admissionregistration.k8s.io", Class: Known, kinds: patterns(
		"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy", "ValidatingAdmissionPolicyBinding",
		"MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding",
	)},
	{group: "certificates.k8s.io", Class: Known, kinds: patterns("ClusterTrustBundle")},
	{group: "coordination.k8s.io", Class: Known, kinds: patterns("Lease")},
	{group: "discovery.k8s.io", Class: Known, kinds: patterns("EndpointSlice")},
	{group: "flowcontrol.apiserver.k8s.io", Class: Known, kinds: patterns("PriorityLevelConfiguration")},
	{group: "gateway.networking.k8s.io", Class: Known, kinds: patterns("ReferenceGrant")},
	{group: "networking.k8s.io", Class: Known, kinds: patterns("NetworkPolicy", "IngressClass")},
	{group: "node.k8s.io", Class: Known, kinds: patterns("RuntimeClass")},
	{group: "policy", Class: Known, kinds: patterns("PodDisruptionBudget"), ignores: isEvictionCondition, findError: failureToSync},
	{group: "rbac.authorization.k8s.io", Class: Known, kinds: patterns("Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding")},
	{group: "resource.k8s.io", Class: Known, kinds: patterns("DeviceClass", "ResourceClaimTemplate")},
	{group: "scheduling.k8s.io", Class: Known, kinds: patterns("PriorityClass")},
	{group: "snapshot.storage.k8s.io", Class: Known, kinds: patterns("VolumeSnapshotClass")},
	{group: "storage.k8s.io", Class: Known, kinds: patterns("StorageClass", "CSIDriver", "VolumeAttributesClass")},

	{group: "apiextensions.crossplane.io", Class: Known, kinds: patterns("EnvironmentConfig", "Composition")},
	{group: "pkg.crossplane.io", Class: Known, kinds: patterns("DeploymentRuntimeConfig", "ImageConfig", "ControllerConfig")},
	{group: "secrets.crossplane.io", Class: Known, kinds: patterns("StoreConfig")},

	{group: "argoproj.io", Class: Known, kinds: patterns(
		"AppProject", "WorkflowTemplate", "ClusterWorkflowTemplate", "WorkflowEventBinding", "AnalysisTemplate", "ClusterAnalysisTemplate",
	)},
	{group: "azmonitoring.coreos.com", Class: Known, kinds: patterns("ServiceMonitor", "PodMonitor")},
	{group: "barmancloud.cnpg.io", Class: Known, kinds: patterns("ObjectStore")},
	{group: "bootstrap.cluster.x-k8s.io", Class: Known, kinds: patterns("KubeadmConfigTemplate")},
	{group: "cloud.google.com", Class: Known, kinds: patterns("BackendConfig")},
	{group: "controlplane.cluster.x-k8s.io", Class: Known, kinds: patterns("KubeadmControlPlaneTemplate")},
	{group: "dapr.io", Class: Known, kinds: patterns("Component", "Configuration", "HTTPEndpoint", "Resiliency", "Subscription")},
	{group: "elbv2.k8s.aws", Class: Known, kinds: patterns("IngressClassParams")},
	{group: "externaldns.k8s.io", Class: Known, kinds: patterns("DNSEndpoint")},
	{group: "flagger.app", Class: Known, kinds: patterns("MetricTemplate", "AlertProvider")},
	{group: "fluentbit.fluent.io", Class: Known, kinds: patterns(
		"ClusterInput", "Filter", "ClusterFilter", "Parser", "ClusterParser", "MultilineParser", "ClusterMultilineParser", "Output",
		"ClusterOutput", "FluentBitConfig", "ClusterFluentBitConfig",
	)},
	{group: "gateway.envoyproxy.io", Class: Known, kinds: patterns("HTTPRouteFilter")},
	{group: "generators.external-secrets.io", Class: Known, kinds: patterns(
		"Password", "ACRAccessToken", "BeyondtrustWorkloadCredentialsDynamicSecret", "CloudsmithAccessToken", "ClusterGenerator",
		"ECRAuthorizationToken", "Fake", "GCRAccessToken", "GithubAccessToken",
		"GitlabDeployToken", "Grafana", "MFA", "QuayAccessToken", "SSHKey",
		"STSSessionToken", "UUID", "VaultDynamicSecret", "Webhook",
	)},
	{group: "groupsnapshot.storage.k8s.io", Class: Known, kinds: patterns("VolumeGroupSnapshotClass")},
	{group: "helm.cattle.io", Class: Known, kinds: patterns("HelmChartConfig")},
	{group: "infrastructure.cluster.x-k8s.io", Class: Known, kinds: patterns(
		"AWSClusterControllerIdentity", "AWSClusterRoleIdentity", "AWSClusterStaticIdentity", "Metal3MachineTemplate", "Metal3DataTemplate",
	)},
	{group: "instancetype.kubevirt.io", Class: Known, kinds: patterns(
		"VirtualMachineInstancetype", "VirtualMachineClusterInstancetype", "VirtualMachinePreference", "VirtualMachineClusterPreference",
	)},
	{group: "ipam.metal3.io", Class: Known, kinds: patterns("IPPool")},
	{group: "k8s.cni.cncf.io", Class: Known, kinds: patterns("NetworkAttachmentDefinition")},
	{group: "kargo.akuity.io", Class: Known, kinds: patterns("PromotionTask", "ClusterPromotionTask")},
	{group: "keda.sh", Class: Known, kinds: patterns("TriggerAuthentication", "ClusterTriggerAuthentication")},
	{group: "kueue.x-k8s.io", Class: Known, kinds: patterns("ResourceFlavor", "Topology", "WorkloadPriorityClass")},
	{group: "kyverno.io", Class: Known, kinds: patterns("PolicyException")},
	{group: "linkerd.io", Class: Known, kinds: patterns("ServiceProfile")},
	{group: "metallb.io", Class: Known, kinds: patterns(
		"IPAddressPool", "L2Advertisement", "BGPAdvertisement", "BGPPeer", "BFDProfile", "Community",
	)},
	{group: "monitoring.coreos.com", Class: Known, kinds: patterns(
		"ServiceMonitor", "PodMonitor", "PrometheusRule", "Probe", "ScrapeConfig", "AlertmanagerConfig",
	), findError: refusalByAWorkload},
	{group: "networking.istio.io", Class: Known, kinds: patterns(
		"VirtualService", "DestinationRule", "Gateway",
	), findError: validationError},
	{group: "notification.toolkit.fluxcd.io", Class: Known, kinds: patterns("Alert", "Provider"), only: isStatuslessFluxVersion},
	{group: "policies.kyverno.io", Class: Known, kinds: patterns("PolicyException")},
	{group: "policy.linkerd.io", Class: Known, kinds: patterns(
		"AuthorizationPolicy", "MeshTLSAuthentication", "NetworkAuthentication", "Server", "ServerAuthorization",
	)},
	{group: "postgresql.cnpg.io", Class: Known, kinds: patterns("ClusterImageCatalog", "ImageCatalog")},
	{group: "postgresql.cnpg.io", Class: Known, kinds: patterns("ScheduledBackup"), findError: statusError},
	{group: "projectcalico.org", Class: Known, kinds: patterns("NetworkPolicy", "GlobalNetworkPolicy", "NetworkSet", "GlobalNetworkSet")},
	{group: "security.istio.io", Class: Known, kinds: patterns("PeerAuthentication"), findError: validationError},
	{group: "source.toolkit.fluxcd.io", Class: Known, kinds: patterns("HelmRepository"), only: isOnlyARegistryAddress},
	{group: "traefik.io", Class: Known, kinds: patterns(
		"Middleware", "IngressRoute", "IngressRouteTCP", "ServersTransport", "TLSOption",
		"IngressRouteUDP", "MiddlewareTCP", "ServersTransportTCP",
		"TLSStore", "TraefikService",
	)},
	{group: "vpcresources.k8s.aws", Class: Known, kinds: patterns("SecurityGroupPolicy")},

	{
		group: "", Class: HasHealth, kinds: patterns("ReplicationController", "PersistentVolumeClaim", "PersistentVolume"),
		hasNoConditions: true,
	},
	{
		group: "apiextensions.crossplane.io", Class: HasHealth, kinds: patterns("CompositeResourceDefinition"),
		ReadyConditions: []string{"Established"},
	},
	{
		group: "apiextensions.crossplane.io", Class: HasHealth, kinds: patterns("ManagedResourceDefinition"),
		ReadyConditions: []string{"Established"},
	},
	{
		group: "apiextensions.crossplane.io", Class: HasHealth, kinds: patterns("ManagedResourceActivationPolicy"),
		ReadyConditions: []string{"Healthy"},
	},
	{
		group: "apiextensions.k8s.io", Class: HasHealth, kinds: patterns("CustomResourceDefinition"),
		ReadyConditions: []string{"Established"},
	},
	{group: "apiregistration.k8s.io", Class: HasHealth, kinds: patterns("APIService"), ReadyConditions: []string{"Available"}},
	{group: "apps", Class: HasHealth, kinds: patterns("Deployment")},
	{group: "apps", Class: HasHealth, kinds: patterns("StatefulSet", "DaemonSet", "ReplicaSet"), hasNoConditions: true},
	{group: "argoproj.io", Class: HasHealth, kinds: patterns("Application"), hasNoConditions: true},
	{group: "autoscaling", Class: HasHealth, kinds: patterns("HorizontalPodAutoscaler")},
	{group: "batch", Class: HasHealth, kinds: patterns("Job")},
	{group: "batch", Class: HasHealth, kinds: patterns("CronJob"), hasNoConditions: true},
	{group: "gateway.networking.k8s.io", Class: HasHealth, kinds: patterns("Gateway")},
	{group: "gateway.networking.k8s.io", Class: HasHealth, kinds: patterns("GatewayClass"), ReadyConditions: []string{"Accepted"}},
	{group: "gateway.networking.k8s.io", Class: HasHealth, kinds: patterns("*Route"), conditionsUnder: "parents"},
	{group: "networking.k8s.io", Class: HasHealth, kinds: patterns("Ingress"), hasNoConditions: true},
	{
		group: "pkg.crossplane.io", Class: HasHealth, kinds: patterns("Provider", "Function", "Configuration"),
		ReadyConditions: []string{"Installed", "Healthy"},
	},

	{group: "", Class: ReportsReady, kinds: patterns("Pod")},
	{group: "apiextensions.crossplane.io", Class: ReportsReady, kinds: patterns("Usage")},
	{group: "protection.crossplane.io", Class: ReportsReady, kinds: patterns("Usage", "ClusterUsage")},
}

func lookUpKind(gk schema.GroupKind, r Resource) *KindEntry {
	isKind := func(p pattern) bool { return p.matches(gk.Kind) }
	for i := range kindTable {
		e := &kindTable[i]
		isInGroup := e.group == gk.Group || e.group == anyGroup
		if !isInGroup || !slices.ContainsFunc(e.kinds, isKind) {
			continue
		}
		if e.only == nil || e.only(r) {
			return e
		}
	}
	return &unlistedKind
}

// isAReasonToWait is false only for the kind's good news, while that is True.
func (e *KindEntry) isAReasonToWait(c object.Condition) bool {
	isGoodNews := e.goodNews != "" && c.Type == e.goodNews
	return !isGoodNews || !c.IsTrue()
}

// NeverHasConditions is true for kinds of which a healthy object has nothing in status.conditions.
func (e *KindEntry) NeverHasConditions() bool {
	return e.Class == Known && e.ignores == nil || e.hasNoConditions
}

// CanReportNothing is true for a known kind that is one for all of its objects, and has no way to tell of an error.
func (e *KindEntry) CanReportNothing() bool {
	return e.Class == Known && e.only == nil && e.findError == nil
}
