// Package checks finds the readiness checks in a Composition, and tests them on a live object. A check that fails
// holds back our mark, so this package can change an XR. It knows a check by where it stands, and never by which function runs it.
package checks

import (
	"cmp"
	"iter"
	"strconv"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Check is all that a resource must pass before we mark it. Its author wrote it for function-patch-and-transform, or a fork of that.
type Check struct {
	// lists has more than one only where an entry under a condition adds to an earlier one.
	lists []list
}

// A list is the readinessChecks of one entry.
type list struct {
	parts object.Value
	step  step

	isConditional bool
}

// A step is one of a pipeline, by its name and its index. The zero step is the spec of a Composition whose mode is Resources.
type step struct {
	name       string
	index      int
	inPipeline bool
}

// ByName holds the check of each resource that has one other than None or the default.
type ByName map[string]*Check

// InPipeline finds the checks of a Composition or CompositionRevision, which may be nil.
func InPipeline(composition *object.Object) ByName {
	found, index := ByName{}, 0
	for source := range object.Objects(composition, "spec", "pipeline") {
		found.add(object.Struct(source, "input"), step{name: object.String(source, "step"), index: index, inPipeline: true})
		index++
	}
	return found
}

// InResources finds the checks of a Composition whose mode is Resources.
func InResources(composition *object.Object) ByName {
	found := ByName{}
	found.add(object.Struct(composition, "spec"), step{})
	return found
}

func (found ByName) add(input *object.Object, s step) {
	for e := range Entries(input) {
		// An entry that only patches keeps the earlier checks. So does one that may not have run.
		onlyPatches := e.Base == nil && e.Checks.Len() == 0
		if !onlyPatches && !e.IsConditional {
			delete(found, e.Name)
		}
		if MeaningOf(e.Checks) != Own {
			continue
		}
		if found[e.Name] == nil {
			found[e.Name] = &Check{}
		}
		found[e.Name].lists = append(found[e.Name].lists, list{parts: e.Checks, step: s, isConditional: e.IsConditional})
	}
}

// LastStep returns the index of the last step that has a part of the check.
func (c *Check) LastStep() int {
	return c.lists[len(c.lists)-1].step.index
}

// An Entry is an item of an input's resources.
type Entry struct {
	Name string

	// Base is nil if the entry has none.
	Base   *object.Object
	Checks object.Value

	// IsConditional is true if the entry or its input has a condition. We can't tell whether such an entry ran.
	IsConditional bool
}

// Entries yields the items of an input's resources.
func Entries(input *object.Object) iter.Seq[Entry] {
	hasCondition := func(o *object.Object) bool { return object.IsSet(object.Field(o, "condition")) }
	return func(yield func(Entry) bool) {
		index := 0
		for item := range object.Objects(input, "resources") {
			e := Entry{
				Name:          cmp.Or(object.String(item, "name"), UnnamedResource(index)),
				Base:          object.Struct(item, "base"),
				Checks:        object.Field(item, "readinessChecks"),
				IsConditional: hasCondition(input) || hasCondition(item),
			}
			if !yield(e) {
				return
			}
			index++
		}
	}
}

// UnnamedResource is what Crossplane calls a legacy Composition's resource that has no name.
func UnnamedResource(index int) string {
	return "resource " + strconv.Itoa(index+1)
}
