package why

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxConditions is the most conditions that one object shows.
const maxConditions = 8

// lines returns what stands under an item's title: what the cluster says, and then what we make of it.
func (rep *report) lines(it *item) []string {
	if it.node.Repeated {
		return append(rep.judgement(it), "Its resources are shown where it appears first. Two XRs refer to it, or the references form a cycle.")
	}
	return slices.Concat(rep.observations(it), rep.judgement(it), rep.conclusion(it))
}

// observations are what the cluster says of an item.
func (rep *report) observations(it *item) []string {
	var lines []string
	for _, c := range it.shownConditions() {
		lines = append(lines, rep.entry(text.Word(c.Type)+"="+text.Word(c.Status), c.Reason, c.Since(), c.Message))
	}
	if more := len(it.conditions) - maxConditions; more > 0 && !it.isHealthy() {
		lines = append(lines, "And "+text.Count(more, "more condition")+".")
	}
	for _, e := range it.warnings {
		label := "Warning"
		if it.isMissing() {
			label = "The XR's Warning"
		} else if it.hasSyncedSince(e) {
			label = "Past Warning"
		}
		lines = append(lines, rep.entry(label, e.Reason, e.Time, e.Message))
	}
	for _, e := range it.otherEvents {
		lines = append(lines, rep.entry("Event", e.Reason, e.Time, e.Message))
	}

	live := it.node.Object
	if it.isHealthy() || live == nil {
		return lines
	}
	isExplained := it.isPaused() || object.IsBeingDeleted(live) || len(it.warnings)+len(it.otherEvents) > 0 ||
		slices.ContainsFunc(it.conditions, func(c object.Condition) bool { return c.Message != "" })
	if created := object.Created(live); !isExplained && !created.IsZero() {
		lines = append(lines, "It was created "+rep.ago(created)+".")
	}
	if it.isPaused() {
		lines = append(lines, "It is paused, so its conditions may be old. Remove its annotation crossplane.io/paused.")
	}
	if object.IsBeingDeleted(live) {
		lines = append(lines, rep.deletion(it))
	}
	return lines
}

func (it *item) shownConditions() []object.Condition {
	if it.isHealthy() {
		return nil
	}
	return it.conditions[:min(len(it.conditions), maxConditions)]
}

// entry words a condition or an event, as in: Synced=False (ReconcileError, 5m ago): "denied"
func (rep *report) entry(label, reason string, when time.Time, message string) string {
	var details []string
	if reason != "" {
		details = append(details, text.Word(reason))
	}
	if !when.IsZero() {
		details = append(details, rep.ago(when))
	}
	if len(details) > 0 {
		label += " (" + strings.Join(details, ", ") + ")"
	}
	if message != "" {
		label += ": " + text.QuoteMessage(message)
	}
	return label
}

func (rep *report) ago(t time.Time) string {
	return duration.HumanDuration(max(rep.now.Sub(t), 0)) + " ago"
}

func (rep *report) deletion(it *item) string {
	var finalizers []string
	for _, v := range object.List(it.node.Object, "metadata", "finalizers") {
		finalizers = append(finalizers, v.Text())
	}
	if len(finalizers) == 0 {
		return "It is being deleted."
	}
	return "Its deletion began " + rep.ago(object.Time(it.node.Object, "metadata", "deletionTimestamp")) + ", and these finalizers hold it: " + text.Names(finalizers) + "."
}

// judgement is our diagnosis of a resource, unless its own lines say it all.
func (rep *report) judgement(it *item) []string {
	d := it.diagnosis
	switch {
	case d == nil && it.Reason == diagnosis.ReasonComposite:
		return nil
	case d == nil:
		return []string{sentence(it.Message)}
	case it.isHealthy() && !d.OverridesCheck(), d.Cause == diagnosis.BeingDeleted, d.Cause == diagnosis.AwaitsReady && len(it.conditions) > 0:
		return nil
	case d.Fix != nil && rep.compositions[it.parent.compositionName()].newest == nil:
		return []string{sentence(it.Message + ". Add to resources: " + d.RuleToAdd(*d.Fix))}
	}
	return []string{sentence(it.Message)}
}

// startsWithWord does not match a name such as function-auto-ready or resources[0].
var startsWithWord = regexp.MustCompile(`^[a-z]+ `)

func sentence(s string) string {
	if startsWithWord.MatchString(s) {
		s = strings.ToUpper(s[:1]) + s[1:]
	}
	return s + "."
}

// conclusion speaks of an unready XR or claim that none of its resources holds back, if we have more to say than the cluster.
func (rep *report) conclusion(it *item) []string {
	if !it.isUnready() {
		return nil
	}
	live := it.node.Object
	ready := object.FindCondition(live, "Ready")
	showsACause := it.aResourceIsTheCause() || it.failing || it.isPaused() || object.IsBeingDeleted(live) ||
		len(it.advice) > 0 || slices.ContainsFunc(it.otherEvents, isFromAStep) ||
		slices.ContainsFunc(it.warnings, func(e cluster.Event) bool { return !it.hasSyncedSince(e) })
	switch {
	case it.node.Role == cluster.Claim && len(it.children) == 0:
		return []string{"It has no XR yet."}
	case it.node.Role == cluster.XR && ready.Reason == "Creating" && ready.Message == "" && object.PipelineRan(live):
		return []string{"Its Ready condition names no resource, so a step has called the XR itself unready."}
	case showsACause, rep.eventsErr != nil, len(it.conditions) > 1:
		return nil
	}
	return []string{"We found no cause. Crossplane may not have caught up, or it or a function may be down."}
}

func revisionInWords(xr *item) string {
	revisions := xr.node.Revisions
	composition := "Composition " + text.Quote(xr.compositionName())
	switch {
	case xr.compositionName() == "":
		return "It has no Composition."
	case revisions.Error != "":
		return "Its revision of " + composition + " cannot be read: " + text.QuoteMessage(revisions.Error)
	case revisions.Running == nil:
		return "It runs no revision of " + composition + "."
	case revisions.Newest != nil && revisions.Running != revisions.Newest:
		return fmt.Sprintf("It runs revision %d of %s, but the newest is %d, %s.",
			object.RevisionNumber(revisions.Running), composition, object.RevisionNumber(revisions.Newest), text.Quote(object.Name(revisions.Newest)))
	}
	return fmt.Sprintf("It runs revision %d of %s.", object.RevisionNumber(revisions.Running), composition)
}

// aboutItsComposition says which revision an XR runs, and what to know of that. A healthy nested XR has nothing to say.
func (it *item) aboutItsComposition() []string {
	isNested := it.parent != nil && it.parent.node.Role == cluster.XR
	if it.pipeline == nil || isNested && it.isHealthy() && len(it.advice) == 0 {
		return nil
	}
	return append([]string{revisionInWords(it)}, it.advice...)
}
