package why

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A count is a field of a workload's status, and our word for it.
type count struct{ field, word string }

var (
	jobKind     = schema.GroupKind{Group: "batch", Kind: "Job"}
	cronJobKind = schema.GroupKind{Group: "batch", Kind: "CronJob"}
)

// podCounts maps the kinds that count their Pods to those counts. Where the last is below the first, a Pod isn't ready.
var podCounts = map[schema.GroupKind][]count{
	{Group: "apps", Kind: "Deployment"}:  {{"replicas", "in all"}, {"updatedReplicas", "updated"}, {"availableReplicas", "available"}},
	{Group: "apps", Kind: "StatefulSet"}: {{"replicas", "in all"}, {"updatedReplicas", "updated"}, {"readyReplicas", "ready"}},
	{Group: "apps", Kind: "ReplicaSet"}:  {{"replicas", "in all"}, {"availableReplicas", "available"}},
	{Group: "apps", Kind: "DaemonSet"}: {
		{"desiredNumberScheduled", "wanted"}, {"updatedNumberScheduled", "updated"}, {"numberAvailable", "available"},
	},
	jobKind: {{"active", "active"}, {"failed", "failed"}, {"ready", "ready"}},
}

func kindOf(o *object.Object) schema.GroupKind {
	return object.TypeOf(o).GroupKind()
}

func isPod(o *object.Object) bool {
	return kindOf(o) == schema.GroupKind{Kind: "Pod"}
}

// wantsPods is also true for a workload whose old Pods keep it available while the new ones fail.
func (it *item) wantsPods() bool {
	live := it.node.Object
	if kindOf(live) == cronJobKind {
		return !it.isHealthy() || hasActiveRun(live) || lacksASuccess(live)
	}
	counts := podCounts[kindOf(live)]
	if counts == nil {
		return false
	}
	wanted, ready := counts[0], counts[len(counts)-1]
	return !it.isHealthy() || object.Number(live, "status", ready.field) < object.Number(live, "status", wanted.field)
}

// countsInWords is empty unless the object is a workload that has a status.
func countsInWords(live *object.Object) string {
	var counts []string
	for _, c := range podCounts[kindOf(live)] {
		counts = append(counts, fmt.Sprintf("%.0f %s", object.Number(live, "status", c.field), c.word))
	}
	if len(counts) == 0 || object.Struct(live, "status").Len() == 0 {
		return ""
	}
	return "Pods: " + strings.Join(counts, ", ") + "."
}

// wantsNoReplicas is also true if the status states that it has no replica and lacks none.
func wantsNoReplicas(live *object.Object) bool {
	isZero := func(path ...string) bool {
		v := object.Field(live, path...)
		return v.Kind() == object.NumberKind && v.Number() == 0
	}
	if isZero("spec", "replicas") {
		return true
	}
	return isZero("status", "replicas") && isZero("status", "unavailableReplicas")
}

// rolloutReasons are those of a Deployment's Progressing condition, from the start of a rollout until its end or its deadline.
var rolloutReasons = []string{"NewReplicaSetCreated", "FoundNewReplicaSet", "ReplicaSetUpdated"}

func isRollingOut(live *object.Object) bool {
	progressing := object.FindCondition(live, "Progressing")
	return progressing.IsTrue() && slices.Contains(rolloutReasons, progressing.Reason)
}

// startDeadline is how long a workload's Pod may take to turn Ready. The default is a Deployment's.
func startDeadline(workload *object.Object) time.Duration {
	if seconds := object.Number(workload, "spec", "progressDeadlineSeconds"); seconds > 0 {
		return time.Duration(seconds) * time.Second
	}
	return 10 * time.Minute
}

func hasActiveRun(cronJob *object.Object) bool {
	return object.Field(cronJob, "status", "active").Len() > 0
}

func lastScheduled(cronJob *object.Object) time.Time {
	return object.Time(cronJob, "status", "lastScheduleTime")
}

func lastSucceeded(cronJob *object.Object) time.Time {
	return object.Time(cronJob, "status", "lastSuccessfulTime")
}

// lacksASuccess is true for a CronJob that records none for its latest run, though that has ended. A suspended one is left out.
func lacksASuccess(live *object.Object) bool {
	if kindOf(live) != cronJobKind || hasActiveRun(live) || pipeline.IsSuspended(live) {
		return false
	}
	return lastSucceeded(live).Before(lastScheduled(live))
}

// hasStoppedSucceeding takes an earlier success. A CronJob whose Jobs are deleted as they end may never record one.
func hasStoppedSucceeding(live *object.Object) bool {
	return lacksASuccess(live) && !lastSucceeded(live).IsZero()
}
