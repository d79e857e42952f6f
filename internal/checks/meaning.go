package checks

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Meaning is what the readinessChecks of one entry amount to.
type Meaning int

// The values of Meaning.
const (
	// Default waits for Ready=True, whether or not that is written out.
	Default Meaning = iota

	// None passes any object that exists.
	None

	// Own is any other check. Only these hold back our mark.
	Own
)

// MeaningOf takes the readinessChecks of an entry, which may be absent.
func MeaningOf(parts object.Value) Meaning {
	if parts.Len() == 0 {
		return Default
	}
	meaning := None
	for part := range parts.Items() {
		if isDefaultCheck(part.Object()) {
			meaning = Default
		} else if !alwaysPasses(part.Object()) {
			return Own
		}
	}
	return meaning
}

func isDefaultCheck(check *object.Object) bool {
	want := object.ConditionOf(object.Struct(check, "matchCondition"))
	return object.String(check, "type") == "MatchCondition" && want.Type == "Ready" && want.IsTrue() && isValidCheck(check)
}

// alwaysSet are fields that every live object has.
var alwaysSet = []string{
	"apiVersion", "kind", "metadata", "metadata.name", "metadata.uid", "metadata.creationTimestamp", "metadata.resourceVersion",
}

func alwaysPasses(check *object.Object) bool {
	switch object.String(check, "type") {
	case "None":
		return isValidCheck(check)
	case "NonEmpty":
		return isValidCheck(check) && slices.Contains(alwaysSet, object.String(check, "fieldPath"))
	}
	return false
}
