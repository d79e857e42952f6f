package why

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An unreadyList is what an XR's Ready condition says of its resources. Crossplane
// sorts the unready ones by name, and names the first three.
type unreadyList struct {
	names []string

	// complete is true if no other resource is unready.
	complete bool
}

var (
	andMore        = regexp.MustCompile(`, and (\d+) more$`)
	namesSeparator = regexp.MustCompile(`, (and )?`)
)

func readUnreadyList(xr *structpb.Struct) unreadyList {
	if object.IsReady(xr) {
		return unreadyList{complete: true}
	}
	list, isList := strings.CutPrefix(object.FindCondition(xr, "Ready").Message, "Unready resources: ")
	// While the pipeline fails or is paused, the list is from before that.
	synced := object.FindCondition(xr, "Synced")
	pipelineRan := synced.IsTrue() || strings.HasPrefix(synced.Message, "Unsynced resources: ")
	if !isList || !pipelineRan {
		return unreadyList{}
	}
	return unreadyList{names: namesSeparator.Split(andMore.ReplaceAllString(list, ""), -1), complete: !andMore.MatchString(list)}
}

func (l unreadyList) report(name string) diagnosis.Report {
	switch {
	case slices.Contains(l.names, name):
		return diagnosis.ReportedUnready
	case l.complete, len(l.names) > 0 && name < l.names[len(l.names)-1]:
		return diagnosis.ReportedReady
	}
	return diagnosis.NotReported
}
