package why

import (
	"errors"
	"regexp"
	"slices"
	"strconv"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
)

// function-sequencer sends an event for each resource that it withholds, and those stay on the XR long after the wait is over.

// A delay is what one such event says. Both are patterns for names in the Composition, and most are just a name.
type delay struct{ withheld, awaited string }

const quoted = `("(?:[^"\\]|\\.)*")`

var delaysCreation = regexp.MustCompile(`^` + fromAStep + `.*: Delaying creation of resource\(s\) matching ` + quoted + ` because ` + quoted)

// readDelay returns nil for any other event.
func readDelay(e cluster.Event) *delay {
	m := delaysCreation.FindStringSubmatch(e.Message)
	if m == nil {
		return nil
	}
	withheld, err := strconv.Unquote(m[1])
	awaited, otherErr := strconv.Unquote(m[2])
	if errors.Join(err, otherErr) != nil {
		return nil
	}
	return &delay{withheld, awaited}
}

// passOnDelays puts each of an XR's delays under the resource that it waits for, so that the cause comes first.
// It returns the other events, without any delay that is over or only follows from another.
func (it *item) passOnDelays(events []cluster.Event) []cluster.Event {
	isWithheld := map[string]bool{}
	for _, e := range events {
		if d := readDelay(e); d != nil {
			isWithheld[d.withheld] = true
		}
	}
	return slices.DeleteFunc(events, func(e cluster.Event) bool {
		d := readDelay(e)
		if d == nil {
			return false
		}
		if slices.ContainsFunc(it.children, func(child *item) bool { return child.listedName == d.withheld }) {
			return true
		}
		awaited := it.childrenMatching(d.awaited)
		if i := slices.IndexFunc(awaited, func(child *item) bool { return child.State != diagnosis.Ready }); i >= 0 {
			awaited[i].delays.add(e, 1)
			return true
		}
		// If no resource is the cause, a wait for a ready one may still hold: the sequencer may not see its mark.
		return it.aResourceIsTheCause() && (len(awaited) > 0 || isWithheld[d.awaited])
	})
}

func (it *item) childrenMatching(pattern string) []*item {
	matcher, err := regexp.Compile(`^(?:` + pattern + `)$`)
	return it.childrenThat(func(child *item) bool { return err == nil && matcher.MatchString(child.listedName) })
}
