package diagnosis

import (
	"cmp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// An Object of provider-kubernetes can take its readiness from the conditions of the object that it wraps.

// whatAnObjectAwaits returns nil unless the resource is an Object, and its readiness policy is why it isn't Ready.
func (d *Diagnosis) whatAnObjectAwaits() *Cause {
	policy := ReadinessPolicy(d.Verdict.Facts.Observed)
	if policy != AllTrue && policy != DeriveFromObject {
		return nil
	}
	wrapped := wrappedBy(d.Verdict.Facts)
	if cause := d.whyItNeverPasses(policy, wrapped); cause != nil && !d.mayBeMarkedWhileUnready() {
		return cause
	}
	if policy == AllTrue && len(notTrue(wrapped)) > 0 {
		return AwaitsAllTrue
	}
	return nil
}

// The policies that read conditions. AllTrue waits for at least one, and for each to be True. DeriveFromObject waits for Ready=True.
const (
	AllTrue          = "AllTrue"
	DeriveFromObject = "DeriveFromObject"
)

// whyItNeverPasses returns nil unless a policy waits for conditions that never come.
func (d *Diagnosis) whyItNeverPasses(policy string, wrapped *readiness.Facts) *Cause {
	neverGetsReady := wrapped.Kind.Class == readiness.Known || wrapped.Kind.Class == readiness.HasHealth
	switch {
	case wrapped.GetsReadyCondition():
		return nil
	case d.wrapsWhatCanReportNothing(wrapped):
		return WrapsAKindWithNoHealth
	case d.neverHasConditions(wrapped), policy == DeriveFromObject && neverGetsReady:
		return WrapsAKindWithOtherHealth
	}
	return nil
}

// wrapsWhatCanReportNothing goes only by what the provider has seen. An Object that observes may name no more than a type.
func (d *Diagnosis) wrapsWhatCanReportNothing(wrapped *readiness.Facts) bool {
	if lastSeenBy(d.Verdict.Facts) == nil || len(wrapped.Conditions.All()) > 0 {
		return false
	}
	return wrapped.Kind.CanReportNothing() || d.CanReadAnySchema && d.Schemas.Field(wrapped.Type(), "status") == readiness.RuledOut
}

func (d *Diagnosis) neverHasConditions(wrapped *readiness.Facts) bool {
	if len(wrapped.Conditions.All()) > 0 {
		return false
	}
	if wrapped.Kind.NeverHasConditions() || wrapped.ConditionsElsewhere() != "" {
		return true
	}
	return d.CanReadAnySchema && d.Schemas.Field(wrapped.Type(), "status", "conditions") == readiness.RuledOut
}

// notTrue returns the conditions that hold the policy AllTrue back, whether or not they say anything of health.
func notTrue(wrapped *readiness.Facts) []object.Condition {
	all, _ := object.Conditions(wrapped.Observed)
	return slices.DeleteFunc(all, object.Condition.IsTrue)
}

var objectGroups = []string{"kubernetes.crossplane.io", "kubernetes.m.crossplane.io"}

// mayBeMarkedWhileUnready is true if a step that sets readiness by itself may not need the Object to turn Ready.
func (d *Diagnosis) mayBeMarkedWhileUnready() bool {
	if d.others.Doubts.MarkingStep != "" {
		return true
	}
	return d.others.Doubts.UnknownStep != "" && d.reported != reportedUnready
}

// ReadinessPolicy returns the policy that an Object states, or "" for any other kind.
func ReadinessPolicy(live *object.Object) string {
	if kind := object.TypeOf(live).GroupKind(); kind.Kind != "Object" || !slices.Contains(objectGroups, kind.Group) {
		return ""
	}
	return object.String(live, "spec", "readiness", "policy")
}

// wrappedBy returns what an Object wraps, as the provider last saw it, or else as it is to be.
func wrappedBy(f *readiness.Facts) *readiness.Facts {
	wanted := object.Struct(f.Observed, "spec", "forProvider", "manifest")
	return readiness.ReadFacts(readiness.Resource{Desired: wanted, Observed: cmp.Or(lastSeenBy(f), wanted)})
}

// lastSeenBy returns nil until the provider has seen what an Object wraps.
func lastSeenBy(f *readiness.Facts) *object.Object {
	return object.Struct(f.Observed, "status", "atProvider", "manifest")
}
