package diagnosis

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A report is how Crossplane counted a resource at its last reconcile.
type report int

const (
	notReported report = iota
	reportedReady
	reportedUnready

	// xrIsReady proves nothing about the resource, as a step can force the XR's own flag.
	xrIsReady
)

// An unreadyList is what an XR's Ready condition proves of its resources. Crossplane
// sorts the unready ones by name, and writes "a, b", "a, b, and c" or "a, b, c, and 2 more".
type unreadyList struct {
	xrIsReady bool
	names     []string

	// cutShort is true if resources after the last name are unready too.
	cutShort bool

	// allMatched is true if each name is that of a live resource. If one is not, it may
	// stand for any resource, so the list does not show that a resource is ready.
	allMatched bool
}

var andMore = regexp.MustCompile(`^and \d+ more$`)

func readUnreadyList(g Group) unreadyList {
	var live []string
	for _, r := range g.Resources {
		live = append(live, object.ResourceName(r.Observed))
	}
	list, isList := strings.CutPrefix(object.FindCondition(g.XR, "Ready").Message, "Unready resources: ")
	isAmbiguous := slices.ContainsFunc(live, func(name string) bool { return strings.Contains(name, ", ") })
	if object.IsReady(g.XR) || !isList || !object.PipelineRan(g.XR) || isAmbiguous {
		return unreadyList{xrIsReady: object.IsReady(g.XR)}
	}

	l := unreadyList{names: strings.Split(list, ", ")}
	switch {
	case len(l.names) == 3:
		l.names[2] = strings.TrimPrefix(l.names[2], "and ")
	case len(l.names) == 4 && andMore.MatchString(l.names[3]):
		l.names, l.cutShort = l.names[:3], true
	}
	l.allMatched = !slices.ContainsFunc(l.names, func(name string) bool { return !slices.Contains(live, name) })
	return l
}

// report takes a composition resource name, which is empty if the resource has none.
func (l unreadyList) report(name string) report {
	switch {
	case l.xrIsReady:
		return xrIsReady
	case slices.Contains(l.names, name):
		return reportedUnready
	case name != "" && l.allMatched && (!l.cutShort || name < l.names[2]):
		return reportedReady
	}
	return notReported
}
