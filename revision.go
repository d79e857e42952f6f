package main

import (
	"github.com/crossplane/function-sdk-go/request"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// environmentKey is in the context of every pipeline in which function-patch-and-transform has run.
const environmentKey = "apiextensions.crossplane.io/environment"

// A revisionLookup is the state of our request for the XR's CompositionRevision.
type revisionLookup struct {
	// revision is nil if it is not needed, has not come yet, or does not exist.
	revision *object.Object

	// pending is true until Crossplane has answered all that we ask.
	pending bool

	// notFound is true if the XR names a revision and Crossplane has none of that name, so that its checks are unknown.
	notFound bool

	// askedLess is true if we have stopped asking for something, so that Crossplane may call once more.
	askedLess bool
}

// lookUpRevision asks Crossplane for the XR's CompositionRevision, and returns what has come of that.
// Crossplane calls until the requirements repeat, so it asks even for a revision that has come.
func lookUpRevision(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, xr *object.Object) revisionLookup {
	name, composition := object.RevisionName(xr), object.CompositionName(xr)

	// Crossplane 2.4 starts with the answers to the last reconcile. With names in the keys, an old one is never taken for this one.
	nameKey, labelKey := "revision "+name, "revisions of "+composition
	if name != "" {
		requireRevisions(req, rsp, nameKey, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}})
		answer, answered := answersIn(req)[nameKey]
		if !answered {
			return revisionLookup{pending: true}
		}
		if revision := newest(answer); revision != nil {
			// We stop asking by label, or Crossplane 2.4 would send all the revisions with every later request.
			_, askedByLabel := answersIn(req)[labelKey]
			return revisionLookup{revision: revision, askedLess: askedByLabel}
		}
	}
	if composition == "" {
		return revisionLookup{notFound: name != ""}
	}

	labels := &fnv1.MatchLabels{Labels: map[string]string{object.CompositionLabel: composition}}
	requireRevisions(req, rsp, labelKey, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: labels}})
	answer, answered := answersIn(req)[labelKey]
	if !answered {
		return revisionLookup{pending: true}
	}
	// Only render makes a revision without a uid, from the Composition that it runs. Any other may have other checks than the XR's.
	revision := newest(answer)
	isRenders := revision != nil && object.UID(revision) == ""
	if name != "" && !isRenders {
		return revisionLookup{notFound: true}
	}
	return revisionLookup{revision: revision}
}

// requireRevisions adds a selector to the field of the requirements that this Crossplane reads.
func requireRevisions(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, key string, selector *fnv1.ResourceSelector) {
	selector.ApiVersion, selector.Kind = "apiextensions.crossplane.io/v1", "CompositionRevision"
	if rsp.Requirements == nil {
		rsp.Requirements = &fnv1.Requirements{}
	}
	selectors := &rsp.Requirements.ExtraResources //nolint:staticcheck // Crossplane before 2.2 reads only this field.
	if request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES) {
		selectors = &rsp.Requirements.Resources
	}
	if *selectors == nil {
		*selectors = map[string]*fnv1.ResourceSelector{}
	}
	(*selectors)[key] = selector
}

func answersIn(req *fnv1.RunFunctionRequest) map[string]*fnv1.Resources {
	if request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES) {
		return req.GetRequiredResources()
	}
	return req.GetExtraResources() //nolint:staticcheck // Crossplane has only this before 2.2.
}

func newest(revisions *fnv1.Resources) (found *object.Object) {
	for _, item := range revisions.GetItems() {
		revision := object.From(item.GetResource())
		if found == nil || object.RevisionNumber(revision) > object.RevisionNumber(found) {
			found = revision
		}
	}
	return found
}

// mayHaveAFailedCheck is true if patch-and-transform has run, and a resource exists that no step has decided.
func mayHaveAFailedCheck(req *fnv1.RunFunctionRequest) bool {
	if !object.Has(object.From(req.GetContext()), environmentKey) {
		return false
	}
	for name, desired := range req.GetDesired().GetResources() {
		if desired.GetReady() == fnv1.Ready_READY_UNSPECIFIED && req.GetObserved().GetResources()[name].GetResource() != nil {
			return true
		}
	}
	return false
}
