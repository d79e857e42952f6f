package why

import (
	"fmt"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// summarize says what a scan found, and what it did not look at.
func (rep *report) summarize(scan cluster.Scan, where string) string {
	count := func(role cluster.Role, test func(*item) bool) int {
		return len(rep.itemsThat(func(it *item) bool { return it.node.Role == role && test(it) }))
	}
	summary := fmt.Sprintf("Not Ready: %d of %s in %s.", count(cluster.XR, (*item).isUnready), text.Count(scan.Total, "XR"), where)
	if n := count(cluster.XR, func(it *item) bool { return !it.isUnready() && !it.isPaused() && object.IsUnsynced(it.node.Object) }); n > 0 {
		summary += " Ready, but not Synced: " + text.Count(n, "XR") + "."
	}
	if n := count(cluster.XR, func(it *item) bool { return !it.isUnready() && it.isPaused() }); n > 0 {
		summary += " Ready, and paused: " + text.Count(n, "XR") + "."
	}
	if n := count(cluster.Claim, (*item).isAFinding); n > 0 {
		summary += " In trouble of their own: " + text.Count(n, "claim") + "."
	}
	if scan.Unread > 0 {
		summary += " We did not read the resources of " + text.Count(scan.Unread, "other Ready XR") + "."
	}
	if len(scan.Unlisted) > 0 {
		summary += " There may be more, as the API server did not list " + text.Names(scan.Unlisted) + "."
	}
	if len(scan.SilentGroups) > 0 {
		summary += " These API groups did not answer, so any XRs of theirs are left out: " + text.Names(scan.SilentGroups) + "."
	}
	return summary
}
