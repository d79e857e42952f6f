package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An Event is one about an object, at the time when it last happened.
type Event struct {
	Reason, Message string
	Time            time.Time
}

// The types of event.
const (
	Warning = "Warning"
	Normal  = "Normal"
)

// Events returns the events of one type for each node, newest first, from one list for
// each namespace. If a list fails, it returns the error beside what the others gave.
func (c *Client) Events(ctx context.Context, eventType string, nodes []*Node) (map[*Node][]Event, error) {
	byNamespace := map[string][]*Node{}
	for _, n := range nodes {
		// The events of a cluster-scoped object are in the default namespace.
		namespace := cmp.Or(n.Ref.Namespace, metav1.NamespaceDefault)
		byNamespace[namespace] = append(byNamespace[namespace], n)
	}
	namespaces := slices.Sorted(maps.Keys(byNamespace))
	byUID, errs := make([]map[string][]Event, len(namespaces)), make([]error, len(namespaces))
	err := inParallel(ctx, len(namespaces), func(ctx context.Context, i int) error {
		byUID[i], errs[i] = c.listEvents(ctx, eventType, namespaces[i], byNamespace[namespaces[i]])
		return nil
	})

	found := map[*Node][]Event{}
	for i, namespace := range namespaces {
		for _, n := range byNamespace[namespace] {
			found[n] = byUID[i][n.uid()]
			slices.SortStableFunc(found[n], func(a, b Event) int { return b.Time.Compare(a.Time) })
		}
	}
	return found, cmp.Or(err, cmp.Or(errs...))
}

func (c *Client) listEvents(ctx context.Context, eventType, namespace string, nodes []*Node) (map[string][]Event, error) {
	selector := "type=" + eventType
	if len(nodes) == 1 {
		selector += ",involvedObject.uid=" + nodes[0].uid()
	}
	byUID := map[string][]Event{}
	err := c.list(ctx, eventsResource, namespace, metav1.ListOptions{FieldSelector: selector}, func(e *object.Object) {
		// The two versions of the API keep the time in different fields.
		times := []time.Time{object.Time(e, "lastTimestamp"), object.Time(e, "series", "lastObservedTime"), object.Time(e, "eventTime"), object.Created(e)}
		uid := object.String(e, "involvedObject", "uid")
		byUID[uid] = append(byUID[uid], Event{object.String(e, "reason"), object.String(e, "message"), slices.MaxFunc(times, time.Time.Compare)})
	})
	// Events of one second are listed in the order that they began, so the last is the newest.
	for _, events := range byUID {
		slices.Reverse(events)
	}
	return byUID, err
}
