package why

import (
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const (
	defaultWidth = 80

	// minTextWidth keeps text readable deep in a tree, or in a very narrow window.
	minTextWidth = 30
)

// A page gathers lines that fit the terminal.
type page struct {
	strings.Builder

	out   io.Writer
	width int
}

func newPage(out io.Writer) *page {
	width, ok := terminalWidth(out)
	if !ok || width == 0 {
		width = defaultWidth
	}
	return &page{out: out, width: width}
}

// paragraph wraps s, with one prefix before its first line and another before the rest.
func (p *page) paragraph(first, rest, s string) {
	prefix := first
	for _, line := range text.Wrap(s, max(p.width-utf8.RuneCountInString(rest), minTextWidth)) {
		p.WriteString(prefix + line + "\n")
		prefix = rest
	}
}

// gap starts a new section.
func (p *page) gap() {
	if p.Len() > 0 {
		p.WriteString("\n")
	}
}

func (p *page) flush() error {
	_, err := io.WriteString(p.out, p.String())
	return err
}

func (rep *report) printBody(p *page) {
	if rep.scanSummary != "" {
		rep.printGroups(p)
		return
	}
	root := rep.roots[0]
	verdict := " is Ready."
	switch {
	case root.isUnready():
		verdict = " is NOT READY."
	case rep.has((*item).isMissing):
		verdict = " is Ready, but a resource is MISSING."
	case rep.has((*item).isUnready):
		verdict = " is Ready, but an XR below it is NOT READY."
	}
	p.paragraph("", "", objectInWords(root)+verdict)
	printBelow(p, root, "")
}

// printBelow prints an item's notes and children. Each line starts with indent.
func printBelow(p *page, parent *item, indent string) {
	bar := "  "
	if len(parent.children) > 0 {
		bar = "│ "
	}
	for _, n := range parent.notes {
		p.paragraph(indent+bar, indent+bar+"  ", n.text)
	}
	for i, it := range parent.children {
		branch, below := "├─ ", indent+"│  "
		if i == len(parent.children)-1 {
			branch, below = "└─ ", indent+"   "
		}
		p.paragraph(indent+branch, below+"  ", stateLabel(it.State)+" "+title(it))
		if parent.node.Role != cluster.Claim || it.node.Object == nil {
			p.paragraph(below+"  ", below+"  ", it.fullMessage())
		}
		printBelow(p, it, below+"  ")
	}
}

// stateLabel is in capitals for all but Ready, so that the causes stand out.
func stateLabel(state diagnosis.State) string {
	if state == diagnosis.Ready {
		return "ready"
	}
	return strings.ToUpper(string(state))
}

func title(it *item) string {
	if it.Name == it.MetadataName {
		return objectInWords(it)
	}
	return text.Quote(it.Name) + ": " + objectInWords(it)
}

func objectInWords(it *item) string {
	return kindInWords(it) + " " + text.Quote(qualifiedName(it))
}

func qualifiedName(it *item) string {
	if it.Namespace == "" {
		return it.MetadataName
	}
	return it.Namespace + "/" + it.MetadataName
}

// kindInWords quotes only a kind that no cluster could have, as a reference can hold any text.
func kindInWords(it *item) string {
	if it.node.Ref.IsValid() {
		return text.Clip(it.Kind, text.MaxQuoted)
	}
	return text.Quote(it.Kind)
}

// printEnding prints the summary of a scan, and then what to paste. It never wraps YAML.
func (rep *report) printEnding(p *page) {
	if rep.scanSummary != "" {
		p.gap()
		p.paragraph("", "", rep.scanSummary)
	}
	for _, name := range slices.Sorted(maps.Keys(rep.compositions)) {
		c := rep.compositions[name]
		diagnosis.MakeFixesSafe(c.assessments)
		patch := c.newest.PatchFor(c.assessments)
		if patch.IsEmpty() {
			continue
		}
		steps, toInstall := patch.Steps(rep.installed)
		sentence := "In Composition " + text.Quote(name) + ", " + patch.Place() + ":"
		if len(toInstall) > 0 && rep.installed == nil {
			sentence = "First check that the cluster has " + text.Join(toInstall, "and") + ". " + sentence
		} else if len(toInstall) > 0 {
			sentence = "First install " + text.Join(toInstall, "and") + ", which the cluster lacks. " + sentence
		}
		p.gap()
		p.paragraph("", "", sentence)
		p.WriteString("\n" + steps)
	}
}
