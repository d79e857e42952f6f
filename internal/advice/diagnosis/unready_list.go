package diagnosis

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A standing is how Crossplane counted a resource at its last reconcile.
type standing int

const (
	// noXR is for a caller that has no XR to go by. With notReported there is one, but its list doesn't settle it.
	noXR standing = iota
	notReported
	reportedReady
	reportedUnready

	// xrIsReady says only that the resource holds nothing back, as a step can force the XR's own flag.
	xrIsReady
)

// An unreadyList is what an XR's Ready condition proves of its resources. Crossplane
// sorts the unready ones by name, and writes "a, b", "a, b, and c" or "a, b, c, and 2 more".
type unreadyList struct {
	xrIsReady bool
	names     []string

	// more counts the unready resources after the last name. They are among the live ones that
	// sort after it, which tail counts, and the hidden ones, whose names we can't read.
	more, tail, hidden int
}

var andMore = regexp.MustCompile(`^and (\d+) more$`)

func readUnreadyList(g Group) unreadyList {
	ready := object.FindCondition(g.XR, "Ready")
	isOutOfDate := ready.ObservedGeneration > 0 && ready.ObservedGeneration < object.Generation(g.XR)
	if isOutOfDate || !object.PipelineRan(g.XR) {
		return unreadyList{}
	}
	var live []string
	for _, r := range g.Resources {
		live = append(live, r.listedName())
	}
	list, isList := strings.CutPrefix(ready.Message, "Unready resources: ")
	if ready.IsTrue() || !isList {
		return unreadyList{xrIsReady: ready.IsTrue()}
	}
	return parseList(list, live, g.Absent)
}

// parseList takes the names of the XR's live resources, and the number of its others.
func parseList(list string, live []string, absent int) unreadyList {
	if isAmbiguous := slices.ContainsFunc(live, func(name string) bool { return strings.Contains(name, ", ") }); isAmbiguous {
		return unreadyList{}
	}
	l := unreadyList{names: strings.Split(list, ", ")}
	if len(l.names) == 3 {
		l.names[2] = strings.TrimPrefix(l.names[2], "and ")
	} else if m := andMore.FindStringSubmatch(l.names[len(l.names)-1]); len(l.names) == 4 && m != nil {
		l.names = l.names[:3]
		l.more, _ = strconv.Atoi(m[1]) // An error comes with the largest number.
		l.countCandidates(live, absent)
	}
	return l
}

func (l *unreadyList) countCandidates(live []string, absent int) {
	l.hidden = absent
	for _, name := range live {
		if name == "" {
			l.hidden++
		} else if l.isInTail(name) {
			l.tail++
		}
	}
	// A name that no live resource has is that of a hidden one.
	for _, name := range l.names {
		if !slices.Contains(live, name) && l.hidden > 0 {
			l.hidden--
		}
	}
}

func (l unreadyList) isInTail(name string) bool {
	return l.more > 0 && name > l.names[2]
}

// standingOf takes a composition resource name, which is empty if the resource has none.
func (l unreadyList) standingOf(name string) standing {
	switch {
	case l.xrIsReady:
		return xrIsReady
	case name == "", l.names == nil:
		return notReported
	case slices.Contains(l.names, name):
		return reportedUnready
	case l.isInTail(name) && l.more == l.tail+l.hidden:
		// The count takes all that it could mean.
		return reportedUnready
	case l.isInTail(name):
		return notReported
	}
	return reportedReady
}
