package why

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func (rep *report) printBody(p *page) {
	if rep.scanSummary != "" {
		rep.printScan(p)
		return
	}
	root := rep.roots[0]
	p.paragraph("", "", objectInWords(root)+" is "+rep.headline(root)+".")
	rep.printBelow(p, root, "")
}

// headline gives the worst news of a tree.
func (rep *report) headline(root *item) string {
	switch {
	case root.isUnready():
		return "NOT READY"
	case rep.anyItem((*item).isMissing):
		return "Ready, but a resource is MISSING"
	case rep.anyItem((*item).isUnready):
		return "Ready, but an XR below it is NOT READY"
	case root.isFailing():
		return "Ready, but FAILING"
	case rep.anyItem((*item).isFailing):
		return "Ready, but a resource is FAILING"
	case root.hasTrouble():
		return "Ready, but in TROUBLE"
	case rep.anyItem((*item).hasTrouble):
		return "Ready, but a resource is in TROUBLE"
	case root.isPaused():
		return "Ready, but PAUSED"
	case rep.anyItem(func(it *item) bool { return it.node.Object == nil }):
		return "Ready, but a resource can't be read"
	}
	return "Ready"
}

// printBelow prints an item's lines and children. Each line starts with indent.
func (rep *report) printBelow(p *page, parent *item, indent string) {
	bar := "  "
	if len(parent.children) > 0 {
		bar = "│ "
	}
	for _, line := range append(rep.lines(parent, p.printed), parent.aboutItsComposition()...) {
		p.paragraph(indent+bar, indent+bar+"  ", line)
	}
	for i, it := range parent.children {
		branch, below := "├─ ", indent+"│  "
		if i == len(parent.children)-1 {
			branch, below = "└─ ", indent+"   "
		}
		// A title is never wrapped, so that a healthy resource takes one line.
		p.WriteString(indent + branch + stateLabel(it) + " " + title(it) + "\n")
		rep.printBelow(p, it, below)
	}
}

// stateLabel is in capitals for all but a healthy item, so that the causes stand out.
func stateLabel(it *item) string {
	switch {
	case it.isFailing() && (it.State == diagnosis.Stuck || it.isMissing()):
		return "FAILING and " + strings.ToUpper(string(it.State))
	case it.isFailing():
		return "FAILING"
	case it.State == diagnosis.Ready && it.hasTrouble():
		return "TROUBLE"
	case it.State == diagnosis.Ready:
		return "ready"
	}
	return strings.ToUpper(string(it.State))
}

func title(it *item) string {
	if it.Name == it.MetadataName {
		return objectInWords(it)
	}
	return text.Quote(it.Name) + ": " + objectInWords(it)
}

func objectInWords(it *item) string {
	return text.Word(it.Kind) + " " + text.Quote(it.qualifiedName())
}

// printEnding prints what we could not read, the summary of a scan, and then what to paste.
func (rep *report) printEnding(p *page) {
	if rep.eventsErr != nil {
		p.gap()
		p.paragraph("", "", "Events may show more, but cannot be read: "+text.QuoteMessage(rep.eventsErr.Error()))
	}
	if rep.podsErr != nil {
		p.gap()
		p.paragraph("", "", "Pods may show more, but cannot be read: "+text.QuoteMessage(rep.podsErr.Error()))
	}
	if rep.scanSummary != "" {
		p.gap()
		p.paragraph("", "", rep.scanSummary)
	}
	for _, name := range slices.Sorted(maps.Keys(rep.compositions)) {
		switch c := rep.compositions[name]; {
		case len(c.obstacles) > 0:
			printObstacles(p, name, c.obstacles)
		case c.patch != nil:
			rep.printEdits(p, name, c.patch)
		}
	}
}

func printObstacles(p *page, composition string, obstacles []diagnosis.Obstacle) {
	p.gap()
	p.paragraph("", "", "Composition "+text.Quote(composition)+" needs a change that is not safe yet. Do this first, and run why again:")
	for _, o := range obstacles {
		p.paragraph("* ", "  ", o.String())
	}
}

// printEdits never wraps YAML.
func (rep *report) printEdits(p *page, composition string, patch *diagnosis.Patch) {
	function, isInstalled := patch.FunctionName(rep.installed)
	edits, first := patch.Edits(function), ""
	switch {
	case !isInstalled && rep.installed == nil:
		first = "First check that the cluster has " + function + ". "
	case !isInstalled:
		first = "First install " + function + ", which the cluster lacks. "
	}
	if len(edits) > 1 {
		first += fmt.Sprintf("There are %d changes. Make them all, as a later step may read the marks of an earlier one. ", len(edits))
	}
	for _, edit := range edits {
		p.gap()
		p.paragraph("", "", first+"In Composition "+text.Quote(composition)+", "+edit.Place+":")
		p.WriteString("\n" + edit.YAML)
		first = ""
	}
}
