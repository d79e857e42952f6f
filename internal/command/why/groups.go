package why

import (
	"cmp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A scan sorts its items into groups, so that many XRs with one cause read as one.

// A groupKey is what the items of one finding in a scan have in common.
type groupKey struct {
	kind                         object.Type
	failing, follows, deleted    bool
	condition, reason, podReason string
	cause                        *diagnosis.Cause
	problem                      cluster.Problem
	composition                  string
}

func keyOf(it *item) groupKey {
	key := groupKey{
		kind:    it.node.Ref.Type,
		failing: it.isFailing(),
		follows: it.onlyFollows(),
		deleted: object.IsBeingDeleted(it.node.Object),
		problem: it.node.Problem,
	}
	if it.diagnosis != nil {
		key.cause = it.diagnosis.Cause
	}
	switch warning := it.latestWarning(); {
	case warning != nil && !it.hasFailure:
		key.condition, key.reason = cluster.Warning, warning.Reason
	case len(it.conditions) > 0:
		key.condition, key.reason = it.conditions[0].Type, it.conditions[0].Reason
	}
	if len(it.pods) > 0 {
		key.podReason = it.pods[0].reason
	}
	// All errors of a pipeline share one reason, so only the Composition tells them apart.
	if it.standsForItself() && !it.isPaused() && !key.deleted {
		key.composition = it.compositionName()
	}
	return key
}

// standsForItself is true for an XR or claim that a scan shows for its own trouble. It is
// false where the trouble is how its parent counts it, as for any other resource.
func (it *item) standsForItself() bool {
	switch {
	case it.parent == nil:
		return true
	case !it.isComposite(), it.node.Repeated, it.State == diagnosis.Stuck:
		return false
	}
	isReadyButNotCounted := !it.isUnready() && it.State != diagnosis.Ready
	return !isReadyButNotCounted
}

// isAFinding is false for an item that is healthy, or that only waits for a finding below it.
func (it *item) isAFinding() bool {
	switch live := it.node.Object; {
	case !it.standsForItself():
		return it.State != diagnosis.Ready || it.hasTrouble()
	case it.isUnsynced:
		return true
	case it.hasFailure:
		// A resource that the API server rejected is a finding of its own, unless a Warning has stayed with the XR.
		isShownBelow := it.latestWarning() == nil && slices.ContainsFunc(it.children, func(child *item) bool { return child.isUnsynced })
		return !isShownBelow
	case object.IsBeingDeleted(live):
		return true
	case !it.isUnready():
		return false
	default:
		return it.isPaused() || !it.aResourceIsTheCause()
	}
}

// groups returns the items that are findings, by group. The causes come first, and then the larger groups.
func (rep *report) groups() [][]*item {
	var groups [][]*item
	index := map[groupKey]int{}
	for _, it := range rep.items() {
		if !it.isAFinding() {
			continue
		}
		key := keyOf(it)
		if _, found := index[key]; !found {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], it)
	}
	slices.SortStableFunc(groups, func(a, b []*item) int {
		return cmp.Or(cmp.Compare(a[0].rank(), b[0].rank()), cmp.Compare(len(b), len(a)), cmp.Compare(a[0].Kind, b[0].Kind))
	})
	return groups
}
