package cluster

import (
	"context"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// VisitUnreadyPods passes each Pod that isn't Ready to visit, with its workload. The calls for different
// namespaces may come at once. If a list fails, it returns the error after the others have ended.
func (c *Client) VisitUnreadyPods(ctx context.Context, workloads []*Node, visit func(workload *Node, pod *object.Object)) error {
	return c.forEachGroup(ctx, usually, groupBy(workloads, object.Namespace), func(b *batch, namespace string, nodes []*Node) error {
		var candidates []workload
		for _, n := range nodes {
			candidates = append(candidates, workload{n, selectorOf(n.Object)})
		}
		return c.list(b, query{resource: podsResource, namespace: namespace}, func(pod *object.Object) {
			if object.IsReady(pod) {
				return
			}
			if n := workloadOf(pod, candidates); n != nil {
				visit(n, pod)
			}
		})
	})
}

type workload struct {
	*Node

	// selector is nil if the workload has none, or an empty or invalid one.
	selector labels.Selector
}

// workloadOf goes by a Pod's controller if it has one, as two workloads can select the same labels. A uid is proof, and wins over a name.
func workloadOf(pod *object.Object, candidates []workload) *Node {
	first := func(test func(workload) bool) *Node {
		if i := slices.IndexFunc(candidates, test); i >= 0 {
			return candidates[i].Node
		}
		return nil
	}
	controller, podLabels := object.Controller(pod), labelsOf(pod)
	if controller == nil {
		return first(func(w workload) bool { return w.selector != nil && w.selector.Matches(podLabels) })
	}
	if n := first(func(w workload) bool { return w.isOrLists(object.String(controller, "uid")) }); n != nil {
		return n
	}
	return first(func(w workload) bool { return w.namedIt(controller, podLabels) })
}

// isOrLists is true if a uid is the workload's own, or that of one of a CronJob's active Jobs.
func (w workload) isOrLists(uid string) bool {
	hasUID := func(job *object.Object) bool { return object.String(job, "uid") == uid }
	return w.uid() == uid || object.Find(w.Object, hasUID, "status", "active") != nil
}

// These are what a Deployment adds to its own name for a ReplicaSet, and a CronJob for a Job.
var (
	templateHash  = regexp.MustCompile(`^-[a-z0-9]+$`)
	scheduledTime = regexp.MustCompile(`^-\d+$`)
)

// namedIt is true if a Pod's controller has a name that the workload would give one. That saves us from reading it.
func (w workload) namedIt(controller *object.Object, podLabels labels.Set) bool {
	suffix, hasItsName := strings.CutPrefix(object.String(controller, "name"), w.Ref.Name)
	if !hasItsName {
		return false
	}
	switch object.String(controller, "kind") {
	case "ReplicaSet":
		selectsOthers := w.selector != nil && !w.selector.Matches(podLabels)
		return w.Ref.Kind == "Deployment" && templateHash.MatchString(suffix) && !selectsOthers
	case "Job":
		return w.Ref.Kind == "CronJob" && scheduledTime.MatchString(suffix)
	}
	return false
}

func selectorOf(workload *object.Object) labels.Selector {
	var spec metav1.LabelSelector
	if yaml.Unmarshal([]byte(object.FlowYAML(object.Field(workload, "spec", "selector"))), &spec) != nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&spec)
	if err != nil || selector.Empty() {
		return nil
	}
	return selector
}

func labelsOf(o *object.Object) labels.Set {
	set, all := labels.Set{}, object.Struct(o, "metadata", "labels")
	for _, key := range all.Keys() {
		set[key] = object.String(all, key)
	}
	return set
}
