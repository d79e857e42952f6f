package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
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
	// Each list writes only to the entries of its own nodes.
	byUID := map[string]*[]Event{}
	for _, n := range nodes {
		byUID[n.uid()] = new([]Event)
	}
	failedBefore := maps.Clone(c.eventErrors)
	var failures sync.Mutex
	err := c.forEachGroup(ctx, evenIfLate, groupBy(nodes, namespaceOfEvents), func(b *batch, namespace string, nodes []*Node) error {
		if err := failedBefore[namespace]; err != nil {
			return err
		}
		q := query{resource: eventsResource, namespace: namespace, fields: "type=" + eventType}
		if len(nodes) == 1 {
			q.fields += ",involvedObject.uid=" + nodes[0].uid()
		}
		wanted := groupBy(nodes, object.UID)
		err := c.list(b, q, func(e *object.Object) {
			if uid := object.String(e, "involvedObject", "uid"); wanted[uid] != nil {
				*byUID[uid] = append(*byUID[uid], eventOf(e))
			}
		})
		failures.Lock()
		defer failures.Unlock()
		c.eventErrors[namespace] = err
		return err
	})

	found := map[*Node][]Event{}
	for _, n := range nodes {
		// Events of one second are listed in the order that they began, so the last is the newest.
		events := slices.Clone(*byUID[n.uid()])
		slices.Reverse(events)
		slices.SortStableFunc(events, func(a, b Event) int { return b.Time.Compare(a.Time) })
		found[n] = events
	}
	return found, err
}

// namespaceOfEvents is the default one for a cluster-scoped object.
func namespaceOfEvents(o *object.Object) string {
	return cmp.Or(object.Namespace(o), metav1.NamespaceDefault)
}

// eventOf reads both versions of the API, which keep the time and the count in different fields.
func eventOf(e *object.Object) Event {
	times := []time.Time{
		object.Time(e, "lastTimestamp"), object.Time(e, "series", "lastObservedTime"), object.Time(e, "eventTime"), object.Created(e),
	}
	return Event{
		Reason:  object.String(e, "reason"),
		Message: strings.TrimPrefix(object.String(e, "message"), combined),
		Time:    slices.MaxFunc(times, time.Time.Compare),
		Count:   int(max(object.Number(e, "count"), object.Number(e, "series", "count"))),
	}
}
