package why

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/explain"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A row is one of explain's, with the XR that it belongs to. Its JSON is a stable format.
type row struct {
	explain.Row

	Owner string `json:"owner"`
}

// An item is a node of the tree, and what we say of it.
type item struct {
	explain.Row

	node     *cluster.Node
	children []*item

	// detail adds what is true of this one object alone, such as its age. It is kept
	// out of Message so that a scan can group equal messages.
	detail string

	// notes are about an XR or a claim as a whole.
	notes []note
}

// A report is all that we say of some trees.
type report struct {
	roots []*item

	// scanSummary is empty if the user named the XR.
	scanSummary string

	installed pipeline.Installed
	schemas   readiness.Schemas
	now       time.Time

	pipelines    map[*structpb.Struct]*pipeline.Pipeline
	compositions map[string]*composition
}

// A composition gathers what to change in one Composition, over all of its XRs.
type composition struct {
	// newest is its current pipeline, and assessments are of its XRs' resources under that.
	newest      *pipeline.Pipeline
	assessments []*diagnosis.Diagnosis
}

func newReport(roots []*cluster.Node, installed pipeline.Installed, schemas readiness.Schemas, now time.Time) *report {
	rep := &report{
		installed: installed, schemas: schemas, now: now,
		pipelines: map[*structpb.Struct]*pipeline.Pipeline{}, compositions: map[string]*composition{},
	}
	for _, n := range roots {
		root := &item{Row: compositeRow(n), node: n}
		rep.judgeBelow(root)
		if root.State != diagnosis.Ready && !root.hasCause() {
			root.State = diagnosis.Unknown
		}
		rep.roots = append(rep.roots, root)
	}
	return rep
}

// judgeBelow fills in the children and notes of an XR or claim, and theirs.
func (rep *report) judgeBelow(parent *item) {
	n := parent.node
	if n.Object == nil || n.Role == cluster.Composed {
		return
	}
	switch {
	case n.Repeated:
		parent.notes = []note{{noteOther, "Its resources are shown where it appears first. Two XRs refer to it, or the references form a cycle."}}
		return
	case n.Role == cluster.Claim:
		for _, xr := range n.Children {
			parent.children = append(parent.children, &item{Row: compositeRow(xr), node: xr})
		}
	default:
		rep.judgeResources(parent)
	}
	for _, child := range parent.children {
		rep.judgeBelow(child)
	}

	slices.SortStableFunc(parent.children, func(a, b *item) int {
		return cmp.Or(compareStates(a.State, b.State), cmp.Compare(a.Name, b.Name))
	})
	parent.notes = slices.Concat(notesOn(parent), parent.notes)
}

// compareStates puts the causes first.
func compareStates(a, b diagnosis.State) int {
	order := []diagnosis.State{diagnosis.Stuck, diagnosis.Missing, diagnosis.Unknown, diagnosis.Waiting, diagnosis.Ready}
	return cmp.Compare(slices.Index(order, a), slices.Index(order, b))
}

func (rep *report) pipelineOf(revision *structpb.Struct) *pipeline.Pipeline {
	if rep.pipelines[revision] == nil {
		rep.pipelines[revision] = pipeline.Read(revision, rep.installed)
	}
	return rep.pipelines[revision]
}

func compositionName(xr *cluster.Node) string {
	return object.String(cluster.CrossplaneSpec(xr.Object), "compositionRef", "name")
}

// hasCause is true if one of the item's own children holds it back, or may.
func (it *item) hasCause() bool {
	return slices.ContainsFunc(it.children, func(child *item) bool { return child.State != diagnosis.Ready })
}

// isUnready is true for an XR or claim that exists and is not Ready.
func (it *item) isUnready() bool {
	return it.node.Role != cluster.Composed && it.node.Object != nil && !object.IsReady(it.node.Object)
}

func (it *item) isMissing() bool {
	return it.State == diagnosis.Missing
}

// walk visits every item after its parent, which is nil for a root.
func (rep *report) walk(visit func(it, parent *item)) {
	var descend func(it, parent *item)
	descend = func(it, parent *item) {
		visit(it, parent)
		for _, child := range it.children {
			descend(child, it)
		}
	}
	for _, root := range rep.roots {
		descend(root, nil)
	}
}

// has is true if any item passes a test.
func (rep *report) has(test func(*item) bool) bool {
	found := false
	rep.walk(func(it, _ *item) { found = found || test(it) })
	return found
}

func (rep *report) unreadyXRs() []*item {
	var xrs []*item
	rep.walk(func(it, _ *item) {
		if it.isUnready() && it.node.Role == cluster.XR && !it.node.Repeated {
			xrs = append(xrs, it)
		}
	})
	return xrs
}

func (rep *report) rows() []row {
	var rows []row
	rep.walk(func(it, parent *item) {
		r := row{Row: it.Row}
		if parent != nil {
			r.Owner = parent.Kind + "/" + parent.MetadataName
		}
		r.Message = it.fullMessage()
		for _, n := range it.notes {
			r.Message += "\n" + n.text
		}
		rows = append(rows, r)
	})
	return rows
}

func (it *item) fullMessage() string {
	if it.detail == "" {
		return it.Message
	}
	return it.Message + ". " + it.detail
}
