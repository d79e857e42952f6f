package why

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxConditions is the most conditions that one object shows.
const maxConditions = 8

// A line is our words, and then any message that the cluster has to add.
type line struct{ words, message string }

// crossplaneLacksRBAC matches the timeout that comes when Crossplane can't list a kind.
var crossplaneLacksRBAC = regexp.MustCompile(`waiting for .* Informer to sync`)

// observations are what the cluster says of an item.
func (rep *report) observations(it *item) []line {
	lines := slices.Concat(rep.conditionLines(it), rep.workloadLines(it), rep.eventLines(it))
	if it.isUnsynced && len(it.xrWarnings.shown) == 0 {
		lines = append(lines, line{words: "The XR's Synced condition lists it, so the API server rejects what the pipeline asks for."})
	}
	if it.node.Object == nil {
		return lines
	}
	if it.showsAllItSays() {
		if policy := diagnosis.ReadinessPolicy(it.node.Object); policy != "" {
			lines = append(lines, line{words: it.policyInWords(policy)})
		}
		lines = append(lines, statusFields(it.node.Object, it.errorPath)...)
	}
	if slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.words, wrappedStatus) }) {
		lines = append(lines, line{words: mayBeOld})
	}
	if it.isComposite() && slices.ContainsFunc(lines, func(l line) bool { return crossplaneLacksRBAC.MatchString(l.message) }) {
		lines = append(lines, line{words: grantRBAC})
	}
	for _, words := range rep.aboutItsMetadata(it) {
		lines = append(lines, line{words: words})
	}
	return lines
}

func (it *item) policyInWords(policy string) string {
	// The diagnosis of a stuck Object says what it waits for.
	if policy == diagnosis.DeriveFromObject && it.State != diagnosis.Stuck {
		return "Its readiness policy is " + policy + ", which waits for Ready=True in what it wraps."
	}
	return "Its readiness policy is " + text.Word(policy) + "."
}

// wrappedStatus is where an Object of provider-kubernetes has a copy of the status of what it wraps.
const wrappedStatus = "status.atProvider.manifest.status"

const mayBeOld = "status.atProvider.manifest is what the provider last saw. By default it looks again only every ten minutes."

const grantRBAC = "That timeout usually means that Crossplane lacks RBAC for a kind that it composes. " +
	`Grant that in a ClusterRole with the label rbac.crossplane.io/aggregate-to-crossplane: "true".`

func (rep *report) aboutItsMetadata(it *item) []string {
	var sentences []string
	live := it.node.Object
	if it.seenGeneration > 0 {
		sentences = append(sentences, fmt.Sprintf("Its status is from generation %d, and it is at %d: "+
			"its controller hasn't caught up with the last change.", it.seenGeneration, object.Generation(live)))
	}
	// Where nothing else says why it isn't ready, its age tells a new object from a stuck one.
	saysNothing := it.needsMoreEvidence() && !it.isPaused() && it.latestWarning() == nil && len(it.normalEvents.shown) == 0
	if object.IsBeingDeleted(live) {
		sentences = append(sentences, rep.deletion(it))
	} else if saysNothing && !object.Created(live).IsZero() {
		sentences = append(sentences, "It was created "+rep.ago(object.Created(live))+".")
	}
	if it.isPaused() {
		sentences = append(sentences, "It is paused, so its conditions may be old. To resume, remove its annotation crossplane.io/paused.")
	}
	return sentences
}

// conditionsToShow are the bad ones, and then the remarks. On a ready item, a remark must have a message.
// An item that shows all it says adds every other condition that isn't known to be good news.
func (it *item) conditionsToShow() []condition {
	showsAll := it.showsAllItSays()
	all := slices.Clone(it.conditions)
	for _, c := range it.remarks {
		if c.Message != "" || !it.isReady() || showsAll {
			all = append(all, c)
		}
	}
	for _, c := range it.others {
		if it.mattersToItsReadiness(c) || showsAll && !health.IsKnownToBeGood(c.Condition) {
			all = append(all, c)
		}
	}
	return all
}

// mattersToItsReadiness is true for a condition that the author needs to see, even if it is good news.
func (it *item) mattersToItsReadiness(c condition) bool {
	if it.isReady() {
		return false
	}
	switch diagnosis.ReadinessPolicy(it.node.Object) {
	case diagnosis.AllTrue:
		return c.isOfAWrappedObject() && !c.IsTrue()
	case diagnosis.DeriveFromObject:
		// These are what it has in place of Ready=True.
		return c.isOfAWrappedObject()
	}
	return c.path == "" && it.diagnosis != nil && it.diagnosis.AsksForReadyConditions()
}

func (rep *report) conditionLines(it *item) []line {
	var lines []line
	conditions := it.conditionsToShow()
	for _, c := range conditions[:min(len(conditions), maxConditions)] {
		label := text.Word(c.Type) + "=" + text.Word(c.Status)
		if c.path != "" {
			label += " in " + text.Word(c.path)
		}
		lines = append(lines, line{label + rep.details(c.Reason, c.Since(), 1), c.Message})
	}
	if more := len(conditions) - maxConditions; more > 0 {
		lines = append(lines, line{words: "And " + text.Count(more, "more condition") + "."})
	}
	return lines
}

func (rep *report) workloadLines(it *item) []line {
	var lines []line
	live := it.node.Object
	if lacksASuccess(live) {
		earlier := ", or for any other."
		if hasStoppedSucceeding(live) {
			earlier = ". The last was " + rep.ago(lastSucceeded(live)) + "."
		}
		lines = append(lines, line{words: "It records no success for its latest run, due " + rep.ago(lastScheduled(live)) + earlier})
	}
	if it.isHealthy() {
		return lines
	}
	if counts := countsInWords(live); counts != "" {
		lines = append(lines, line{words: counts})
	}
	return append(lines, it.pods.lines()...)
}

func (rep *report) eventLines(it *item) []line {
	var lines []line
	add := func(label, noun string, events chosenEvents) {
		for _, e := range events.shown {
			lines = append(lines, line{label + rep.details(e.Reason, e.Time, e.Count), e.Message})
		}
		if n := events.leftOut(); n > 0 {
			lines = append(lines, line{words: "Not shown: " + text.Count(n, "more "+noun) + "."})
		}
	}
	add("The XR's Warning", "Warning", it.xrWarnings)
	add("Warning", "Warning", it.warnings)
	add("Event", "event", it.normalEvents)
	add("The XR's event", "event", it.delays)
	return lines
}

// details follow the label of a condition or an event, as in: (ReconcileError, 5m ago, 3 times)
func (rep *report) details(reason string, when time.Time, count int) string {
	var details []string
	if reason != "" {
		details = append(details, text.Word(reason))
	}
	if !when.IsZero() {
		details = append(details, rep.ago(when))
	}
	if count > 1 {
		details = append(details, text.Count(count, "time"))
	}
	if len(details) == 0 {
		return ""
	}
	return " (" + strings.Join(details, ", ") + ")"
}

func (rep *report) ago(t time.Time) string {
	return duration.HumanDuration(max(rep.now.Sub(t), 0)) + " ago"
}

func (rep *report) deletion(it *item) string {
	var finalizers []string
	for v := range object.Items(it.node.Object, "metadata", "finalizers") {
		finalizers = append(finalizers, v.Text())
	}
	if len(finalizers) == 0 {
		return "It is being deleted."
	}
	began := object.Time(it.node.Object, "metadata", "deletionTimestamp")
	return "Its deletion began " + rep.ago(began) + ", and these finalizers hold it: " + text.Names(finalizers) + "."
}
