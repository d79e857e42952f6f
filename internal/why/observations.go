package why

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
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
	lines := slices.Concat(rep.conditionLines(it), it.workloadLines(), rep.eventLines(it))
	live := it.node.Object
	if it.isHealthy() || live == nil {
		return lines
	}
	if it.needsMoreEvidence() {
		lines = append(lines, statusFields(live)...)
	}

	say := func(words string) { lines = append(lines, line{words: words}) }
	if it.isComposite() && slices.ContainsFunc(lines, func(l line) bool { return crossplaneLacksRBAC.MatchString(l.message) }) {
		say(`That timeout usually means that Crossplane lacks RBAC for a kind that it composes. Grant that in a ClusterRole with the label rbac.crossplane.io/aggregate-to-crossplane: "true".`)
	}
	if it.seenGeneration > 0 {
		say(fmt.Sprintf("Its status is from generation %d, and it is at %d: its controller hasn't caught up with the last change.", it.seenGeneration, object.Generation(live)))
	}
	switch created := object.Created(live); {
	case object.IsBeingDeleted(live):
		say(rep.deletion(it))
	case it.needsMoreEvidence() && !it.isPaused() && len(it.warnings)+len(it.otherEvents) == 0 && !created.IsZero():
		say("It was created " + rep.ago(created) + ".")
	}
	if it.isPaused() {
		say("It is paused, so its conditions may be old. Remove its annotation crossplane.io/paused.")
	}
	return lines
}

func (it *item) shownConditions() []condition {
	return it.conditions[:min(len(it.conditions), maxConditions)]
}

func (rep *report) conditionLines(it *item) []line {
	var lines []line
	for _, c := range it.shownConditions() {
		label := text.Word(c.Type) + "=" + text.Word(c.Status)
		if c.path != "" {
			label += " in " + text.Word(c.path)
		}
		lines = append(lines, line{label + rep.details(c.Reason, c.Since(), 1), c.Message})
	}
	if more := len(it.conditions) - maxConditions; more > 0 {
		lines = append(lines, line{words: "And " + text.Count(more, "more condition") + "."})
	}
	return lines
}

func (it *item) workloadLines() []line {
	var lines []line
	if counts := replicaCounts(it.node.Object); counts != "" && !it.isHealthy() {
		lines = append(lines, line{words: counts})
	}
	for _, r := range it.pods {
		lines = append(lines, r.line())
	}
	return lines
}

func (rep *report) eventLines(it *item) []line {
	var lines []line
	add := func(label string, events []cluster.Event) {
		for _, e := range events {
			lines = append(lines, line{label + rep.details(e.Reason, e.Time, e.Count), e.Message})
		}
	}
	if it.isMissing() {
		add("The XR's Warning", it.warnings)
	} else {
		add("Warning", it.warnings)
	}
	add("Event", it.otherEvents)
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
	return "Its deletion began " + rep.ago(object.Time(it.node.Object, "metadata", "deletionTimestamp")) + ", and these finalizers hold it: " + text.Names(finalizers) + "."
}
