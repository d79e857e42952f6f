package pipeline

import (
	"cmp"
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

	// ownCheck describes its checks if one is neither None nor the default. Otherwise Action does.
	ownCheck string
	Action   Action
}

// UnnamedResource is what Crossplane calls a legacy Composition's resource that has no name.
func UnnamedResource(index int) string {
	return "resource " + strconv.Itoa(index+1)
}

func patchAndTransformEffects(input *object.Object) Effects {
	e := Effects{Entries: map[string]Entry{}}
	for i, resource := range slices.Collect(object.Objects(input, "resources")) {
		read := readChecks(slices.Collect(object.Items(resource, "readinessChecks")))
		read.Base = object.Struct(resource, "base")
		if read.Base != nil {
			e.Composes = Surely
		}
		e.hasConnectionDetails = e.hasConnectionDetails || object.Field(resource, "connectionDetails").Len() > 0
		e.Entries[cmp.Or(object.String(resource, "name"), UnnamedResource(i))] = read
	}
	return e
}

// EntryNames returns the sorted names of the entries that pass a test.
func (e Effects) EntryNames(test func(Entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.Entries)), func(name string) bool { return !test(e.Entries[name]) })
}
