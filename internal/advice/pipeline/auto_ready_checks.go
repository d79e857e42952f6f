package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// These are the tests that the table of function-auto-ready's checks applies to an object.

// HasAnAddress takes an Ingress or a Service.
func HasAnAddress(live *object.Object) bool {
	return object.Field(live, "status", "loadBalancer", "ingress").Len() > 0
}

// IsSuspended takes a Job or a CronJob.
func IsSuspended(live *object.Object) bool {
	return object.Field(live, "spec", "suspend").Bool()
}

func isBound(live *object.Object) bool {
	return object.String(live, "status", "phase") == "Bound"
}

func podPasses(live *object.Object) bool {
	return object.String(live, "status", "phase") == "Succeeded" || object.IsReady(live)
}

func wantedReplicas(live *object.Object) float64 {
	if replicas := object.Field(live, "spec", "replicas"); object.IsSet(replicas) {
		return replicas.Number()
	}
	return 1
}

// allCountsAre is true if each of some fields of the status is there, and is n. Kubernetes leaves out most that are 0.
func allCountsAre(live *object.Object, n float64, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool {
		v := object.Field(live, "status", field)
		return !object.IsSet(v) || v.Number() != n
	})
}

func deploymentPasses(live *object.Object) bool {
	isAvailable := object.FindCondition(live, "Available").IsTrue()
	return isAvailable && allCountsAre(live, wantedReplicas(live), "updatedReplicas", "availableReplicas")
}

func statefulSetPasses(live *object.Object) bool {
	revision := object.String(live, "status", "currentRevision")
	isUpdated := revision != "" && revision == object.String(live, "status", "updateRevision")
	return isUpdated && allCountsAre(live, wantedReplicas(live), "readyReplicas", "currentReplicas")
}

func daemonSetPasses(live *object.Object) bool {
	nodes := object.Number(live, "status", "desiredNumberScheduled")
	return allCountsAre(live, nodes, "desiredNumberScheduled", "numberReady", "updatedNumberScheduled", "numberAvailable")
}

func replicaSetPasses(live *object.Object) bool {
	isCurrent := int64(object.Number(live, "status", "observedGeneration")) >= object.Generation(live)
	hasFailed := object.FindCondition(live, "ReplicaFailure").IsTrue()
	return isCurrent && !hasFailed && object.Number(live, "status", "availableReplicas") >= wantedReplicas(live)
}

// firstTrue returns the type of the first True condition that has one of these types, or "".
func firstTrue(live *object.Object, types ...string) string {
	all, _ := object.Conditions(live)
	for _, c := range all {
		if c.IsTrue() && slices.Contains(types, c.Type) {
			return c.Type
		}
	}
	return ""
}

func jobPasses(live *object.Object) bool {
	return firstTrue(live, "Complete", "Failed", "Suspended") == "Complete"
}

func autoscalerPasses(live *object.Object) bool {
	return firstTrue(live, "ScalingActive", "ScalingLimited") != ""
}

func cronJobPasses(live *object.Object) bool {
	if IsSuspended(live) {
		return true
	}
	scheduled, succeeded := object.Time(live, "status", "lastScheduleTime"), object.Time(live, "status", "lastSuccessfulTime")
	if scheduled.IsZero() {
		return false
	}
	return object.Field(live, "status", "active").Len() > 0 || !succeeded.Before(scheduled)
}
