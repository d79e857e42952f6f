package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxPodReasons is the most reasons that one workload shows.
const maxPodReasons = 3

// A count is a field of a workload's status, and our word for it.
type count struct{ field, word string }

// workloads maps the kinds that run Pods to their counts. Where the last is below the first, a Pod isn't ready.
var workloads = map[schema.GroupKind][]count{
	{Group: "apps", Kind: "Deployment"}:  {{"replicas", "in all"}, {"updatedReplicas", "updated"}, {"availableReplicas", "available"}},
	{Group: "apps", Kind: "StatefulSet"}: {{"replicas", "in all"}, {"updatedReplicas", "updated"}, {"readyReplicas", "ready"}},
	{Group: "apps", Kind: "ReplicaSet"}:  {{"replicas", "in all"}, {"availableReplicas", "available"}},
	{Group: "apps", Kind: "DaemonSet"}:   {{"desiredNumberScheduled", "wanted"}, {"updatedNumberScheduled", "updated"}, {"numberAvailable", "available"}},
	{Group: "batch", Kind: "Job"}:        {{"active", "active"}, {"failed", "failed"}, {"ready", "ready"}},
	{Group: "batch", Kind: "CronJob"}:    nil,
}

func isPod(o *object.Object) bool {
	return object.TypeOf(o).GroupKind() == schema.GroupKind{Kind: "Pod"}
}

// wantsPods is also true for a workload whose old Pods keep it available while the new ones fail.
func (it *item) wantsPods() bool {
	live := it.node.Object
	counts, isWorkload := workloads[object.TypeOf(live).GroupKind()]
	lacksOne := len(counts) > 0 && object.Number(live, "status", counts[len(counts)-1].field) < object.Number(live, "status", counts[0].field)
	return isWorkload && (!it.isHealthy() || lacksOne)
}

// replicaCounts is empty unless the object is a workload that has a status.
func replicaCounts(live *object.Object) string {
	var counts []string
	for _, c := range workloads[object.TypeOf(live).GroupKind()] {
		counts = append(counts, fmt.Sprintf("%.0f %s", object.Number(live, "status", c.field), c.word))
	}
	if len(counts) == 0 || object.Struct(live, "status").Len() == 0 {
		return ""
	}
	return "Pods: " + strings.Join(counts, ", ") + "."
}

func (rep *report) readPods(ctx context.Context, client *cluster.Client) {
	items := rep.itemsThat((*item).wantsPods)
	pods, err := client.UnreadyPods(ctx, nodesOf(items))
	rep.podsErr = err
	for _, it := range items {
		it.pods = podReasons(pods[it.node])
	}
	for _, it := range rep.itemsThat(func(it *item) bool { return isPod(it.node.Object) }) {
		it.pods = podReasons([]*object.Object{it.node.Object})
	}
}

// A podReason is why one or more Pods don't run. The name and the message are those of the first.
type podReason struct {
	pod, reason, message string
	others               int
}

func podReasons(pods []*object.Object) []podReason {
	var found []podReason
	for _, pod := range pods {
		reason, message := whyItDoesNotRun(pod)
		switch i := slices.IndexFunc(found, func(r podReason) bool { return r.reason == reason }); {
		case reason == "":
		case i >= 0:
			found[i].others++
		case len(found) < maxPodReasons:
			found = append(found, podReason{object.Name(pod), reason, message, 0})
		}
	}
	return found
}

func (r podReason) line() line {
	who := "Pod " + text.Quote(r.pod)
	if r.others > 0 {
		who += fmt.Sprintf(" and %d more", r.others)
	}
	return line{who + ": " + r.reason, r.message}
}

// whyItDoesNotRun gives no reason for a Pod that is Ready, done or being deleted.
func whyItDoesNotRun(pod *object.Object) (reason, message string) {
	status, scheduled := object.Struct(pod, "status"), object.FindCondition(pod, "PodScheduled")
	switch {
	case object.IsReady(pod), object.String(status, "phase") == "Succeeded", object.IsBeingDeleted(pod):
		return "", ""
	case object.String(status, "reason") != "":
		return text.Word(object.String(status, "reason")), object.String(status, "message")
	case scheduled.Status == "False":
		return text.Word(cmp.Or(scheduled.Reason, "NotScheduled")), scheduled.Message
	}
	for _, container := range slices.AppendSeq(slices.Collect(object.Objects(status, "initContainerStatuses")), object.Objects(status, "containerStatuses")) {
		if reason := whyAContainerDoesNotRun(container); reason != "" {
			return "container " + text.Quote(object.String(container, "name")) + " " + reason, object.String(container, "state", "waiting", "message")
		}
	}
	return text.Word(cmp.Or(object.String(status, "phase"), "Pending")) + ", and not Ready", object.FindCondition(pod, "Ready").Message
}

// whyAContainerDoesNotRun leaves out the message of one that has ended, which may be the end of its log.
func whyAContainerDoesNotRun(container *object.Object) string {
	ending := func(state string) string {
		ended := object.Struct(container, state, "terminated")
		if code := object.Number(ended, "exitCode"); code != 0 {
			return fmt.Sprintf("ended with %s, exit code %.0f", text.Word(cmp.Or(object.String(ended, "reason"), "Error")), code)
		}
		return ""
	}
	var reasons []string
	if waiting := object.String(container, "state", "waiting", "reason"); waiting != "" && waiting != "PodInitializing" {
		reasons = append(reasons, "waits with "+text.Word(waiting))
	}
	if ended := cmp.Or(ending("state"), ending("lastState")); ended != "" && !object.Field(container, "ready").Bool() {
		reasons = append(reasons, "last "+ended)
	}
	return strings.Join(reasons, ", and ")
}
