package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// AutoReady is the name of the function that comes before ours.
const AutoReady = "function-auto-ready"

// autoReadyChecks are the types that function-auto-ready has a check for, from
// v0.6.0. It marks any other type on Ready=True. With FUNCTIONS_DIR, make render
// checks this table against the real function.
var autoReadyChecks = map[object.Type]Action{
	{APIVersion: "v1", Kind: "ConfigMap"}:      MarksOnExistence,
	{APIVersion: "v1", Kind: "Namespace"}:      MarksOnExistence,
	{APIVersion: "v1", Kind: "Secret"}:         MarksOnExistence,
	{APIVersion: "v1", Kind: "Service"}:        MarksOnExistence,
	{APIVersion: "v1", Kind: "ServiceAccount"}: MarksOnExistence,

	{APIVersion: "v1", Kind: "PersistentVolumeClaim"}:               JudgesHealth,
	{APIVersion: "v1", Kind: "Pod"}:                                 JudgesHealth,
	{APIVersion: "apps/v1", Kind: "DaemonSet"}:                      JudgesHealth,
	{APIVersion: "apps/v1", Kind: "Deployment"}:                     JudgesHealth,
	{APIVersion: "apps/v1", Kind: "ReplicaSet"}:                     JudgesHealth,
	{APIVersion: "apps/v1", Kind: "StatefulSet"}:                    JudgesHealth,
	{APIVersion: "autoscaling/v2", Kind: "HorizontalPodAutoscaler"}: JudgesHealth,
	{APIVersion: "batch/v1", Kind: "CronJob"}:                       JudgesHealth,
	{APIVersion: "batch/v1", Kind: "Job"}:                           JudgesHealth,
	{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"}:           JudgesHealth,
}

// AfterAutoReady says what function-auto-ready does with a resource, when it has no
// input. The server cannot see its pipeline, and assumes that this came first.
func AfterAutoReady(r readiness.Resource) OtherSteps {
	action, hasCheck := autoReadyChecks[object.TypeOf(r.Observed)]
	switch {
	case !hasCheck:
		action = MarksOnReadyTrue
	case r.IsLoadBalancer():
		action = JudgesHealth
	}
	return OtherSteps{Action: action, Actor: AutoReady}
}
