package pipeline

import (
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

const autoReadyName = "function-auto-ready"

// autoReadyChecks are the types that function-auto-ready has a check for, from
// v0.6.0. It marks any other type on Ready=True. With FUNCTIONS_DIR, make render
// checks this table against the real function.
var autoReadyChecks = map[object.Type]readiness.Action{
	{APIVersion: "v1", Kind: "ConfigMap"}:      readiness.MarksOnExistence,
	{APIVersion: "v1", Kind: "Namespace"}:      readiness.MarksOnExistence,
	{APIVersion: "v1", Kind: "Secret"}:         readiness.MarksOnExistence,
	{APIVersion: "v1", Kind: "Service"}:        readiness.MarksOnExistence,
	{APIVersion: "v1", Kind: "ServiceAccount"}: readiness.MarksOnExistence,

	{APIVersion: "v1", Kind: "PersistentVolumeClaim"}:               readiness.JudgesHealth,
	{APIVersion: "v1", Kind: "Pod"}:                                 readiness.JudgesHealth,
	{APIVersion: "apps/v1", Kind: "DaemonSet"}:                      readiness.JudgesHealth,
	{APIVersion: "apps/v1", Kind: "Deployment"}:                     readiness.JudgesHealth,
	{APIVersion: "apps/v1", Kind: "ReplicaSet"}:                     readiness.JudgesHealth,
	{APIVersion: "apps/v1", Kind: "StatefulSet"}:                    readiness.JudgesHealth,
	{APIVersion: "autoscaling/v2", Kind: "HorizontalPodAutoscaler"}: readiness.JudgesHealth,
	{APIVersion: "batch/v1", Kind: "CronJob"}:                       readiness.JudgesHealth,
	{APIVersion: "batch/v1", Kind: "Job"}:                           readiness.JudgesHealth,
	{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"}:           readiness.JudgesHealth,
}

// AfterAutoReady says what function-auto-ready does with a resource, when it has no
// input. The server cannot see its pipeline, and assumes that this came first.
func AfterAutoReady(r readiness.Resource) readiness.OtherSteps {
	action, hasCheck := autoReadyChecks[object.TypeOf(r.Observed)]
	switch {
	case !hasCheck:
		action = readiness.MarksOnReadyTrue
	case r.IsLoadBalancer():
		action = readiness.JudgesHealth
	}
	return readiness.OtherSteps{Action: action, Actor: autoReadyName}
}
