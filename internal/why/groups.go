package why

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A groupKey is what the items of one finding in a scan have in common.
type groupKey struct {
	kind              object.Type
	failing, deleted  bool
	condition, reason string
	cause             *diagnosis.Cause
	problem           cluster.Problem
	composition       string
}

func keyOf(it *item) groupKey {
	key := groupKey{kind: it.node.Ref.Type, failing: it.failing, deleted: object.IsBeingDeleted(it.node.Object), problem: it.node.Problem}
	if it.diagnosis != nil {
		key.cause = it.diagnosis.Cause
	}
	key.condition, key.reason, _ = it.headline()
	// All errors of a pipeline share one reason, so only the Composition tells them apart.
	if it.standsForItself() && !it.isPaused() && !key.deleted {
		key.composition = it.compositionName()
	}
	return key
}

// standsForItself is true for an XR or claim that a scan shows for its own trouble. It is
// false where the trouble is how its parent counts it, as for any other resource.
func (it *item) standsForItself() bool {
	parentWaitsInVain := it.State == diagnosis.Stuck || it.State != diagnosis.Ready && !it.isUnready()
	return it.isComposite() && !it.node.Repeated && !parentWaitsInVain
}

// isAFinding is false for an item that is healthy, or that only waits for a finding below it.
func (it *item) isAFinding() bool {
	switch live := it.node.Object; {
	case !it.standsForItself():
		return it.State != diagnosis.Ready || it.failing
	case it.failing:
		return !object.HasRejectedResources(live) || !slices.ContainsFunc(it.children, (*item).isMissing)
	default:
		return object.IsBeingDeleted(live) || it.isUnready() && !it.aResourceIsTheCause()
	}
}

// printGroups prints a scan, so that many XRs with one cause read as one finding.
func (rep *report) printGroups(p *page) {
	var groups [][]*item
	index := map[groupKey]int{}
	for _, it := range rep.items() {
		if !it.isAFinding() {
			continue
		}
		key := keyOf(it)
		if _, found := index[key]; !found {
			index[key], groups = len(groups), append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], it)
	}
	slices.SortStableFunc(groups, func(a, b []*item) int {
		return cmp.Or(cmp.Compare(a[0].rank(), b[0].rank()), cmp.Compare(len(b), len(a)), cmp.Compare(a[0].Kind, b[0].Kind))
	})
	for _, group := range groups {
		p.gap()
		rep.printGroup(p, group)
	}
	rep.printAdvice(p)
}

// printGroup lets the first item speak for all.
func (rep *report) printGroup(p *page, group []*item) {
	var names, xrs []string
	messages := map[string]bool{}
	for _, it := range group {
		xr := it.parent
		if it.standsForItself() {
			xr = it
		}
		names, xrs = append(names, it.Name), append(xrs, xr.Kind+" "+xr.qualifiedName())
		_, _, message := it.headline()
		messages[message] = true
	}

	first := group[0]
	title, lines := stateLabel(first)+" "+text.Word(first.Kind), rep.lines(first)
	if first.standsForItself() {
		title, lines = xrLabel(first)+" "+text.Word(first.Kind), append(lines, revisionInWords(first))
	} else {
		title += " " + text.Names(unique(names))
	}
	xrs = unique(xrs)
	where := "In " + text.Count(len(xrs), "XR") + ": " + text.Names(xrs) + "."
	if len(messages) > 1 {
		where += " The first is shown, of " + text.Count(len(messages), "different message") + "; -o json has them all."
	}

	p.paragraph("", "  ", title)
	for _, line := range append(lines, where) {
		p.paragraph("  ", "    ", line)
	}
}

func xrLabel(xr *item) string {
	if xr.failing {
		return "FAILING"
	}
	return "NOT READY"
}

// headline is the Warning or the condition that the item is grouped by. Without one, it is only our message.
func (it *item) headline() (label, reason, message string) {
	switch {
	case len(it.warnings) > 0 && !it.failing:
		return cluster.Warning, it.warnings[0].Reason, it.warnings[0].Message
	case len(it.conditions) > 0:
		return it.conditions[0].Type, it.conditions[0].Reason, it.conditions[0].Message
	}
	return "", "", it.Message
}

// printAdvice prints once what the XRs of a Composition have in common.
func (rep *report) printAdvice(p *page) {
	found := map[string]map[string][]string{}
	for _, xr := range rep.unreadyXRs() {
		name := xr.compositionName()
		for _, advice := range xr.advice {
			if found[name] == nil {
				found[name] = map[string][]string{}
			}
			found[name][advice] = append(found[name][advice], xr.Kind+" "+xr.qualifiedName())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		p.gap()
		p.paragraph("", "  ", "Composition "+text.Quote(name))
		for _, advice := range slices.Sorted(maps.Keys(found[name])) {
			xrs := found[name][advice]
			p.paragraph("  ", "    ", text.Count(len(xrs), "XR")+", such as "+text.Quote(xrs[0])+": "+advice)
		}
	}
}

// unique keeps the first of each name, in order.
func unique(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}
