package diagnosis

import (
	"cmp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// An Object of provider-kubernetes can take its readiness from the conditions of the object that it wraps.

// whyAnObjectNeverTurnsReady returns nil unless the resource is an Object that waits for conditions which never come.
func (d *Diagnosis) whyAnObjectNeverTurnsReady() *Cause {
	f := d.Verdict.Facts
	if f.GroupKind.Kind != "Object" || !slices.Contains(objectGroups, f.GroupKind.Group) || d.mayBeMarkedWhileUnready() {
		return nil
	}
	wrapped := wrappedBy(f)
	if wrapped.GetsReadyCondition() {
		return nil
	}
	switch readinessPolicy(f) {
	case "DeriveFromObject":
		// It waits for Ready=True.
		if wrapped.Kind.Class == readiness.Known || d.neverHasConditions(wrapped) {
			return WrapsAKindWithNoHealth
		}
		if wrapped.Kind.Class == readiness.HasHealth {
			return WrapsAKindWithOtherHealth
		}
	case "AllTrue":
		// It waits for at least one condition.
		if d.neverHasConditions(wrapped) {
			return WrapsAKindWithNoHealth
		}
	}
	return nil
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

func readinessPolicy(f *readiness.Facts) string {
	return object.String(f.Observed, "spec", "readiness", "policy")
}

// wrappedBy returns what an Object wraps, as the provider last saw it, or else as it is to be.
func wrappedBy(f *readiness.Facts) *readiness.Facts {
	seen := object.Struct(f.Observed, "status", "atProvider", "manifest")
	wanted := object.Struct(f.Observed, "spec", "forProvider", "manifest")
	return readiness.ReadFacts(readiness.Resource{Desired: wanted, Observed: cmp.Or(seen, wanted)})
}
