package why

import (
	"cmp"
	"context"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// investigate makes the report on some trees. Each stage decides what the next has to read from the cluster.
func investigate(ctx context.Context, client *cluster.Client, roots []*cluster.Node) *report {
	rep := &report{
		installed:    client.Functions(),
		pipelines:    map[*object.Object]*pipeline.Pipeline{},
		findings:     map[*pipeline.Pipeline][]lint.Finding{},
		compositions: map[string]*composition{},
	}
	for _, n := range roots {
		rep.roots = append(rep.roots, rep.build(n, nil))
	}

	rep.readWarnings(ctx, client)
	rep.assess(func(t object.Type) *object.Object { return client.Schema(ctx, t) })
	rep.readPods(ctx, client)
	rep.dropGoodNewsBesideTrouble()
	rep.doubtUnexplainedRoots()
	rep.chooseWarnings()
	rep.sortCausesFirst()
	rep.readNormalEvents(ctx, client)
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
		isCleanedUp := child.Problem == cluster.NotFound && object.IsBeingDeleted(n.Object)
		if !isCleanedUp {
			it.children = append(it.children, rep.build(child, it))
		}
	}
	if n.Role == cluster.XR && n.Object != nil && !n.Repeated {
		it.pipeline = rep.pipelineOf(n.Revisions.Running)
		it.findUnsyncedChildren()
	}
	return it
}

// readEvents returns the events of some items, without those that are over.
func (rep *report) readEvents(ctx context.Context, client *cluster.Client, eventType string, items []*item) map[*item][]cluster.Event {
	byNode, err := client.Events(ctx, eventType, nodesOf(items))
	rep.eventsErr = cmp.Or(rep.eventsErr, err)
	byItem := map[*item][]cluster.Event{}
	for _, it := range items {
		byItem[it] = slices.DeleteFunc(byNode[it.node], func(e cluster.Event) bool { return it.hasMovedOnFrom(eventType, e) })
	}
	return byItem
}

// readWarnings comes before the assessment, which offers less for a resource that has one.
func (rep *report) readWarnings(ctx context.Context, client *cluster.Client) {
	for it, events := range rep.readEvents(ctx, client, cluster.Warning, rep.itemsThat((*item).mayWantWarnings)) {
		it.allWarnings = events
	}
}

func (rep *report) readNormalEvents(ctx context.Context, client *cluster.Client) {
	for it, events := range rep.readEvents(ctx, client, cluster.Normal, rep.itemsThat((*item).wantsNormalEvents)) {
		it.chooseNormalEvents(events)
	}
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

func nodesOf(items []*item) []*cluster.Node {
	var nodes []*cluster.Node
	for _, it := range items {
		nodes = append(nodes, it.node)
	}
	return nodes
}
