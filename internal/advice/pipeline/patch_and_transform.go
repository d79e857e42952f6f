package pipeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An Entry is what a step of function-patch-and-transform, or a legacy Composition, does with one resource.
type Entry struct {
	// Base is nil if the entry only patches what an earlier step composed.
	Base *object.Object

	// HasChecks is true if it states any readiness check, even the default.
	HasChecks bool

	// Action is what its checks amount to.
	Action Action

	// IsConditional is true if the step may skip the entry.
	IsConditional bool
}

var actionOfChecks = map[checks.Meaning]Action{checks.Default: MarksOnReadyTrue, checks.None: MarksOnExistence, checks.Own: MarksOnOwnCheck}

// hasPatchAndTransformsShape is true for an input with a field that only that function and its forks have.
func hasPatchAndTransformsShape(input *object.Object) bool {
	isAnEntry := func(o *object.Object) bool {
		return object.Has(o, "base") || object.Has(o, "patches") || object.Has(o, "readinessChecks")
	}
	return object.Find(input, isAnEntry, "resources") != nil
}

func patchAndTransformEffects(input *object.Object) Effects {
	hasDetails := func(entry *object.Object) bool { return object.Field(entry, "connectionDetails").Len() > 0 }
	e := Effects{Entries: map[string]Entry{}, hasConnectionDetails: object.Find(input, hasDetails, "resources") != nil}
	for listed := range checks.Entries(input) {
		entry := Entry{
			Base:          listed.Base,
			HasChecks:     listed.Checks.Len() > 0,
			Action:        actionOfChecks[checks.MeaningOf(listed.Checks)],
			IsConditional: listed.IsConditional,
		}
		if earlier, isRepeated := e.Entries[listed.Name]; isRepeated {
			entry = entry.after(earlier)
		}
		e.Entries[listed.Name] = entry

		switch {
		case listed.Base != nil && listed.IsConditional:
			e.Composes = max(e.Composes, Perhaps)
		case listed.Base != nil:
			e.Composes = Surely
		}
	}
	return e
}

// after joins two entries that one step has for a resource. If either may be the last to run, the one that marks less counts.
func (e Entry) after(earlier Entry) Entry {
	e.Base = cmp.Or(e.Base, earlier.Base)
	if e.IsConditional {
		e.HasChecks = e.HasChecks || earlier.HasChecks
		e.Action = min(e.Action, earlier.Action)
	}
	return e
}

// EntryNames returns the sorted names of the entries that pass a test.
func (e Effects) EntryNames(test func(Entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.Entries)), func(name string) bool { return !test(e.Entries[name]) })
}
