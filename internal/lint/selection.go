package lint

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// selects says how sure it is that a policy selects a resource, of which a Composition shows at most the type and the name.
// The policy is nil if its input is invalid.
func selects(policy *readiness.Policy, r readiness.Resource) pipeline.Certainty {
	if policy == nil {
		return pipeline.Perhaps
	}
	nameIsComputed := r.Name == "" || strings.HasSuffix(r.Name, "*")
	isUndecidable := func(rule *readiness.Rule) bool {
		return readsTheLiveObject(rule) || nameIsComputed && object.Has(rule.Source, "name")
	}
	// These two are known kinds only with some values of spec.type.
	classIsUnseen := !r.Type().IsValid() || r.Type().Kind == "Service" || r.Type().Kind == "HelmRepository"

	v := policy.Decide(r, nil)
	restsOnAGuess := v.By.Rule != nil && readsTheLiveObject(v.By.Rule)
	switch {
	case restsOnAGuess:
		return pipeline.Perhaps
	case v.Excluded():
		return pipeline.No
	case v.Selected() && !classIsUnseen && !slices.ContainsFunc(policy.Exclude, isUndecidable):
		return pipeline.Surely
	case v.Selected(), classIsUnseen, slices.ContainsFunc(policy.Rules, isUndecidable), mayBeDetectedOnceLive(policy, v.Facts):
		return pipeline.Perhaps
	}
	return pipeline.No
}

func readsTheLiveObject(rule *readiness.Rule) bool {
	return slices.ContainsFunc([]string{"metadataName", "namespace", "labelSelector", "annotations"}, func(field string) bool {
		return object.Has(rule.Source, field)
	})
}

// mayBeDetectedOnceLive is true if autoDetect may select a resource by its schema, or as a ProviderConfig by its finalizer.
func mayBeDetectedOnceLive(policy *readiness.Policy, f *readiness.Facts) bool {
	if policy.AutoDetect == v1beta1.AutoDetectNone || f.Managed || f.Kind.Class != readiness.Unlisted {
		return false
	}
	return policy.AutoDetect == v1beta1.AutoDetectSchema || strings.HasSuffix(f.GroupKind.Kind, "ProviderConfig")
}
