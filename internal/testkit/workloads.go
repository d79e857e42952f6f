package testkit

import "slices"

// An EndlessWait is a healthy object that function-auto-ready does not pass. The strings are fields in YAML's flow style.
type EndlessWait struct {
	Type, Healthy string

	// Failing is set if the rule that we advise still tells a failing object from a healthy one.
	Failing string
}

// Object returns the whole object, named "it", with one of its forms.
func (w EndlessWait) Object(form string) string {
	return "{metadata: {name: it}, " + w.Type + ", " + form + "}"
}

// EndlessWaits has one case for each rule that we advise for a type that function-auto-ready checks.
var EndlessWaits = map[string]EndlessWait{
	"an Ingress with no address":     {Type: "apiVersion: networking.k8s.io/v1, kind: Ingress", Healthy: "status: {loadBalancer: {}}"},
	"a LoadBalancer with no address": {Type: "apiVersion: v1, kind: Service", Healthy: "spec: {type: LoadBalancer}, status: {loadBalancer: {}}"},
	"a claim that no Pod uses":       {Type: "apiVersion: v1, kind: PersistentVolumeClaim", Healthy: "status: {phase: Pending}"},
	"a StatefulSet at zero":          {Type: "apiVersion: apps/v1, kind: StatefulSet", Healthy: "spec: {replicas: 0}, status: {replicas: 0, availableReplicas: 0, currentRevision: a, updateRevision: a}"},
	"a DaemonSet with no node":       {Type: "apiVersion: apps/v1, kind: DaemonSet", Healthy: "status: {observedGeneration: 1, desiredNumberScheduled: 0, numberReady: 0}"},
	"a new CronJob":                  {Type: "apiVersion: batch/v1, kind: CronJob", Healthy: "spec: {suspend: false}, status: {}"},
	"a suspended Job":                {Type: "apiVersion: batch/v1, kind: Job", Healthy: "spec: {suspend: true}, " + Conditions("Suspended=True")},
	"a Deployment at zero": {
		"apiVersion: apps/v1, kind: Deployment", "spec: {replicas: 0}, " + Conditions("Available=True", "Progressing=True"), "spec: {replicas: 1}, " + Conditions("Available=False"),
	},
	"an autoscaler of a target at zero": {
		"apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler", Conditions("AbleToScale=True", "ScalingActive=False=ScalingDisabled"), Conditions("AbleToScale=False"),
	},
}

// A HealthCase is an object of a type that function-auto-ready checks, and whether it passes.
type HealthCase struct {
	Object string
	Passes bool
}

// HealthCases returns passing and failing objects for each of function-auto-ready's checks of health.
func HealthCases() []HealthCase {
	const (
		address   = "status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}"
		available = `conditions: [{type: Available, status: "True"}]`
		early     = `"2026-01-01T00:00:00Z"`
		late      = `"2026-01-01T01:00:00Z"`
	)
	var cases []HealthCase
	add := func(apiVersion, kind string, passing, failing []string) {
		for i, fields := range slices.Concat(passing, failing) {
			cases = append(cases, HealthCase{"{apiVersion: " + apiVersion + ", kind: " + kind + ", " + fields + "}", i < len(passing)})
		}
	}
	add("networking.k8s.io/v1", "Ingress", []string{address}, []string{"status: {loadBalancer: {ingress: []}}"})
	add("v1", "Service", []string{"spec: {type: LoadBalancer}, " + address}, []string{"spec: {type: LoadBalancer}"})
	add("v1", "PersistentVolumeClaim", []string{"status: {phase: Bound}"}, []string{"status: {phase: Pending}", "status: {phase: Lost}"})
	add("v1", "Pod", []string{"status: {phase: Succeeded}", Conditions("Ready=True")}, []string{"status: {phase: Running}", Conditions("Ready=False")})
	add("apps/v1", "Deployment", []string{
		"status: {updatedReplicas: 1, availableReplicas: 1, " + available + "}",
		"spec: {replicas: 2}, status: {replicas: 3, updatedReplicas: 2, availableReplicas: 2, " + available + "}",
	}, []string{
		"status: {updatedReplicas: 1, availableReplicas: 1}",
		"spec: {replicas: 0}, status: {" + available + "}",
		"spec: {replicas: 2}, status: {updatedReplicas: 1, availableReplicas: 2, " + available + "}",
		"spec: {replicas: 2}, status: {updatedReplicas: 2, availableReplicas: 3, " + available + "}",
	})
	add("apps/v1", "StatefulSet", []string{"status: {readyReplicas: 1, currentReplicas: 1, currentRevision: a, updateRevision: a}"}, []string{
		"status: {readyReplicas: 1, currentReplicas: 1, currentRevision: a, updateRevision: b}",
		"status: {readyReplicas: 1, currentReplicas: 1}",
		"status: {readyReplicas: 1, currentRevision: a, updateRevision: a}",
		"spec: {replicas: 2}, status: {readyReplicas: 1, currentReplicas: 2, currentRevision: a, updateRevision: a}",
	})
	add("apps/v1", "DaemonSet", []string{"status: {desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 2, numberAvailable: 2}"}, []string{
		"status: {desiredNumberScheduled: 2, numberReady: 1, updatedNumberScheduled: 2, numberAvailable: 2}",
		"status: {desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 1, numberAvailable: 2}",
		"status: {desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 2, numberAvailable: 1}",
		"status: {desiredNumberScheduled: 0, numberReady: 0}",
	})
	add("apps/v1", "ReplicaSet", []string{"status: {availableReplicas: 2}", "spec: {replicas: 0}"}, []string{
		"spec: {replicas: 2}, status: {availableReplicas: 1}",
		"metadata: {generation: 2}, status: {observedGeneration: 1, availableReplicas: 1}",
		"spec: {replicas: 0}, " + Conditions("ReplicaFailure=True"),
	})
	add("autoscaling/v2", "HorizontalPodAutoscaler", []string{Conditions("ScalingActive=True"), Conditions("ScalingActive=False", "ScalingLimited=True")},
		[]string{Conditions("AbleToScale=True", "ScalingActive=False")})
	add("batch/v1", "Job", []string{Conditions("Suspended=False", "Complete=True")}, []string{Conditions("Failed=True"), Conditions("Suspended=True", "Complete=True"), "status: {active: 1}"})
	add("batch/v1", "CronJob", []string{
		"spec: {suspend: true}",
		"status: {lastScheduleTime: " + late + ", active: [{name: a}]}",
		"status: {lastScheduleTime: " + early + ", lastSuccessfulTime: " + late + "}",
	}, []string{
		"status: {}",
		"status: {lastScheduleTime: " + early + "}",
		"status: {lastScheduleTime: " + late + ", lastSuccessfulTime: " + early + "}",
	})
	return cases
}
