package pipeline

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An Entry is one of the resources of function-patch-and-transform, or of a legacy Composition.
type Entry struct {
	// Base is nil if the entry only patches what an earlier step composed.
	Base *object.Object

	// HasChecks is true if it states any readiness check, even the default.
	HasChecks bool

	// Action is what its checks amount to.
	Action Action
}

// UnnamedResource is what Crossplane calls a legacy Composition's resource that has no name.
func UnnamedResource(index int) string {
	return "resource " + strconv.Itoa(index+1)
}

// listedResources yields each resource of an input, with its name.
func listedResources(input *object.Object) iter.Seq2[string, *object.Object] {
	return func(yield func(string, *object.Object) bool) {
		i := 0
		for resource := range object.Objects(input, "resources") {
			if !yield(cmp.Or(object.String(resource, "name"), UnnamedResource(i)), resource) {
				return
			}
			i++
		}
	}
}

func patchAndTransformEffects(input *object.Object) Effects {
	e := Effects{Entries: map[string]Entry{}}
	for name, resource := range listedResources(input) {
		base, checks := object.Struct(resource, "base"), object.Field(resource, "readinessChecks")
		e.Entries[name] = Entry{Base: base, HasChecks: checks.Len() > 0, Action: actionOfChecks(checks)}
		if base != nil {
			e.Composes = Surely
		}
		if object.Field(resource, "connectionDetails").Len() > 0 {
			e.hasConnectionDetails = true
		}
	}
	return e
}

// EntryNames returns the sorted names of the entries that pass a test.
func (e Effects) EntryNames(test func(Entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.Entries)), func(name string) bool { return !test(e.Entries[name]) })
}
