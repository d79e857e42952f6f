package why

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// An unreadyList is what an XR's Ready condition says of its resources. Crossplane
// sorts the unready ones by name, and names the first three.
type unreadyList struct {
	names []string

	// complete is true if no other resource is unready.
	complete bool

	// more counts the unready resources that it does not name.
	more int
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
	more := 0
	if m := andMore.FindStringSubmatch(list); m != nil {
		list = strings.TrimSuffix(list, m[0])
		more, _ = strconv.Atoi(m[1]) // It is digits.
	}
	return unreadyList{names: namesSeparator.Split(list, -1), complete: more == 0, more: more}
}

func (l unreadyList) report(name string) readiness.Report {
	switch {
	case slices.Contains(l.names, name):
		return readiness.ReportedUnready
	case l.complete, len(l.names) > 0 && name < l.names[len(l.names)-1]:
		return readiness.ReportedReady
	}
	return readiness.NotReported
}

// settleByCount uses the number of unnamed unready resources to settle those that another
// step may or may not have marked. It takes assessments of all of the XR's resources, and
// returns those resources, or nil if the number settles nothing.
func (l unreadyList) settleByCount(all []readiness.Assessment) []readiness.Resource {
	var resources []readiness.Resource
	var inDoubt []int
	surelyUnready := 0
	for i, a := range all {
		resources = append(resources, a.Resource)
		if a.Resource.Reported != readiness.NotReported || a.State() == readiness.Ready {
			continue
		}
		if a.State() == readiness.Unknown || a.Cause == readiness.HealthJudgedElsewhere {
			inDoubt = append(inDoubt, i)
		} else {
			surelyUnready++
		}
	}

	var report readiness.Report
	switch {
	case l.more == 0 || len(inDoubt) == 0:
		return nil
	case l.more == surelyUnready:
		report = readiness.ReportedReady
	case l.more == surelyUnready+len(inDoubt):
		report = readiness.ReportedUnready
	default:
		return nil
	}
	for _, i := range inDoubt {
		resources[i].Reported = report
	}
	return resources
}
