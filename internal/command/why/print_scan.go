package why

import (
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func (rep *report) printScan(p *page) {
	for _, group := range rep.groups() {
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
		names = append(names, it.Name)
		xrs = append(xrs, it.xrInWords())
	}
	first, noun := group[0], "XR"
	title := xrLabel(first) + " " + text.Word(first.Kind)
	// A group may span XRs, so it refers to no message of another group.
	printed := said{}
	lines := rep.lines(first, printed)
	switch {
	case !first.standsForItself():
		title = stateLabel(first) + " " + text.Word(first.Kind) + " " + text.Names(unique(names))
	case first.node.Role == cluster.Claim:
		noun = "claim"
	default:
		lines = append(lines, revisionInWords(first))
	}
	xrs = unique(xrs)
	lines = append(lines, "In "+text.Count(len(xrs), noun)+": "+text.Names(xrs)+".")

	p.paragraph("", "  ", title)
	for _, line := range append(lines, rep.otherMessages(group, printed)...) {
		p.paragraph("  ", "    ", line)
	}
}

// otherMessages gives the first message of each item that the items before it don't have.
func (rep *report) otherMessages(group []*item, printed said) []string {
	var lines []string
	seen, more := map[string]bool{"": true}, 0
	for n, it := range group {
		own := rep.observations(it)
		firstNew := slices.IndexFunc(own, func(l line) bool { return !seen[l.message] })
		switch {
		case n == 0, firstNew < 0:
			// The first item has spoken already.
		case len(lines)+1 < maxMessages:
			lines = append(lines, objectInWords(it)+": "+printed.words(it, own[firstNew])[0])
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
	if xr.isFailing() {
		return "FAILING"
	}
	return "NOT READY"
}

// printAdvice prints once what the XRs of a Composition have in common.
func (rep *report) printAdvice(p *page) {
	found := map[string]map[string][]string{}
	for _, xr := range rep.itemsThat(func(it *item) bool { return it.isUnready() || it.isFailing() }) {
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
