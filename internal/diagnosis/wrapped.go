package diagnosis

import (
	"cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// An Object of provider-kubernetes can take its readiness from the conditions of the object that it wraps.

// whyAnObjectNeverTurnsReady returns nil unless the resource is an Object that waits for conditions which never come.
func (d *Diagnosis) whyAnObjectNeverTurnsReady() *Cause {
	f := d.Verdict.Facts
	isAnObject := f.GroupKind.Kind == "Object" && (f.GroupKind.Group == "kubernetes.crossplane.io" || f.GroupKind.Group == "kubernetes.m.crossplane.io")
	// A step that sets readiness by itself may not need the Object to turn Ready.
	anotherStepMayMark := d.others.MarkingStep != "" || d.others.UnknownStep != "" && d.reported != reportedUnready
	if !isAnObject || anotherStepMayMark {
		return nil
	}
	policy, wrapped := readinessPolicy(f), wrappedBy(f)
	waitsForReady, waitsForAny := policy == "DeriveFromObject", policy == "AllTrue"
	if !waitsForReady && !waitsForAny || wrapped.GetsReadyCondition() {
		return nil
	}

	hasNone := wrapped.Kind.NeverHasConditions() || d.view == FromCluster && d.schemas.Field(wrapped.Type(), "status") == readiness.RuledOut
	switch {
	case hasNone && len(wrapped.Conditions.All()) == 0, waitsForReady && wrapped.Kind.Class == readiness.Known:
		return WrapsAKindWithNoHealth
	case waitsForReady && wrapped.Kind.Class == readiness.HasHealth:
		return WrapsAKindWithOtherHealth
	}
	return nil
}

func readinessPolicy(f *readiness.Facts) string {
	return object.String(f.Observed, "spec", "readiness", "policy")
}

// wrappedBy returns what an Object wraps, as the provider last saw it, or else as it is to be.
func wrappedBy(f *readiness.Facts) *readiness.Facts {
	seen, wanted := object.Struct(f.Observed, "status", "atProvider", "manifest"), object.Struct(f.Observed, "spec", "forProvider", "manifest")
	return readiness.ReadFacts(readiness.Resource{Desired: wanted, Observed: cmp.Or(seen, wanted)})
}
