package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Certainty says how sure we are of something that a step's input shows only in part.
type Certainty int

// The values of Certainty.
const (
	No Certainty = iota
	Perhaps
	Surely
)

// Effects are what another function's step does, as far as its input shows.
type Effects struct {
	// Composes says whether the step adds resources.
	Composes Certainty

	// Opaque is true if the step may mark resources in a way that we cannot read.
	Opaque bool

	// NotRead says which limit the step's template or KCL is past, if that is why it is Opaque.
	NotRead string

	// DelaysCreation is true for function-sequencer, unless it only orders deletion.
	DelaysCreation bool

	// readsMarks is true for a template or KCL that looks at the marks of earlier steps.
	readsMarks bool

	// celRules holds function-auto-ready's CEL rules, keyed group_version_Kind.
	celRules *object.Object

	// Entries are patch-and-transform's resources, by name.
	Entries map[string]Entry

	// hasConnectionDetails is true if one of those has any, which the step puts in a Secret.
	hasConnectionDetails bool

	// Outputs are what a template or other code may write.
	Outputs []Output
}

func effectsOf(f Function, input *object.Object, xr object.Type) Effects {
	switch f {
	case AutoReady:
		return Effects{
			celRules: object.Struct(input, "celHealthCheckCustomization"),
			Opaque:   object.IsSet(object.Field(input, "celHealthCheckCustomizationFrom")),
		}
	case sequencer:
		delays := func(rule *object.Object) bool { return !object.Field(rule, "deleteOnly").Bool() }
		return Effects{DelaysCreation: object.Field(input, "rules").Len() == 0 || object.Find(input, delays, "rules") != nil}
	case PatchAndTransform:
		return patchAndTransformEffects(input)
	case goTemplating:
		return goTemplatingEffects(input, xr)
	case kcl:
		return kclEffects(input)
	case unknownFunction:
		// Many compose nothing, and an author could not end a warning about one that doesn't.
		return Effects{Opaque: true, Outputs: []Output{anyOutput}}
	}
	return Effects{}
}

// unreadableCode may do anything.
func unreadableCode(pastALimit string) Effects {
	return Effects{Composes: Perhaps, Opaque: true, NotRead: pastALimit, Outputs: []Output{anyOutput}}
}

// Names is true if the step lists a resource, or has its whole name in a template.
func (e Effects) Names(name string) bool {
	_, listed := e.Entries[name]
	return listed || slices.ContainsFunc(e.Outputs, func(o Output) bool { return o.is(name) })
}

// alwaysWrites is true if the step lists a resource, or writes it in a template, under no condition.
func (e Effects) alwaysWrites(name string) bool {
	if entry, listed := e.Entries[name]; listed {
		return !entry.IsConditional
	}
	return slices.ContainsFunc(e.Outputs, func(o Output) bool { return o.is(name) && o.isUnconditional })
}

// MayWrite is true if the step may compose or patch a resource.
func (e Effects) MayWrite(r readiness.Resource) bool {
	_, listed := e.Entries[r.Name]
	kind := r.Type().GroupKind()
	return listed || slices.ContainsFunc(e.Outputs, func(o Output) bool { return o.mayBe(r.Name, kind) })
}

// annotates is true if the step's template gives a verdict on a resource that may be this one.
func (e Effects) annotates(r readiness.Resource) bool {
	kind := r.Type().GroupKind()
	return slices.ContainsFunc(e.Outputs, func(o Output) bool { return o.sample != nil && o.givesAVerdict() && o.mayBe(r.Name, kind) })
}
