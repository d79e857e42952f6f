package readiness

import (
	"strings"
	"testing"
)

func TestKnownKinds(t *testing.T) {
	const (
		config  = "apiVersion: aws.upbound.io/v1beta1, kind: ProviderConfig"
		service = "apiVersion: v1, kind: Service"
		inUse   = "metadata: {finalizers: [other, in-use.crossplane.io]}"
	)
	cases := map[string]struct {
		resource Resource
		want     bool
	}{
		"any version":                    {live("apiVersion: rbac.authorization.k8s.io/v9, kind: Role"), true},
		"another group":                  {live("apiVersion: iam.aws.upbound.io/v1beta1, kind: Role"), false},
		"another letter case":            {live("apiVersion: v1, kind: secret"), false},
		"a Service":                      {live(service, "spec: {type: NodePort}"), true},
		"a LoadBalancer":                 {live(service, "spec: {type: LoadBalancer}"), false},
		"about to be a LoadBalancer":     {live(service).desiring("spec: {type: LoadBalancer}"), false},
		"an upbound.io config":           {live(config, "status: {users: 3, conditions: []}"), true},
		"a crossplane.io cluster config": {live("apiVersion: helm.m.crossplane.io/v1, kind: ClusterProviderConfig"), true},
		"a look-alike group":             {live("apiVersion: notcrossplane.io/v1, kind: ProviderConfig"), false},
		"another provider's, in use":     {live("apiVersion: example.org/v1, kind: ProviderConfig", inUse), true},
		"the finalizer on another kind":  {live(widget, inUse), false},
		"Ceph's":                         {live("apiVersion: ceph.crossplane.io/v1alpha1, kind: ProviderConfig", inUse), false},
		"a config with more status":      {live(config, "status: {users: 3, health: Unhealthy}"), false},
		"a kind that only ends alike":    {live("apiVersion: eks.aws.upbound.io/v1beta1, kind: IdentityProviderConfig"), false},
	}
	for name, tc := range cases {
		want := map[bool]Reason{true: NoConditions, false: NotSelected}[tc.want]
		if got := policy(t, "").Decide(tc.resource, nil).Reason; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestSelfReporting(t *testing.T) {
	p := policy(t, rules(`{name: "*"}`))
	check := func(r Resource, want Reason) {
		t.Helper()
		if got := p.Decide(r, nil).Reason; got != want {
			t.Errorf("observed %v, desired %v: got %s, want %s", r.Observed, r.Desired, got, want)
		}
	}

	signs := []string{"metadata: {finalizers: [composite.apiextensions.crossplane.io]}"}
	for key := range strings.FieldsSeq("forProvider providerConfigRef managementPolicies crossplane compositionRef compositionUpdatePolicy compositeDeletePolicy") {
		signs = append(signs, "spec: {"+key+": {}}")
	}
	for _, sign := range signs {
		check(live(widget, sign), SelfReporting)
		check(live(widget).desiring(sign), SelfReporting)
	}

	for apiVersion, kinds := range map[string]string{
		"v1":                             "Pod ReplicationController PersistentVolumeClaim PersistentVolume",
		"apps/v1":                        "Deployment StatefulSet DaemonSet ReplicaSet",
		"batch/v1":                       "Job CronJob",
		"autoscaling/v2":                 "HorizontalPodAutoscaler",
		"networking.k8s.io/v1":           "Ingress",
		"apiextensions.k8s.io/v1":        "CustomResourceDefinition",
		"apiregistration.k8s.io/v1":      "APIService",
		"gateway.networking.k8s.io/v1":   "Gateway HTTPRoute GRPCRoute",
		"argoproj.io/v1alpha1":           "Application",
		"pkg.crossplane.io/v1":           "Provider Function Configuration",
		"apiextensions.crossplane.io/v1": "CompositeResourceDefinition Usage",
		"protection.crossplane.io/v1":    "Usage ClusterUsage",
	} {
		for kind := range strings.FieldsSeq(kinds) {
			check(live("apiVersion: "+apiVersion, "kind: "+kind), SelfReporting)
			check(live("apiVersion: example.org/v1", "kind: "+kind), NoConditions)
		}
	}

	check(live("apiVersion: v1, kind: Service, spec: {type: LoadBalancer}"), SelfReporting)
	check(live("apiVersion: v1, kind: Service, spec: {type: ClusterIP}"), NoConditions)
	check(live(widget, "spec: {type: LoadBalancer}"), NoConditions)
	check(live("apiVersion: gateway.networking.k8s.io/v1, kind: ReferenceGrant"), NoConditions)
}
