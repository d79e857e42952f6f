package readiness

import (
	"strings"
	"testing"
)

func TestKnownKinds(t *testing.T) {
	const (
		config  = "apiVersion: aws.upbound.io/v1beta1, kind: ProviderConfig"
		service = "apiVersion: v1, kind: Service"
		charts  = "apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository"
		inUse   = "metadata: {finalizers: [other, in-use.crossplane.io]}"
	)
	cases := map[string]struct {
		resource Resource
		want     bool
	}{
		"any version":                      {live("apiVersion: rbac.authorization.k8s.io/v9, kind: Role"), true},
		"another group":                    {live("apiVersion: iam.aws.upbound.io/v1beta1, kind: Role"), false},
		"another letter case":              {live("apiVersion: v1, kind: secret"), false},
		"a Service":                        {live(service, "spec: {type: NodePort}"), true},
		"a LoadBalancer":                   {live(service, "spec: {type: LoadBalancer}"), false},
		"about to be a LoadBalancer":       {live(service).desiring("spec: {type: LoadBalancer}"), false},
		"an upbound.io config":             {live(config, "status: {users: 3, conditions: []}"), true},
		"a crossplane.io cluster config":   {live("apiVersion: helm.m.crossplane.io/v1, kind: ClusterProviderConfig"), true},
		"a look-alike group":               {live("apiVersion: notcrossplane.io/v1, kind: ProviderConfig"), false},
		"another provider's, in use":       {live("apiVersion: example.org/v1, kind: ProviderConfig", inUse), true},
		"the finalizer on another kind":    {live(widget, inUse), false},
		"Ceph's":                           {live("apiVersion: ceph.crossplane.io/v1alpha1, kind: ProviderConfig", inUse), false},
		"a config with more status":        {live(config, "status: {users: 3, health: Unhealthy}"), false},
		"a provider's usage":               {live("apiVersion: helm.m.crossplane.io/v1beta1, kind: ProviderConfigUsage"), true},
		"a usage in another group":         {live("apiVersion: example.org/v1, kind: ProviderConfigUsage"), false},
		"Metal3's template":                {live("apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: Metal3MachineTemplate"), true},
		"another machine template":         {live("apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachineTemplate"), false},
		"the rest of a family":             {live("apiVersion: traefik.io/v1alpha1, kind: MiddlewareTCP"), true},
		"a generator":                      {live("apiVersion: generators.external-secrets.io/v1alpha1, kind: UUID"), true},
		"a generator's state":              {live("apiVersion: generators.external-secrets.io/v1alpha1, kind: GeneratorState"), false},
		"a workload with no status":        {live("apiVersion: fluentbit.fluent.io/v1alpha2, kind: FluentBit"), false},
		"Flux's Alert":                     {live("apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Alert"), true},
		"one of the first version":         {live("apiVersion: notification.toolkit.fluxcd.io/v1beta1, kind: Provider"), false},
		"a registry of that version":       {live(strings.Replace(charts, "v1", "v1beta1", 1), "spec: {type: oci}"), false},
		"one that may report Ready":        {live("apiVersion: notification.toolkit.fluxcd.io/v1beta2, kind: Alert"), false},
		"a registry of charts":             {live(charts, "spec: {type: oci}, status: {observedGeneration: -1}"), true},
		"an index of charts":               {live(charts, "spec: {type: default}"), false},
		"one that states no type":          {live(charts), false},
		"about to be an index":             {live(charts, "spec: {type: oci}").desiring("spec: {type: default}"), false},
		"about to be a registry":           {live(charts).desiring("spec: {type: oci}"), false},
		"a registry that may report Ready": {live(strings.Replace(charts, "v1", "v1beta2", 1), "spec: {type: oci}"), false},
		"a kind that only ends alike":      {live("apiVersion: eks.aws.upbound.io/v1beta1, kind: IdentityProviderConfig"), false},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			want := NotSelected
			if tc.want {
				want = NoConditions
			}
			if got := decide(t, "", tc.resource).Reason; got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestAWildcardLeavesWhatReportsItsOwnHealth(t *testing.T) {
	const gateway = "apiVersion: gateway.networking.k8s.io/v1"
	type testCase struct {
		resource Resource
		want     Reason
	}
	cases := map[string]testCase{
		"an XR by its finalizer":            {live(widget, "metadata: {finalizers: [composite.apiextensions.crossplane.io]}"), SelfReporting},
		"a kind with health":                {live(statefulSet), SelfReporting},
		"its namesake in another group":     {live("apiVersion: example.org/v1, kind: StatefulSet"), NoConditions},
		"a kind that reports Ready":         {live("apiVersion: v1, kind: Pod"), SelfReporting},
		"any Gateway API route":             {live(gateway, "kind: GRPCRoute"), SelfReporting},
		"a GatewayClass":                    {live(gateway, "kind: GatewayClass"), SelfReporting},
		"a LoadBalancer":                    {live("apiVersion: v1, kind: Service, spec: {type: LoadBalancer}"), SelfReporting},
		"another Service":                   {live("apiVersion: v1, kind: Service, spec: {type: ClusterIP}"), NoConditions},
		"another kind of type LoadBalancer": {live(widget, "spec: {type: LoadBalancer}"), NoConditions},
	}
	for _, field := range managedSpecFields {
		cases["a live spec."+field] = testCase{live(widget, "spec: {"+field+": {}}"), SelfReporting}
		cases["a desired spec."+field] = testCase{live(widget).desiring("spec: {" + field + ": {}}"), SelfReporting}
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := decide(t, rules(`{name: "*"}`), tc.resource).Reason; got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestKnownKindsThatCanFail(t *testing.T) {
	const (
		service = "apiVersion: v1, kind: Service"
		inUse   = "metadata: {finalizers: [in-use.crossplane.io]}"
	)
	bindings := func(second string) string {
		return `status: {bindings: [{conditions: [{type: Accepted, status: "True"}]}, {conditions: [{type: Accepted, status: "` + second + `"}]}]}`
	}
	type twins struct{ fields, healthy, failing string }
	cases := []twins{{service, hasConditions(waypointBound + "=True"), hasConditions(waypointBound + "=False")}}
	for kind := range strings.FieldsSeq("ServiceMonitor PodMonitor PrometheusRule Probe ScrapeConfig AlertmanagerConfig") {
		cases = append(cases, twins{"apiVersion: monitoring.coreos.com/v1, kind: " + kind, bindings("True"), bindings("False")})
	}
	for kind, group := range map[string]string{"VirtualService": "networking", "DestinationRule": "networking", "Gateway": "networking", "PeerAuthentication": "security"} {
		for harmless, anError := range map[string]string{"WARNING": "ERROR", "Warning": "Error", "8": "3"} {
			cases = append(cases, twins{
				"apiVersion: " + group + ".istio.io/v1, kind: " + kind,
				"status: {validationMessages: [{level: " + harmless + "}, {level: 12}]}", "status: {validationMessages: [{level: INFO}, {level: " + anError + "}]}",
			})
		}
	}
	for group := range strings.FieldsSeq("signoz.m.crossplane.io localai.m.crossplane.io runpod.crossplane.io") {
		cases = append(cases, twins{"apiVersion: " + group + "/v1, kind: ProviderConfig, " + inUse, isReady, "status: {users: 1}"})
	}
	for _, tc := range cases {
		if healthy, failing := decide(t, "", live(tc.fields, tc.healthy)), decide(t, "", live(tc.fields, tc.failing)); !healthy.Marked() || failing.Marked() {
			t.Errorf("%s: the healthy one is %s, and the other %s", tc.fields, healthy.Reason, failing.Reason)
		}
	}

	if v := decide(t, "", live("apiVersion: dataservices.anynines.com/v1, kind: ProviderConfig", inUse)); v.Marked() {
		t.Error("a config is marked before its health check")
	}
	if v := decide(t, rules("{kind: Service, readyConditions: ["+waypointBound+"]}"), live(service, hasConditions(waypointBound+"=True"))); !v.Marked() {
		t.Errorf("a rule that waits for the waypoint gives %s", v.Reason)
	}
}
