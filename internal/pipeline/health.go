package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// These are the tests that the table of function-auto-ready's checks applies to an object.

func hasAnAddress(live *object.Object) bool {
	return object.Field(live, "status", "loadBalancer", "ingress").Len() > 0
}

func hasPhase(phase string) func(*object.Object) bool {
	return func(live *object.Object) bool { return object.String(live, "status", "phase") == phase }
}

func podPasses(live *object.Object) bool {
	return hasPhase("Succeeded")(live) || object.IsReady(live)
}

func wantedReplicas(live *object.Object) float64 {
	if replicas := object.Field(live, "spec", "replicas"); object.IsSet(replicas) {
		return replicas.Number()
	}
	return 1
}

// counts is true if each of some fields of the status is there, and is n. Kubernetes leaves out most that are 0.
func counts(live *object.Object, n float64, fields ...string) bool {
	return !slices.ContainsFunc(fields, func(field string) bool {
		v := object.Field(live, "status", field)
		return !object.IsSet(v) || v.Number() != n
	})
}

func deploymentPasses(live *object.Object) bool {
	return counts(live, wantedReplicas(live), "updatedReplicas", "availableReplicas") && object.FindCondition(live, "Available").IsTrue()
}

func statefulSetPasses(live *object.Object) bool {
	revision := object.String(live, "status", "currentRevision")
	return counts(live, wantedReplicas(live), "readyReplicas", "currentReplicas") && revision != "" && revision == object.String(live, "status", "updateRevision")
}

func daemonSetPasses(live *object.Object) bool {
	nodes := object.Number(live, "status", "desiredNumberScheduled")
	return counts(live, nodes, "desiredNumberScheduled", "numberReady", "updatedNumberScheduled", "numberAvailable")
}

func replicaSetPasses(live *object.Object) bool {
	isCurrent := int64(object.Number(live, "status", "observedGeneration")) >= object.Generation(live)
	return isCurrent && !object.FindCondition(live, "ReplicaFailure").IsTrue() && object.Number(live, "status", "availableReplicas") >= wantedReplicas(live)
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
	scheduled, succeeded := object.Time(live, "status", "lastScheduleTime"), object.Time(live, "status", "lastSuccessfulTime")
	return isSuspended(live) || !scheduled.IsZero() && (object.Field(live, "status", "active").Len() > 0 || !succeeded.Before(scheduled))
}

func hasNoAddress(live *object.Object) bool {
	return !hasAnAddress(live)
}

func isScaledToZero(live *object.Object) bool {
	return wantedReplicas(live) == 0
}

// matchesNoNode is false until the controller has counted the nodes.
func matchesNoNode(live *object.Object) bool {
	return object.IsSet(object.Field(live, "status", "observedGeneration")) && object.Number(live, "status", "desiredNumberScheduled") == 0
}

func isScalingDisabled(live *object.Object) bool {
	return object.FindCondition(live, "ScalingActive").Reason == "ScalingDisabled"
}

func hasNotRun(live *object.Object) bool {
	return object.String(live, "status", "lastScheduleTime") == "" && !isSuspended(live)
}

func isSuspended(live *object.Object) bool {
	return object.Field(live, "spec", "suspend").Bool()
}
