package why

import (
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// lines returns what stands under an item's title: what the cluster says, and then what we make of it.
func (rep *report) lines(it *item, printed said) []string {
	if it.node.Repeated {
		return append(it.judgement(),
			"Its resources are shown where it appears first. Two XRs refer to it, or the references form a cycle.")
	}
	return slices.Concat(printed.words(it, rep.observations(it)...), it.judgement(), rep.conclusion(it))
}

// judgement is our diagnosis of a resource, unless its own lines say it all.
func (it *item) judgement() []string {
	d := it.diagnosis
	switch {
	case d == nil && it.Reason == diagnosis.ReasonComposite:
		return nil
	case d == nil:
		return []string{sentence(it.Message)}
	case it.isHealthy() && !d.OverridesCheck():
		return nil
	case d.Cause == diagnosis.BeingDeleted, d.Cause == diagnosis.AwaitsReady && len(it.conditions) > 0:
		// Its own lines say so.
		return nil
	}
	return []string{sentence(it.Message)}
}

func sentence(s string) string {
	return text.Capitalize(s) + "."
}

// conclusion speaks of an unready XR or claim that none of its resources holds back, if we have more to say than the cluster.
func (rep *report) conclusion(it *item) []string {
	if !it.isUnready() {
		return nil
	}
	live := it.node.Object
	ready := object.FindCondition(live, "Ready")
	showsACause := it.aResourceIsTheCause() || it.hasFailure || it.isPaused() || object.IsBeingDeleted(live) ||
		len(it.advice) > 0 || slices.ContainsFunc(it.normalEvents.shown, isFromAStep) || it.latestWarning() != nil
	switch {
	case it.node.Role == cluster.Claim && len(it.children) == 0:
		return []string{"It has no XR yet."}
	case it.node.Role == cluster.XR && ready.Reason == "Creating" && ready.Message == "" && object.PipelineRan(live):
		return []string{"Its Ready condition names no resource, so a step has called the XR itself unready."}
	case showsACause, rep.eventsErr != nil, len(it.conditions)+len(it.remarks) > 1:
		return nil
	}
	return []string{"We found no cause. Crossplane may not have caught up, or it or a function may be down."}
}

func revisionInWords(xr *item) string {
	revisions := xr.node.Revisions
	composition := "Composition " + text.Quote(xr.compositionName())
	switch {
	case xr.compositionName() == "":
		return "It has no Composition."
	case revisions.Error != "":
		return "Its revision of " + composition + " cannot be read: " + text.QuoteMessage(revisions.Error)
	case revisions.Running == nil:
		return "It runs no revision of " + composition + "."
	case xr.isBehind():
		return fmt.Sprintf("It runs revision %d of %s, but the newest is %d, %s.", object.RevisionNumber(revisions.Running), composition,
			object.RevisionNumber(revisions.Newest), text.Quote(object.Name(revisions.Newest)))
	}
	return fmt.Sprintf("It runs revision %d of %s.", object.RevisionNumber(revisions.Running), composition)
}

// aboutItsComposition says which revision an XR runs, and what to know of that. A healthy nested XR has nothing to say.
func (it *item) aboutItsComposition() []string {
	isNested := it.parent != nil && it.parent.node.Role == cluster.XR
	hasNothingToSay := isNested && it.isHealthy() && len(it.advice) == 0
	if it.pipeline == nil || hasNothingToSay {
		return nil
	}
	return append([]string{revisionInWords(it)}, it.advice...)
}
