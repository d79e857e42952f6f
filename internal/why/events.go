package why

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// maxEvents is the most events of one type that an XR shows.
const maxEvents = 3

// fromAStep starts the message of an event that a function has sent.
const fromAStep = "Pipeline step "

// eventDelay is how old an event that still holds can be. After 25 events, Kubernetes lets an object have one in five minutes.
const eventDelay = 6 * time.Minute

func (rep *report) readEvents(ctx context.Context, client *cluster.Client, eventType string, wants func(*item) bool, take func(*item, []cluster.Event)) {
	items := rep.itemsThat(wants)
	events, err := client.Events(ctx, eventType, nodesOf(items))
	rep.eventsErr = cmp.Or(rep.eventsErr, err)
	for _, it := range items {
		take(it, slices.DeleteFunc(slices.Clone(events[it.node]), func(e cluster.Event) bool { return it.isOver(eventType, e) }))
	}
}

// isOver is true for an event from an older revision, or from well before the last change in readiness. It
// is also true for a Warning about a failed reconcile that another has followed.
func (it *item) isOver(eventType string, e cluster.Event) bool {
	predates := func(o *object.Object) bool {
		return e.Time.Add(eventDelay).Before(object.FindCondition(o, "Ready").Since())
	}
	live := it.node.Object
	// A step's Warning fails no reconcile, and may still hold.
	if eventType == cluster.Warning && !isFromAStep(e) && it.hasReconciledSince(e.Time) {
		return true
	}
	if it.isComposite() {
		return predates(live) || e.Time.Before(object.Created(it.node.Revisions.Running))
	}
	// An XR's Ready condition also changes with its other resources, so keep an event that is all that a resource has to say.
	xr := it.parent.node.Object
	return predates(live) || predates(xr) && (object.IsReady(xr) || it.hasMessage() || object.IsBeingDeleted(live))
}

// hasReconciledSince is true after a good reconcile, or one of an XR that failed in another way.
// A resource's later error may be the lesser one, and the cause of a rejection is only in a Warning.
func (it *item) hasReconciledSince(t time.Time) bool {
	synced := object.FindCondition(it.node.Object, "Synced")
	if synced.IsTrue() {
		return !synced.Since().Before(t)
	}
	return it.isComposite() && !object.HasRejectedResources(it.node.Object) && synced.Since().After(t)
}

// readWarnings comes before the assessment, which offers less for a resource that has one.
func (rep *report) readWarnings(ctx context.Context, client *cluster.Client) {
	isInDoubt := func(it *item) bool { return it != nil && (it.isUnready() || it.hasTrouble()) }
	mayWant := func(it *item) bool {
		return isInDoubt(it) || isInDoubt(it.parent) || slices.ContainsFunc(it.children, (*item).isMissing)
	}
	rep.readEvents(ctx, client, cluster.Warning, mayWant, func(it *item, events []cluster.Event) { it.allWarnings = events })
}

// chooseEvents gives each item the events that add to its conditions.
func (rep *report) chooseEvents(ctx context.Context, client *cluster.Client) {
	for _, it := range rep.items() {
		if !it.isHealthy() || slices.ContainsFunc(it.children, (*item).isMissing) {
			it.chooseWarnings(it.allWarnings)
		}
	}
	rep.readEvents(ctx, client, cluster.Normal, (*item).wantsOtherEvents, (*item).chooseOtherEvents)
}

func (it *item) chooseWarnings(events []cluster.Event) {
	if len(events) > 0 && !it.isComposite() {
		// It is shown even beside a failing condition, which may hold a later and lesser error.
		events = events[:1]
	}
	// A missing resource has no events, so it gets the XR's latest Warning that names it.
	for _, child := range it.children {
		namesIt := func(e cluster.Event) bool {
			return child.isMissing() && strings.Contains(e.Message, strconv.Quote(child.MetadataName))
		}
		if i := slices.IndexFunc(events, namesIt); i >= 0 {
			child.warnings = []cluster.Event{events[i]}
			events = slices.DeleteFunc(slices.Clone(events), func(e cluster.Event) bool { return e.Message == child.warnings[0].Message })
		}
	}
	if !it.isMissing() {
		it.warnings = it.latestNew(events)
	}
}

// wantsOtherEvents is also true beside a cause if function-sequencer may withhold a resource, as nothing else shows that.
func (it *item) wantsOtherEvents() bool {
	if !it.isComposite() {
		return it.needsMoreEvidence()
	}
	return it.isUnready() && (!it.aResourceIsTheCause() || it.sequencerStep() != "")
}

func (it *item) sequencerStep() string {
	if it.pipeline == nil {
		return ""
	}
	return it.pipeline.SequencerStep()
}

// chooseOtherEvents shows a resource's latest event, and Crossplane's routine events only if there is nothing better.
func (it *item) chooseOtherEvents(events []cluster.Event) {
	startingWith := func(prefix string) []cluster.Event {
		return slices.DeleteFunc(events, func(e cluster.Event) bool { return !strings.HasPrefix(e.Message, prefix) })
	}
	switch {
	case len(events) == 0, !it.isComposite() && len(it.warnings) > 0 && !events[0].Time.After(it.warnings[0].Time):
		return
	case !it.isComposite():
		events = events[:1]
	case it.aResourceIsTheCause():
		events = startingWith(fromAStep + strconv.Quote(it.sequencerStep()))
	case slices.ContainsFunc(events, isFromAStep), it.failing, it.isPaused(), len(it.warnings) > 0:
		events = startingWith(fromAStep)
	}
	it.otherEvents = it.latestNew(events)
}

func isFromAStep(e cluster.Event) bool {
	return strings.HasPrefix(e.Message, fromAStep)
}

// latestNew returns the first few events, without any that repeats a condition or another event.
func (it *item) latestNew(events []cluster.Event) []cluster.Event {
	var chosen []cluster.Event
	for _, e := range events {
		repeats := slices.ContainsFunc(it.conditions, func(c condition) bool { return strings.Contains(c.Message, e.Message) }) ||
			slices.ContainsFunc(chosen, func(other cluster.Event) bool { return other.Message == e.Message })
		if !repeats && len(chosen) < maxEvents {
			chosen = append(chosen, e)
		}
	}
	return chosen
}
