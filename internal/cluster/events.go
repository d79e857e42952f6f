package cluster

import (
	"context"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An Event is one about an object, at the time when it last happened.
type Event struct {
	Reason, Message string
	Time            time.Time
	Count           int
}

// combined starts the message of an event once there have been ten like it.
const combined = "(combined from similar events): "

// The types of event.
const (
	Warning = "Warning"
	Normal  = "Normal"
)

// Events returns the events of one type for each node, newest first. If a list fails, it returns the error beside what the others gave.
func (c *Client) Events(ctx context.Context, eventType string, nodes []*Node) (map[*Node][]Event, error) {
	return byNamespace(ctx, nodes, func(ctx context.Context, namespace string, nodes []*Node) (map[*Node][]Event, error) {
		byUID, err := c.listEvents(ctx, eventType, namespace, nodes)
		found := map[*Node][]Event{}
		for _, n := range nodes {
			found[n] = byUID[n.uid()]
			slices.SortStableFunc(found[n], func(a, b Event) int { return b.Time.Compare(a.Time) })
		}
		return found, err
	})
}

func (c *Client) listEvents(ctx context.Context, eventType, namespace string, nodes []*Node) (map[string][]Event, error) {
	selector := "type=" + eventType
	if len(nodes) == 1 {
		selector += ",involvedObject.uid=" + nodes[0].uid()
	}
	byUID := map[string][]Event{}
	err := c.list(ctx, eventsResource, namespace, metav1.ListOptions{FieldSelector: selector}, func(e *object.Object) {
		// The two versions of the API keep the time and the count in different fields.
		times := []time.Time{object.Time(e, "lastTimestamp"), object.Time(e, "series", "lastObservedTime"), object.Time(e, "eventTime"), object.Created(e)}
		uid := object.String(e, "involvedObject", "uid")
		byUID[uid] = append(byUID[uid], Event{
			Reason: object.String(e, "reason"), Message: strings.TrimPrefix(object.String(e, "message"), combined),
			Time: slices.MaxFunc(times, time.Time.Compare), Count: int(max(object.Number(e, "count"), object.Number(e, "series", "count"))),
		})
	})
	// Events of one second are listed in the order that they began, so the last is the newest.
	for _, events := range byUID {
		slices.Reverse(events)
	}
	return byUID, err
}
