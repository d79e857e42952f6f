package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An entry is one of the resources of function-patch-and-transform, or of a legacy Composition.
type entry struct {
	// base is nil if the entry only patches what an earlier step composed.
	base *object.Object

	// hasChecks is true if it states any readiness check, even the default.
	hasChecks bool

	// ownCheck describes its checks if one is neither None nor the default. Otherwise action does.
	ownCheck string
	action   diagnosis.Action
}

// UnnamedResource is what Crossplane calls a legacy Composition's resource that has no name.
func UnnamedResource(index int) string {
	return "resource " + strconv.Itoa(index+1)
}

func patchAndTransformEffects(input *object.Object) effects {
	e := effects{entries: map[string]entry{}}
	for i, v := range object.List(input, "resources") {
		resource := v.Object()
		read := readChecks(object.List(resource, "readinessChecks"))
		read.base = object.Struct(resource, "base")
		if read.base != nil {
			e.composes = surely
		}
		e.entries[cmp.Or(object.String(resource, "name"), UnnamedResource(i))] = read
	}
	return e
}

// entryNames returns the sorted names of the entries that pass a test.
func (e effects) entryNames(test func(entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.entries)), func(name string) bool { return !test(e.entries[name]) })
}
