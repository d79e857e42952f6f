package readiness

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// peers is what the resources of one kind show about that kind.
type peers struct {
	hasStatus, hasReady, failsDespiteSuccess bool
}

// makeFixesSafeForPeers amends the fixes, since a rule for one resource applies to
// all of its kind.
func makeFixesSafeForPeers(all []Assessment) {
	if !slices.ContainsFunc(all, func(a Assessment) bool { return a.Fix != nil }) {
		return
	}
	byKind := map[schema.GroupKind]peers{}
	for _, a := range all {
		f := a.facts
		if a.Resource.Decided {
			// It was not assessed, but still shows what its kind reports.
			f = readFacts(a.Resource)
		}
		p := byKind[f.groupKind]
		p.hasStatus = p.hasStatus || len(f.statusFields()) > 0
		p.hasReady = p.hasReady || f.conditions.hasReady()
		p.failsDespiteSuccess = p.failsDespiteSuccess || f.failsDespiteSuccessConditions()
		byKind[f.groupKind] = p
	}

	for i := range all {
		a := &all[i]
		if a.Fix == nil {
			continue
		}
		p := byKind[a.facts.groupKind]
		assumesNoStatus := a.Cause == NoStatusYet || a.Cause == NoSchemaCame
		switch {
		case assumesNoStatus && p.hasReady && a.others.Action != NoAction:
			a.Cause, a.Fix = AwaitsReadyCondition, nil
		case assumesNoStatus && p.hasStatus:
			a.Cause, a.Fix = PeerHasStatus, nil
		case p.failsDespiteSuccess:
			a.Cause, a.Fix = HealthNotJudged, nil
		}
	}

	merged := mergeFixesByKind(all)
	for i := range all {
		if all[i].Fix != nil {
			all[i].Fix = merged[all[i].facts.groupKind]
		}
	}
}

// mergeFixesByKind returns one rule for each kind, which waits for the conditions of
// all its fixes. As separate rules, the weakest would decide.
func mergeFixesByKind(all []Assessment) map[schema.GroupKind]*v1beta1.Rule {
	merged := map[schema.GroupKind]*v1beta1.Rule{}
	for _, a := range all {
		if a.Fix == nil {
			continue
		}
		rule, ok := merged[a.facts.groupKind]
		if !ok {
			merged[a.facts.groupKind] = a.Fix.DeepCopy()
			continue
		}
		awaited := slices.Concat(rule.ReadyConditions, a.Fix.ReadyConditions)
		rule.ReadyConditions = slices.DeleteFunc(slices.Clone(successConditions), func(c string) bool { return !slices.Contains(awaited, c) })
	}
	return merged
}

// Fixes returns the rules to add for some resources, one for each kind, sorted. The
// resources may be of several XRs.
func Fixes(all []Assessment) []*v1beta1.Rule {
	all = slices.Clone(all)
	makeFixesSafeForPeers(all)
	return slices.SortedFunc(maps.Values(mergeFixesByKind(all)), func(a, b *v1beta1.Rule) int {
		return cmp.Or(cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Kind, b.Kind))
	})
}
