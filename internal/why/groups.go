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
	kind                         object.Type
	failing, follows, deleted    bool
	condition, reason, podReason string
	cause                        *diagnosis.Cause
	problem                      cluster.Problem
	composition                  string
}

func keyOf(it *item) groupKey {
	key := groupKey{kind: it.node.Ref.Type, failing: it.failing, follows: it.onlyFollows(), deleted: object.IsBeingDeleted(it.node.Object), problem: it.node.Problem}
	if it.diagnosis != nil {
		key.cause = it.diagnosis.Cause
	}
	switch {
	case len(it.warnings) > 0 && !it.failing:
		key.condition, key.reason = cluster.Warning, it.warnings[0].Reason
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
	parentWaitsInVain := it.State == diagnosis.Stuck || it.State != diagnosis.Ready && !it.isUnready()
	return it.parent == nil || it.isComposite() && !it.node.Repeated && !parentWaitsInVain
}

// isAFinding is false for an item that is healthy, or that only waits for a finding below it.
func (it *item) isAFinding() bool {
	switch live := it.node.Object; {
	case !it.standsForItself():
		return it.State != diagnosis.Ready || it.hasTrouble()
	case it.failing:
		return !object.HasRejectedResources(live) || !slices.ContainsFunc(it.children, (*item).isMissing)
	case object.IsBeingDeleted(live):
		return true
	default:
		return it.isUnready() && (it.isPaused() || !it.aResourceIsTheCause())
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

// maxMessages is the most items that speak for a group.
const maxMessages = 5

// printGroup lets the first item speak for all, and the others add any message of their own.
func (rep *report) printGroup(p *page, group []*item) {
	var names, xrs []string
	for _, it := range group {
		names, xrs = append(names, it.Name), append(xrs, it.xrInWords())
	}
	first, noun := group[0], "XR"
	title, lines := stateLabel(first)+" "+text.Word(first.Kind), rep.lines(first, p.printed)
	switch {
	case !first.standsForItself():
		title += " " + text.Names(unique(names))
	case first.node.Role == cluster.Claim:
		title, noun = xrLabel(first)+" "+text.Word(first.Kind), "claim"
	default:
		title, lines = xrLabel(first)+" "+text.Word(first.Kind), append(lines, revisionInWords(first))
	}
	xrs = unique(xrs)
	lines = append(lines, "In "+text.Count(len(xrs), noun)+": "+text.Names(xrs)+".")

	p.paragraph("", "  ", title)
	for _, line := range append(lines, rep.otherMessages(group, p.printed)...) {
		p.paragraph("  ", "    ", line)
	}
}

// otherMessages gives the first message of each item that the items before it don't have.
func (rep *report) otherMessages(group []*item, printed said) []string {
	var lines []string
	seen, more := map[string]bool{"": true}, 0
	for n, it := range group {
		own := rep.observations(it)
		switch i := slices.IndexFunc(own, func(l line) bool { return !seen[l.message] }); {
		case n == 0, i < 0:
		case len(lines)+1 < maxMessages:
			lines = append(lines, objectInWords(it)+": "+printed.words(it, own[i])[0])
		default:
			more++
		}
		for _, l := range own {
			seen[l.message] = true
		}
	}
	if more > 0 {
		lines = append(lines, "And "+text.Count(more, "more message")+"; -o json has them all.")
	}
	return lines
}

// xrInWords names the XR or claim that a scan lists the item under.
func (it *item) xrInWords() string {
	if !it.standsForItself() {
		it = it.parent
	}
	return it.Kind + " " + it.qualifiedName()
}

func xrLabel(xr *item) string {
	if xr.failing {
		return "FAILING"
	}
	return "NOT READY"
}

// printAdvice prints once what the XRs of a Composition have in common.
func (rep *report) printAdvice(p *page) {
	found := map[string]map[string][]string{}
	for _, xr := range rep.itemsThat(func(it *item) bool { return it.isUnready() || it.failing }) {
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
