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
	if policy != AllTrue && policy != "DeriveFromObject" {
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

// AllTrue is the policy that waits for at least one condition, and for each to be True. DeriveFromObject waits for Ready=True.
const AllTrue = "AllTrue"

// whyItNeverPasses returns nil unless a policy waits for conditions that never come.
func (d *Diagnosis) whyItNeverPasses(policy string, wrapped *readiness.Facts) *Cause {
	wantsReady := policy != AllTrue
	switch class := wrapped.Kind.Class; {
	case wrapped.GetsReadyCondition():
		return nil
	case d.neverHasConditions(wrapped), wantsReady && class == readiness.Known:
		return WrapsAKindWithNoHealth
	case d.hasItsHealthElsewhere(wrapped), wantsReady && class == readiness.HasHealth:
		return WrapsAKindWithOtherHealth
	}
	return nil
}

func (d *Diagnosis) hasItsHealthElsewhere(wrapped *readiness.Facts) bool {
	if len(wrapped.Conditions.All()) > 0 {
		return false
	}
	if wrapped.Kind.HasItsHealthInFields() || wrapped.ConditionsElsewhere() != "" {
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

func (d *Diagnosis) neverHasConditions(wrapped *readiness.Facts) bool {
	if len(wrapped.Conditions.All()) > 0 {
		return false
	}
	if wrapped.Kind.NeverHasConditions() {
		return true
	}
	return d.CanReadAnySchema && d.Schemas.Field(wrapped.Type(), "status") == readiness.RuledOut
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
	seen := object.Struct(f.Observed, "status", "atProvider", "manifest")
	wanted := object.Struct(f.Observed, "spec", "forProvider", "manifest")
	return readiness.ReadFacts(readiness.Resource{Desired: wanted, Observed: cmp.Or(seen, wanted)})
}
