package why

import (
	"fmt"

	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// summarize says what a scan found, and what it did not look at.
func (rep *report) summarize(scan cluster.Scan, where string) string {
	var unready, unsynced, paused, claims int
	for _, it := range rep.itemsThat((*item).isComposite) {
		switch {
		case it.node.Role == cluster.Claim:
			if it.isAFinding() {
				claims++
			}
		case it.isUnready():
			unready++
		case it.isPaused():
			paused++
		case object.IsUnsynced(it.node.Object):
			unsynced++
		}
	}

	summary := fmt.Sprintf("Not Ready: %d of %s in %s.", unready, text.Count(scan.Total, "XR"), where)
	addCount := func(words string, n int, noun string) {
		if n > 0 {
			summary += " " + words + " " + text.Count(n, noun) + "."
		}
	}
	addCount("Ready, but not Synced:", unsynced, "XR")
	addCount("Ready, and paused:", paused, "XR")
	addCount("In trouble of their own:", claims, "claim")
	addCount("We did not read the resources of", scan.Unread, "other Ready XR")
	if len(scan.Unlisted) > 0 {
		summary += " There may be more, as the API server did not list " + text.Names(scan.Unlisted) + "."
	}
	if len(scan.SilentGroups) > 0 {
		summary += " These API groups did not answer, so any XRs of theirs are left out: " + text.Names(scan.SilentGroups) + "."
	}
	if scan.Missed != nil {
		summary += " The first error: " + scan.Missed.Error() + "."
	}
	return summary
}
