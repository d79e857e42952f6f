package pipeline

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// Selects says how sure it is that a policy selects a resource, of which a Composition shows at most the type and the name.
// The policy is nil if its input is invalid.
func Selects(policy *readiness.Policy, c Composed) Certainty {
	if policy == nil {
		return Perhaps
	}
	v := policy.Decide(c.Resource, nil)
	// These two are known kinds only with some values of spec.type.
	classIsUnseen := !c.isLive && (!c.Type().IsValid() || c.Type().Kind == "Service" || c.Type().Kind == "HelmRepository")

	restsOnAGuess := v.By.Rule != nil && !c.isLive && readsTheLiveObject(v.By.Rule)
	switch {
	case restsOnAGuess:
		return Perhaps
	case v.Excluded():
		return No
	case v.Selected() && !classIsUnseen && !slices.ContainsFunc(policy.Exclude, c.isUndecidableBy):
		return Surely
	case v.Selected(), classIsUnseen, slices.ContainsFunc(policy.Rules, c.isUndecidableBy), mayBeDetectedLater(policy, v.Facts):
		return Perhaps
	}
	return No
}

// MayMatch is true if a rule matches the resource, or may once it is live.
func (c Composed) MayMatch(rule *readiness.Rule) bool {
	return rule.Matches(readiness.ReadFacts(c.Resource)) || c.isUndecidableBy(rule)
}

// isUndecidableBy is true if a rule asks for something that we don't know of the resource, and does not plainly name another.
func (c Composed) isUndecidableBy(rule *readiness.Rule) bool {
	nameIsComputed := c.Name == "" || strings.HasSuffix(c.Name, "*")
	namesAnother := func(field, own string) bool {
		named := object.String(rule.Source, field)
		return named != "" && own != "" && !strings.Contains(named+own, "*") && !strings.EqualFold(named, own)
	}
	if c.isLive || !readsTheLiveObject(rule) && (!nameIsComputed || !object.Has(rule.Source, "name")) {
		return false
	}
	return !namesAnother("kind", c.Type().Kind) && !namesAnother("name", c.Name)
}

func readsTheLiveObject(rule *readiness.Rule) bool {
	return slices.ContainsFunc([]string{"metadataName", "namespace", "labelSelector", "annotations"}, func(field string) bool {
		return object.Has(rule.Source, field)
	})
}

// mayBeDetectedLater is true if autoDetect may select a resource by its schema, as a ProviderConfig by its finalizer,
// or as a known kind once its error clears.
func mayBeDetectedLater(policy *readiness.Policy, f *readiness.Facts) bool {
	switch {
	case policy.AutoDetect == v1beta1.AutoDetectNone, f.Managed:
		return false
	case f.Kind.Class == readiness.Unlisted:
		return policy.AutoDetect == v1beta1.AutoDetectSchema || strings.HasSuffix(f.GroupKind.Kind, "ProviderConfig")
	}
	return f.Kind.Class == readiness.Known
}

// OfType returns the resource as it would be if it had a type. That is false if it is known to have another kind.
func (c Composed) OfType(t object.Type) (Composed, bool) {
	if c.Type().IsValid() {
		return c, c.Type().GroupKind() == t.GroupKind()
	}
	c.Observed = withType(c.Observed, t)
	return c, true
}
