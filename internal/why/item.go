package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
)

// An item is a node of the tree, and what we say of it.
type item struct {
	diagnosis.Row

	node     *cluster.Node
	parent   *item
	children []*item

	// diagnosis is set for a resource that exists, if its XR's pipeline can be read.
	diagnosis *diagnosis.Diagnosis

	// conditions are those that are not in their good state, the failing ones first.
	conditions []object.Condition
	failing    bool

	// allWarnings are those that the cluster has.
	allWarnings []cluster.Event

	// warnings and otherEvents are the events to show, newest first.
	warnings, otherEvents []cluster.Event

	// pipeline is the one that an XR runs, and advice is about changing that.
	pipeline *pipeline.Pipeline
	advice   []string
}

func newItem(n *cluster.Node, parent *item) *item {
	it := &item{node: n, parent: parent}
	all, _ := object.Conditions(n.Object)
	var others []object.Condition
	for _, c := range all {
		switch c.Meaning() {
		case object.Failure:
			it.conditions, it.failing = append(it.conditions, c), true
		case object.Bad:
			others = append(others, c)
		}
	}
	it.conditions = append(it.conditions, others...)
	return it
}

// isComposite is true for an XR or claim that exists.
func (it *item) isComposite() bool {
	return it.node.Role != cluster.Composed && it.node.Object != nil
}

// isUnready is true for an XR or claim that exists and is not Ready.
func (it *item) isUnready() bool {
	return it.isComposite() && !object.IsReady(it.node.Object)
}

func (it *item) isMissing() bool {
	return it.State == diagnosis.Missing
}

func (it *item) isFailing() bool {
	return it.failing
}

func (it *item) isPaused() bool {
	return object.String(it.node.Object, "metadata", "annotations", "crossplane.io/paused") == "true"
}

// isHealthy is true if there is nothing to show of the item itself.
func (it *item) isHealthy() bool {
	saysUnready := slices.ContainsFunc(it.conditions, func(c object.Condition) bool { return c.Type == "Ready" })
	return it.State == diagnosis.Ready && !it.failing && !saysUnready && !it.isUnready() && !object.IsBeingDeleted(it.node.Object)
}

// aResourceIsTheCause is true if one of the item's own children holds it back, or may.
func (it *item) aResourceIsTheCause() bool {
	return slices.ContainsFunc(it.children, func(child *item) bool { return child.State != diagnosis.Ready })
}

// holds is true if the item, or one below it, passes a test.
func (it *item) holds(test func(*item) bool) bool {
	return test(it) || slices.ContainsFunc(it.children, func(child *item) bool { return child.holds(test) })
}

func (it *item) qualifiedName() string {
	if it.Namespace == "" {
		return it.MetadataName
	}
	return it.Namespace + "/" + it.MetadataName
}

func (it *item) compositionName() string {
	return object.CompositionName(it.node.Object)
}

// rank puts failures first, then the other causes, and the healthy last.
func (it *item) rank() int {
	if it.holds((*item).isFailing) {
		return -1
	}
	return slices.Index([]diagnosis.State{diagnosis.Stuck, diagnosis.Missing, diagnosis.Unknown, diagnosis.Waiting, diagnosis.Ready}, it.State)
}

// isBehind is true for an XR that runs an older revision than the newest.
func (it *item) isBehind() bool {
	return it.node.Revisions.Newest != nil && it.node.Revisions.Newest != it.node.Revisions.Running
}
