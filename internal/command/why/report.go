package why

import (
	"cmp"
	"slices"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A report is all that we say of some trees.
type report struct {
	roots []*item

	// scanSummary is empty if the user named the XR.
	scanSummary string

	// scanErr is set if a scan may have missed an XR.
	scanErr error

	// These are set if some events, or some Pods, could not be read.
	eventsErr, podsErr error

	installed pipeline.Installed
	now       time.Time

	pipelines    map[*object.Object]*pipeline.Pipeline
	findings     map[*pipeline.Pipeline][]lint.Finding
	compositions map[string]*composition
}

// items returns every item, each after its parent.
func (rep *report) items() []*item {
	var all []*item
	var add func(items []*item)
	add = func(items []*item) {
		for _, it := range items {
			all = append(all, it)
			add(it.children)
		}
	}
	add(rep.roots)
	return all
}

// itemsThat returns the items that exist and pass a test, without those that are shown elsewhere.
func (rep *report) itemsThat(test func(*item) bool) []*item {
	return slices.DeleteFunc(rep.items(), func(it *item) bool { return it.node.Object == nil || it.node.Repeated || !test(it) })
}

// anyItem is true if any item passes a test.
func (rep *report) anyItem(test func(*item) bool) bool {
	return slices.ContainsFunc(rep.roots, func(root *item) bool { return root.anyInTree(test) })
}

func (rep *report) sortCausesFirst() {
	for _, it := range rep.items() {
		slices.SortStableFunc(it.children, func(a, b *item) int {
			return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Name, b.Name))
		})
	}
}
