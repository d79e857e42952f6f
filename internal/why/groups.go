package why

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxNotesOfATopic is how many different messages a scan shows, of each sort for each Composition.
const maxNotesOfATopic = 3

// printGroups prints a scan by Composition, so that many XRs with one cause read as one finding.
func (rep *report) printGroups(p *page) {
	byComposition := map[string][]*item{}
	for _, xr := range rep.unreadyXRs() {
		name := compositionName(xr.node)
		byComposition[name] = append(byComposition[name], xr)
	}
	for _, name := range slices.Sorted(maps.Keys(byComposition)) {
		xrs, heading := byComposition[name], "Composition "+text.Quote(name)
		if name == "" {
			heading = "No Composition"
		}
		p.gap()
		p.paragraph("", "  ", heading+": "+text.Count(len(xrs), "XR")+" NOT READY")
		printCauses(p, xrs)
		printNotes(p, xrs)
	}
}

// A cause is what some resources have in common.
type cause struct {
	state         diagnosis.State
	kind, message string
}

// affected is where a cause was found.
type affected struct {
	resources, xrs []string

	// example is the first resource, and exampleXR its XR.
	example, exampleXR *item
}

func printCauses(p *page, xrs []*item) {
	causes := map[cause]*affected{}
	for _, xr := range xrs {
		for _, it := range xr.children {
			if it.State == diagnosis.Ready {
				continue
			}
			c := cause{it.State, it.Kind, it.Message}
			if causes[c] == nil {
				causes[c] = &affected{example: it, exampleXR: xr}
			}
			causes[c].resources = append(causes[c].resources, it.Name)
			causes[c].xrs = append(causes[c].xrs, xr.Kind+" "+qualifiedName(xr))
		}
	}

	sorted := slices.SortedFunc(maps.Keys(causes), func(a, b cause) int {
		return cmp.Or(compareStates(a.state, b.state), cmp.Compare(a.kind, b.kind), cmp.Compare(a.message, b.message))
	})
	for _, c := range sorted {
		found := causes[c]
		xrNames := unique(found.xrs)
		p.paragraph("  ", "    ", stateLabel(c.state)+" "+kindInWords(found.example)+" "+text.Names(unique(found.resources)))
		p.paragraph("    ", "    ", c.message)
		p.paragraph("    ", "      ", "In "+text.Count(len(xrNames), "XR")+": "+text.Names(xrNames))
		if detail := found.example.detail; detail != "" {
			p.paragraph("    ", "      ", "In "+objectInWords(found.exampleXR)+": "+detail)
		}
	}
}

// printNotes prints the most common notes of each topic.
func printNotes(p *page, xrs []*item) {
	found := map[note][]string{}
	for _, xr := range xrs {
		for _, n := range xr.notes {
			found[n] = append(found[n], xr.Kind+" "+qualifiedName(xr))
		}
	}
	sorted := slices.SortedFunc(maps.Keys(found), func(a, b note) int {
		return cmp.Or(cmp.Compare(a.topic, b.topic), cmp.Compare(len(found[b]), len(found[a])), cmp.Compare(a.text, b.text))
	})

	shown, hidden := map[topic]int{}, 0
	for _, n := range sorted {
		if shown[n.topic]++; shown[n.topic] > maxNotesOfATopic && n.topic != noteOther {
			hidden++
			continue
		}
		line := n.text
		if len(found[n]) < len(xrs) {
			line += fmt.Sprintf(" (%s, such as %s)", text.Count(len(found[n]), "XR"), text.Quote(found[n][0]))
		}
		p.paragraph("  ", "    ", line)
	}
	if hidden > 0 {
		p.paragraph("  ", "    ", "And "+text.Count(hidden, "other message")+". Name an XR, or pass -o json, to see them.")
	}
}

func unique(names []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(names)))
}
