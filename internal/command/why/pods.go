package why

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxPodReasons is the most reasons that one workload shows.
const maxPodReasons = 3

// A podGroup is the Pods of a workload that don't run for one reason. The name and the message are those of the first.
type podGroup struct {
	podState

	name  string
	count int

	// isTrouble is false for Pods that are only starting, or that have ended and been replaced.
	isTrouble bool
}

// podGroups are sorted: live Pods with an error, other live ones, and then those that have ended.
type podGroups []podGroup

// add takes a workload's Pod, or a Pod and itself. It keeps no more of it than a name and a message.
func (groups *podGroups) add(workload, pod *object.Object, now time.Time) {
	state := stateOfPod(pod)
	// A CronJob keeps the Pods of a failed run after a later one has succeeded.
	isOver := state.hasEnded && kindOf(workload) == cronJobKind && object.Created(pod).Before(lastSucceeded(workload))
	if state.reason == "" || isOver {
		return
	}

	isTrouble := isTroubleFor(workload, pod, state, now)
	for i, g := range *groups {
		if g.reason == state.reason && g.hasEnded == state.hasEnded {
			(*groups)[i].count++
			(*groups)[i].isTrouble = g.isTrouble || isTrouble
			return
		}
	}
	*groups = append(*groups, podGroup{podState: state, name: object.Name(pod), count: 1, isTrouble: isTrouble})
	slices.SortStableFunc(*groups, func(a, b podGroup) int { return cmp.Compare(a.rank(), b.rank()) })
}

func isTroubleFor(workload, pod *object.Object, state podState, now time.Time) bool {
	switch {
	case state.hasEnded:
		// Any other workload replaces a Pod that has ended, and leaves it lying.
		return isPod(workload) || kindOf(workload) == jobKind || kindOf(workload) == cronJobKind
	case state.isError:
		return true
	case isRollingOut(workload):
		return false
	}
	unreadySince := cmp.Or(object.FindCondition(pod, "Ready").Since(), object.Created(pod))
	return !unreadySince.IsZero() && now.Sub(unreadySince) > startDeadline(workload)
}

func (g podGroup) rank() int {
	switch {
	case g.hasEnded:
		return 2
	case g.isError:
		return 0
	}
	return 1
}

func (groups podGroups) showTrouble() bool {
	return slices.ContainsFunc(groups, func(g podGroup) bool { return g.isTrouble })
}

func (groups podGroups) lines() []line {
	var lines []line
	unshown := 0
	for i, g := range groups {
		if i >= maxPodReasons {
			unshown += g.count
			continue
		}
		who := "Pod " + text.Quote(g.name)
		if g.count > 1 {
			who += fmt.Sprintf(" and %d more", g.count-1)
		}
		lines = append(lines, line{who + ": " + g.reason, g.message})
	}
	if unshown > 0 {
		lines = append(lines, line{words: "And " + text.Count(unshown, "more Pod") + ", for other reasons."})
	}
	return lines
}
