package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An item is a node of the tree, and what we say of it.
type item struct {
	diagnosis.Row

	node     *cluster.Node
	parent   *item
	children []*item

	// diagnosis is set for a resource that exists, if its XR's pipeline can be read.
	diagnosis *diagnosis.Diagnosis

	trouble

	// pods are why a workload's Pods don't run, or why a Pod itself doesn't.
	pods podGroups

	// allWarnings are those that the cluster has.
	allWarnings []cluster.Event

	// warnings and normalEvents are its own events to show, and xrWarnings those of its XR that are about it.
	warnings, normalEvents, xrWarnings chosenEvents

	// delays are the events of its XR in which function-sequencer waits for it.
	delays chosenEvents

	// isUnsynced is true if its XR's Synced condition lists it. listedName is its name in the Composition, if that is certain.
	isUnsynced bool
	listedName string

	// unsynced is what an XR's Synced condition lists.
	unsynced diagnosis.UnsyncedList

	// pipeline is the one that an XR runs, and advice is about changing that.
	pipeline *pipeline.Pipeline
	advice   []string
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

func (it *item) lacksAResource() bool {
	return slices.ContainsFunc(it.children, (*item).isMissing)
}

func (it *item) isFailing() bool {
	return it.hasFailure || it.isUnsynced
}

func (it *item) isPaused() bool {
	return isPaused(it.node.Object)
}

// hasTrouble is true if the cluster says anything against the item itself.
func (it *item) hasTrouble() bool {
	if it.diagnosis != nil && it.diagnosis.IsReadyOverAFailingCheck() {
		return true
	}
	live := it.node.Object
	return len(it.conditions) > 0 || it.errorPath != "" || it.isUnsynced || it.seenGeneration > 0 || it.pods.showTrouble() ||
		hasStoppedSucceeding(live) || object.IsBeingDeleted(live)
}

// isHealthy is true if there is nothing to show of the item itself.
func (it *item) isHealthy() bool {
	return it.isReady() && !it.hasTrouble()
}

// isReady is true if the item counts as ready, and is not an XR that says otherwise.
func (it *item) isReady() bool {
	return it.State == diagnosis.Ready && !it.isUnready()
}

// needsMoreEvidence is true if the item isn't ready, and neither a condition nor a Pod says why.
func (it *item) needsMoreEvidence() bool {
	if it.hasMessage() || len(it.pods) > 0 {
		return false
	}
	saysUnready := slices.ContainsFunc(it.conditions, func(c condition) bool { return c.Type == "Ready" })
	return it.State != diagnosis.Ready || saysUnready || it.hasFailure
}

// showsAllItSays is true unless we recognise why the item isn't ready. A message of Ready=False is not enough: it is often vague.
func (it *item) showsAllItSays() bool {
	if it.needsMoreEvidence() || it.errorPath != "" {
		return true
	}
	hasACause := it.hasFailure && it.conditions[0].Message != "" || len(it.pods) > 0
	return !it.isComposite() && !it.isReady() && !hasACause
}

// aResourceIsTheCause is true if one of the item's own children holds it back, or may.
func (it *item) aResourceIsTheCause() bool {
	return slices.ContainsFunc(it.children, func(child *item) bool { return child.State != diagnosis.Ready })
}

// anyInTree is true if the item, or one below it, passes a test.
func (it *item) anyInTree(test func(*item) bool) bool {
	return test(it) || slices.ContainsFunc(it.children, func(child *item) bool { return child.anyInTree(test) })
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

// rank puts failures first, then the other causes, then what follows from those or is paused, and the healthy last.
func (it *item) rank() int {
	states := []diagnosis.State{diagnosis.Stuck, diagnosis.Missing, diagnosis.Unknown, diagnosis.Waiting, diagnosis.Ready}
	switch {
	case it.isPaused() && !it.isHealthy() && !it.isFailing():
		return len(states)
	case it.anyInTree(func(it *item) bool { return it.isFailing() && !it.onlyFollows() }):
		return -1
	case it.onlyFollows():
		return len(states)
	case it.State == diagnosis.Ready && !it.anyInTree((*item).hasTrouble):
		return len(states) + 1
	}
	return slices.Index(states, it.State)
}

// isBehind is true for an XR that runs an older revision than the newest.
func (it *item) isBehind() bool {
	return it.node.Revisions.Newest != nil && it.node.Revisions.Newest != it.node.Revisions.Running
}
