package cluster

import (
	"context"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// podOwners maps a kind of workload to the kind that stands between it and its Pods.
var podOwners = map[string]string{"Deployment": "ReplicaSet", "CronJob": "Job"}

// UnreadyPods returns the Pods of each workload that aren't Ready. If a list fails, it returns the error beside what the others gave.
func (c *Client) UnreadyPods(ctx context.Context, workloads []*Node) (map[*Node][]*object.Object, error) {
	return byNamespace(ctx, workloads, func(ctx context.Context, namespace string, workloads []*Node) (map[*Node][]*object.Object, error) {
		found := map[*Node][]*object.Object{}
		err := c.list(ctx, podsResource, namespace, metav1.ListOptions{}, func(pod *object.Object) {
			if object.IsReady(pod) {
				return
			}
			if i := slices.IndexFunc(workloads, func(n *Node) bool { return n.runs(pod) }); i >= 0 {
				found[workloads[i]] = append(found[workloads[i]], pod)
			}
		})
		return found, err
	})
}

// runs goes by a Pod's owner, as two workloads can select the same labels. An owner
// in between has the workload's name and a suffix, so we need not read it.
func (n *Node) runs(pod *object.Object) bool {
	owner := object.Controller(pod)
	if owner == nil {
		return n.selects(pod)
	}
	suffix, hasItsName := strings.CutPrefix(object.String(owner, "name"), n.Ref.Name+"-")
	return object.String(owner, "uid") == n.uid() || object.String(owner, "kind") == podOwners[n.Ref.Kind] && hasItsName && !strings.Contains(suffix, "-")
}

// selects is true if a Pod has the labels that a workload asks for, and it asks for some.
func (n *Node) selects(pod *object.Object) bool {
	labels := object.Struct(n.Object, "spec", "selector", "matchLabels")
	return labels.Len() > 0 && !slices.ContainsFunc(labels.Keys(), func(key string) bool {
		return object.String(pod, "metadata", "labels", key) != object.String(labels, key)
	})
}
