package why

import (
	"slices"
	"strings"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// maxEvents is the most events of one type that an XR shows.
const maxEvents = 3

// fromAStep starts the message of an event that a function has sent.
const fromAStep = "Pipeline step "

// eventDelay is how old an event that still holds can be. After 25 events, Kubernetes lets an object have one in five minutes.
const eventDelay = 6 * time.Minute

// hasMovedOnFrom is true for an event that no longer holds.
func (it *item) hasMovedOnFrom(eventType string, e cluster.Event) bool {
	// A later reconcile replaces the Warning of a failed one. A step's Warning fails no reconcile, and may still hold.
	if eventType == cluster.Warning && !isFromAStep(e) && it.hasReconciledSince(e.Time) {
		return true
	}
	live := it.node.Object
	if predatesReadiness(e, live) {
		return true
	}
	if it.isComposite() {
		// It is from an older revision.
		return e.Time.Before(object.Created(it.node.Revisions.Running))
	}

	xr := it.parent.node.Object
	if !predatesReadiness(e, xr) {
		return false
	}
	if object.IsReady(xr) {
		return true
	}
	// An XR's Ready condition also changes with its other resources, so keep an event that is all that a resource has to say.
	return it.hasMessage() || object.IsBeingDeleted(live)
}

// predatesReadiness is true for an event from well before the last change of an object's Ready condition.
func predatesReadiness(e cluster.Event, o *object.Object) bool {
	return e.Time.Add(eventDelay).Before(object.FindCondition(o, "Ready").Since())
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

// mayWantWarnings is asked before the assessment, so it is also true for each resource of an XR that is in doubt.
func (it *item) mayWantWarnings() bool {
	isInDoubt := func(it *item) bool { return it != nil && (it.isUnready() || it.hasTrouble()) }
	return isInDoubt(it) || isInDoubt(it.parent) || it.lacksAResource()
}

// chooseWarnings gives each item the Warnings that add to its conditions.
func (rep *report) chooseWarnings() {
	for _, it := range rep.items() {
		switch {
		case it.isHealthy() && !it.lacksAResource():
		case it.isComposite():
			it.warnings = it.latestNew(slices.DeleteFunc(slices.Clone(it.allWarnings), it.passOnWarning), maxEvents)
		case len(it.allWarnings) > 0:
			// A resource shows only its latest. It does so even beside a failing condition, which may hold a later and lesser error.
			most := 1
			if it.repeatsACondition(it.allWarnings[0]) {
				most = 0
			}
			it.warnings = it.latestNew(it.allWarnings, most)
		}
	}
}

// latestWarning returns the Warning that stands for the item, or nil.
func (it *item) latestWarning() *cluster.Event {
	if all := slices.Concat(it.xrWarnings.shown, it.warnings.shown); len(all) > 0 {
		return &all[0]
	}
	return nil
}

// wantsNormalEvents is also true beside a cause if function-sequencer may withhold a resource, as nothing else shows that.
func (it *item) wantsNormalEvents() bool {
	if !it.isComposite() {
		return it.needsMoreEvidence()
	}
	if !it.isUnready() {
		return false
	}
	return !it.aResourceIsTheCause() || it.pipeline != nil && it.pipeline.Sequencer() >= 0
}

// chooseNormalEvents takes the events newest first.
func (it *item) chooseNormalEvents(events []cluster.Event) {
	if it.isComposite() {
		it.normalEvents = it.latestNew(it.withoutRoutine(it.passOnDelays(events)), maxEvents)
		return
	}
	// A resource shows its latest, unless its Warning is later still.
	if len(events) == 0 {
		return
	}
	if warning := it.latestWarning(); warning == nil || events[0].Time.After(warning.Time) {
		it.normalEvents = it.latestNew(events[:1], 1)
	}
}

// withoutRoutine drops the events that Crossplane sends about any XR, unless there is nothing better to show.
func (it *item) withoutRoutine(events []cluster.Event) []cluster.Event {
	switch {
	case it.aResourceIsTheCause():
		return slices.DeleteFunc(events, func(e cluster.Event) bool { return readDelay(e) == nil })
	case slices.ContainsFunc(events, isFromAStep), it.hasFailure, it.isPaused(), it.latestWarning() != nil:
		return slices.DeleteFunc(events, func(e cluster.Event) bool { return !isFromAStep(e) })
	}
	return events
}

func isFromAStep(e cluster.Event) bool {
	return strings.HasPrefix(e.Message, fromAStep)
}

// latestNew chooses the first few events, without any that repeats a condition.
func (it *item) latestNew(events []cluster.Event, most int) chosenEvents {
	var chosen chosenEvents
	for _, e := range events {
		if !it.repeatsACondition(e) {
			chosen.add(e, most)
		}
	}
	return chosen
}

func (it *item) repeatsACondition(e cluster.Event) bool {
	return slices.ContainsFunc(it.conditions, func(c condition) bool { return strings.Contains(c.Message, e.Message) })
}

// chosenEvents are the events to show, newest first, and the messages of those that are left out too.
type chosenEvents struct {
	shown    []cluster.Event
	messages map[string]bool
}

// add passes over an event that repeats another.
func (c *chosenEvents) add(e cluster.Event, most int) {
	if c.messages == nil {
		c.messages = map[string]bool{}
	}
	if !c.messages[e.Message] && len(c.shown) < most {
		c.shown = append(c.shown, e)
	}
	c.messages[e.Message] = true
}

func (c *chosenEvents) leftOut() int {
	return len(c.messages) - len(c.shown)
}
