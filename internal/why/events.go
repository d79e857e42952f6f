package why

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// maxEvents is the most events of one type that an XR shows.
const maxEvents = 3

// fromAStep starts the message of an event that a function has sent.
const fromAStep = "Pipeline step "

func (rep *report) readEvents(ctx context.Context, client *cluster.Client, eventType string, wants func(*item) bool, take func(*item, []cluster.Event)) {
	items := slices.DeleteFunc(rep.items(), func(it *item) bool { return it.node.Object == nil || it.node.Repeated || !wants(it) })
	var nodes []*cluster.Node
	for _, it := range items {
		nodes = append(nodes, it.node)
	}
	events, err := client.Events(ctx, eventType, nodes)
	rep.eventsErr = cmp.Or(rep.eventsErr, err)
	for _, it := range items {
		take(it, events[it.node])
	}
}

// readWarnings comes before the assessment, which offers less for a resource that has one.
func (rep *report) readWarnings(ctx context.Context, client *cluster.Client) {
	mayWant := func(it *item) bool {
		return it.isUnready() || it.parent != nil && it.parent.isUnready() || len(it.conditions) > 0 || object.IsBeingDeleted(it.node.Object) || slices.ContainsFunc(it.children, (*item).isMissing)
	}
	rep.readEvents(ctx, client, cluster.Warning, mayWant, func(it *item, events []cluster.Event) { it.allWarnings = events })
}

func (it *item) hasWarning() bool {
	return len(it.allWarnings) > 0
}

// chooseEvents gives each item the events that add to its conditions.
func (rep *report) chooseEvents(ctx context.Context, client *cluster.Client) {
	for _, it := range rep.items() {
		if it.wantsWarnings() {
			it.chooseWarnings(it.allWarnings)
		}
	}
	rep.readEvents(ctx, client, cluster.Normal, (*item).wantsOtherEvents, (*item).chooseOtherEvents)
}

func (it *item) wantsWarnings() bool {
	return !it.isHealthy() || slices.ContainsFunc(it.children, (*item).isMissing)
}

func (it *item) chooseWarnings(events []cluster.Event) {
	if !it.isComposite() {
		it.chooseLatestWarning(events)
		return
	}
	// A missing resource has no events, so it gets the XR's latest Warning that names it.
	for _, child := range it.children {
		if !child.isMissing() {
			continue
		}
		namesIt := func(e cluster.Event) bool { return strings.Contains(e.Message, strconv.Quote(child.MetadataName)) }
		if i := slices.IndexFunc(events, namesIt); i >= 0 {
			child.warnings = []cluster.Event{events[i]}
			events = slices.DeleteFunc(slices.Clone(events), func(e cluster.Event) bool { return e.Message == child.warnings[0].Message })
		}
	}
	it.warnings = it.latestNew(events)
}

// chooseLatestWarning shows it even beside a failing condition, which may hold a later and lesser error.
func (it *item) chooseLatestWarning(events []cluster.Event) {
	if len(events) == 0 {
		return
	}
	it.warnings = it.latestNew(events[:1])
}

// wantsOtherEvents is also true beside a cause if function-sequencer may withhold a resource, as nothing else shows that.
func (it *item) wantsOtherEvents() bool {
	return it.isUnready() && (!it.aResourceIsTheCause() || it.sequencerStep() != "")
}

func (it *item) sequencerStep() string {
	if it.pipeline == nil {
		return ""
	}
	return it.pipeline.SequencerStep()
}

// chooseOtherEvents shows Crossplane's routine events only if there is nothing better.
func (it *item) chooseOtherEvents(events []cluster.Event) {
	startingWith := func(prefix string) []cluster.Event {
		return slices.DeleteFunc(slices.Clone(events), func(e cluster.Event) bool { return !strings.HasPrefix(e.Message, prefix) })
	}
	switch {
	case it.aResourceIsTheCause():
		events = startingWith(fromAStep + strconv.Quote(it.sequencerStep()))
	case slices.ContainsFunc(events, isFromAStep), it.failing, len(it.warnings) > 0:
		events = startingWith(fromAStep)
	}
	it.otherEvents = it.latestNew(events)
}

func isFromAStep(e cluster.Event) bool {
	return strings.HasPrefix(e.Message, fromAStep)
}

// hasSyncedSince is true for a Warning about a failed reconcile that a good one has followed.
// A step's Warning fails no reconcile, and may still hold.
func (it *item) hasSyncedSince(warning cluster.Event) bool {
	synced := object.FindCondition(it.node.Object, "Synced")
	return it.isComposite() && synced.IsTrue() && !synced.Since().Before(warning.Time) && !isFromAStep(warning)
}

// latestNew returns the first few events, without any that repeats a condition or another event.
func (it *item) latestNew(events []cluster.Event) []cluster.Event {
	var chosen []cluster.Event
	for _, e := range events {
		repeats := slices.ContainsFunc(it.conditions, func(c object.Condition) bool { return strings.Contains(c.Message, e.Message) }) ||
			slices.ContainsFunc(chosen, func(other cluster.Event) bool { return other.Message == e.Message })
		if !repeats && len(chosen) < maxEvents {
			chosen = append(chosen, e)
		}
	}
	return chosen
}
