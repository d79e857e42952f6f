package why

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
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

func readUnreadyList(xr *cluster.Node) unreadyList {
	var live []string
	for _, child := range xr.Children {
		live = append(live, object.ResourceName(child.Object))
	}
	list, isList := strings.CutPrefix(object.FindCondition(xr.Object, "Ready").Message, "Unready resources: ")
	isAmbiguous := slices.ContainsFunc(live, func(name string) bool { return strings.Contains(name, ", ") })
	if object.IsReady(xr.Object) || !isList || !pipelineRan(xr.Object) || isAmbiguous {
		return unreadyList{xrIsReady: object.IsReady(xr.Object)}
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

// pipelineRan is false while the pipeline fails or is paused. The Ready condition is then from before that.
func pipelineRan(xr *object.Object) bool {
	return object.FindCondition(xr, "Synced").IsTrue() || hasRejectedResources(xr)
}

// hasRejectedResources is true if the XR's Synced condition only lists resources that the API server rejected.
func hasRejectedResources(xr *object.Object) bool {
	// Crossplane 1.17 to 1.19 write the second.
	message := object.FindCondition(xr, "Synced").Message
	return strings.HasPrefix(message, "Unsynced resources: ") || strings.HasPrefix(message, "Invalid resources: ")
}

// report takes a composition resource name, which is empty if the resource has none.
func (l unreadyList) report(name string) diagnosis.Report {
	switch {
	case l.xrIsReady:
		return diagnosis.XRIsReady
	case slices.Contains(l.names, name):
		return diagnosis.ReportedUnready
	case name != "" && l.allMatched && (!l.cutShort || name < l.names[2]):
		return diagnosis.ReportedReady
	}
	return diagnosis.NotReported
}
