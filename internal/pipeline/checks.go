package pipeline

import (
	"iter"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Check is a readiness check that an author gave a resource in function-patch-and-transform,
// other than None or the default. Its parts must all pass.
type Check struct {
	parts object.Value

	// place names the step that has it.
	place string

	// FollowsOurStep is true if our function runs before that step, and so can't expect the check's mark.
	FollowsOurStep bool
}

// Checks holds the check of each resource that has one, by the resource's name.
type Checks map[string]*Check

// ReadChecks finds the checks in the pipeline of a Composition or CompositionRevision, which may be nil.
// Unlike Read, it opens no step but those of function-patch-and-transform.
func ReadChecks(composition *object.Object) Checks {
	return checksIn(func(yield func(Step) bool) {
		for source := range object.Objects(composition, "spec", "pipeline") {
			if !yield(identifyStep(source, nil)) {
				return
			}
		}
	})
}

// checksIn lets the last step that lists a resource say whether it has a check.
func checksIn(steps iter.Seq[Step]) Checks {
	checks, oursHasRun := Checks{}, false
	for s := range steps {
		oursHasRun = oursHasRun || s.Function == AlwaysReady
		if s.Function != PatchAndTransform {
			continue
		}
		for name, resource := range listedResources(s.Input) {
			delete(checks, name)
			if parts := object.Field(resource, "readinessChecks"); actionOfChecks(parts) == MarksOnOwnCheck {
				checks[name] = &Check{parts: parts, place: s.Place(), FollowsOurStep: oursHasRun}
			}
		}
	}
	return checks
}

// actionOfChecks tells None and the default check from one that the author chose.
func actionOfChecks(parts object.Value) Action {
	if parts.Len() == 0 {
		return MarksOnReadyTrue
	}
	action := MarksOnExistence
	for part := range parts.Items() {
		if isDefaultCheck(part.Object()) {
			action = MarksOnReadyTrue
		} else if !alwaysPasses(part.Object()) {
			return MarksOnOwnCheck
		}
	}
	return action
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

// maxCheckParts is more parts of a check than fit in a message.
const maxCheckParts = 32

// String describes the check. It leaves out the values that it looks for, as those may be a Secret's.
func (c *Check) String() string {
	var parts []string
	for part := range c.parts.Items() {
		check := part.Object()
		if alwaysPasses(check) {
			continue
		}
		checkType, subject := object.String(check, "type"), object.String(check, "fieldPath")
		if checkType == "MatchCondition" {
			subject = object.String(check, "matchCondition", "type") + "=" + object.String(check, "matchCondition", "status")
		}
		parts = append(parts, text.Quote(checkType)+" on "+text.Quote(subject))
		if len(parts) == maxCheckParts {
			break
		}
	}
	return "readiness check " + text.Clip(text.Join(parts, "and"), text.MaxMessage/2) + " in " + c.place
}

// MayNeverMark is true for a check with MatchInteger, unless Crossplane itself runs it. function-patch-and-transform
// v0.10.8 fails that on any value, as it gets every number as a float.
func (c *Check) MayNeverMark() bool {
	for part := range c.parts.Items() {
		if object.String(part.Object(), "type") == "MatchInteger" {
			return c.place != legacyStep
		}
	}
	return false
}
