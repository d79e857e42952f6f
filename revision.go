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

	// askedLess is true if we have stopped asking for something, so that Crossplane may call once more.
	askedLess bool
}

// requireRevision asks Crossplane for the XR's CompositionRevision, and returns what has come of that.
// Crossplane calls until the requirements repeat, so it asks even for a revision that has come.
func requireRevision(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse, xr *object.Object) revisionLookup {
	var l revisionLookup
	asks, answers := map[string]*fnv1.ResourceSelector{}, req.GetExtraResources() //nolint:staticcheck // Crossplane has only this before 2.2.
	requirements := &fnv1.Requirements{ExtraResources: asks}                      //nolint:staticcheck // Crossplane before 2.2 reads only this field.
	if request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES) {
		requirements, answers = &fnv1.Requirements{Resources: asks}, req.GetRequiredResources()
	}
	ask := func(key string, selector *fnv1.ResourceSelector) {
		selector.ApiVersion, selector.Kind = "apiextensions.crossplane.io/v1", "CompositionRevision"
		asks[key], rsp.Requirements = selector, requirements
		answer, answered := answers[key]
		l.revision, l.pending = newest(answer), !answered
	}

	// Crossplane 2.4 starts with the answers to the last reconcile. With the name in the key, an old one is never taken for this one.
	if name := object.RevisionName(xr); name != "" {
		ask("revision "+name, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchName{MatchName: name}})
	}

	// Render names no revision, and Crossplane's cache can lack a new one for a moment. We stop asking for all
	// revisions once ours is found, as Crossplane 2.4 would otherwise send them with every later request.
	composition := object.CompositionName(xr)
	key := "revisions of " + composition
	if l.pending || l.revision != nil || composition == "" {
		_, l.askedLess = answers[key]
		return l
	}
	labels := &fnv1.MatchLabels{Labels: map[string]string{object.CompositionLabel: composition}}
	ask(key, &fnv1.ResourceSelector{Match: &fnv1.ResourceSelector_MatchLabels{MatchLabels: labels}})
	return l
}

func newest(revisions *fnv1.Resources) (found *object.Object) {
	for _, item := range revisions.GetItems() {
		if revision := object.From(item.GetResource()); found == nil || object.RevisionNumber(revision) > object.RevisionNumber(found) {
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
