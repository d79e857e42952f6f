package why

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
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
	schemas   readiness.Schemas
	now       time.Time

	pipelines    map[*object.Object]*pipeline.Pipeline
	findings     map[*pipeline.Pipeline][]lint.Finding
	compositions map[string]*composition
}

func newReport(ctx context.Context, client *cluster.Client, roots []*cluster.Node) *report {
	rep := &report{
		installed: client.Functions(ctx), schemas: func(t object.Type) *object.Object { return client.Schema(ctx, t) },
		pipelines: map[*object.Object]*pipeline.Pipeline{}, findings: map[*pipeline.Pipeline][]lint.Finding{},
		compositions: map[string]*composition{},
	}
	for _, n := range roots {
		rep.roots = append(rep.roots, rep.build(n, nil))
	}

	rep.readWarnings(ctx, client)
	byComposition := map[string][]*item{}
	for _, it := range rep.items() {
		if it.pipeline != nil {
			byComposition[it.compositionName()] = append(byComposition[it.compositionName()], it)
		}
	}
	for name, xrs := range byComposition {
		rep.compositions[name] = rep.assess(xrs)
	}
	rep.readPods(ctx, client)
	for _, it := range rep.items() {
		slices.SortStableFunc(it.children, func(a, b *item) int { return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Name, b.Name)) })
		if it.parent == nil && it.isUnready() && !it.aResourceIsTheCause() {
			it.State = diagnosis.Unknown
		}
	}

	rep.chooseEvents(ctx, client)
	rep.now = client.Now()
	return rep
}

// build makes the items of a tree.
func (rep *report) build(n *cluster.Node, parent *item) *item {
	it := &item{node: n, parent: parent, trouble: readTrouble(n.Object)}
	switch {
	case n.Object == nil:
		it.Row = absentRow(n)
	case parent == nil || parent.node.Role == cluster.Claim:
		it.Row = compositeRow(n)
	default:
		it.Row = unassessedRow(n)
	}
	for _, child := range n.Children {
		// What is gone from an XR that is being deleted is not missing.
		if child.Problem != cluster.NotFound || !object.IsBeingDeleted(n.Object) {
			it.children = append(it.children, rep.build(child, it))
		}
	}
	if n.Role == cluster.XR && n.Object != nil && !n.Repeated {
		it.pipeline = rep.pipelineOf(n.Revisions.Running)
		it.advice = lintAdvice(it, rep.findings[it.pipeline])
	}
	return it
}

// pipelineOf reads and lints each revision once, however many XRs run it.
func (rep *report) pipelineOf(revision *object.Object) *pipeline.Pipeline {
	if rep.pipelines[revision] == nil {
		p := pipeline.Read(revision, rep.installed)
		rep.pipelines[revision], rep.findings[p] = p, lint.Check(p)
	}
	return rep.pipelines[revision]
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

func nodesOf(items []*item) []*cluster.Node {
	var nodes []*cluster.Node
	for _, it := range items {
		nodes = append(nodes, it.node)
	}
	return nodes
}

// has is true if any item passes a test.
func (rep *report) has(test func(*item) bool) bool {
	return slices.ContainsFunc(rep.roots, func(root *item) bool { return root.holds(test) })
}

func (rep *report) readPods(ctx context.Context, client *cluster.Client) {
	workloads := rep.itemsThat((*item).wantsPods)
	byNode := map[*cluster.Node]*item{}
	for _, it := range workloads {
		byNode[it.node] = it
	}
	rep.podsErr = client.VisitUnreadyPods(ctx, nodesOf(workloads), func(workload *cluster.Node, pod *object.Object) {
		byNode[workload].pods.add(workload.Object, pod, client.Now())
	})
	for _, it := range rep.itemsThat(func(it *item) bool { return isPod(it.node.Object) }) {
		it.pods.add(it.node.Object, it.node.Object, client.Now())
	}
}
