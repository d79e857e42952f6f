package checks

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// This file is for messages, and decides no mark. It never gives a value that a check looks for or finds, as that may be a Secret's.

// maxParts is more parts of a check than fit in a message.
const maxParts = 32

// String describes the check, and says where it stands.
func (c *Check) String() string {
	var lists []string
	for _, l := range c.lists[:min(len(c.lists), maxParts)] {
		lists = append(lists, l.String())
	}
	return "readiness check " + text.Clip(text.Join(lists, "and"), text.MaxMessage*3/4)
}

func (l list) String() string {
	var parts []string
	for part := range l.parts.Items() {
		if check := part.Object(); !alwaysPasses(check) {
			parts = append(parts, text.Quote(object.String(check, "type"))+" on "+text.Quote(subjectOf(check)))
		}
		if len(parts) == maxParts {
			break
		}
	}
	place := "spec.resources"
	if l.step.inPipeline {
		place = "step " + text.Quote(l.step.name)
	}
	if l.isConditional {
		place += " (under a condition)"
	}
	return text.Clip(text.Join(parts, "and"), text.MaxMessage/2) + " in " + place
}

func subjectOf(check *object.Object) string {
	if object.String(check, "type") == "MatchCondition" {
		return object.String(check, "matchCondition", "type") + "=" + object.String(check, "matchCondition", "status")
	}
	return object.String(check, "fieldPath")
}

// MayNotApply is true if any of the check stands under a condition.
func (c *Check) MayNotApply() bool {
	return slices.ContainsFunc(c.lists, func(l list) bool { return l.isConditional })
}

// MayNeverMark is true for a check with MatchInteger, unless Crossplane itself runs it. function-patch-and-transform
// v0.10.8 fails that on any value, as it gets every number as a float.
func (c *Check) MayNeverMark() bool {
	for part := range c.parts() {
		if object.String(part, "type") == "MatchInteger" {
			return c.lists[0].step.inPipeline
		}
	}
	return false
}

// Findings says what the failing parts of the check found. With withoutData, it passes over those that read a Secret's data.
func (c *Check) Findings(live *object.Object, withoutData bool) string {
	var findings []string
	for part := range c.parts() {
		if isUntested := withoutData && readsData(part); !isUntested && !passes(part, live) && len(findings) < maxParts {
			findings = append(findings, findingOf(part, live))
		}
	}
	return text.Clip(text.Join(findings, "and"), text.MaxMessage/2)
}

var wantedKinds = map[string]object.Kind{
	"MatchString": object.StringKind, "MatchInteger": object.NumberKind, "MatchTrue": object.BoolKind, "MatchFalse": object.BoolKind,
}

func findingOf(check, live *object.Object) string {
	checkType := object.String(check, "type")
	switch {
	case !isValidCheck(check):
		return "that its part " + text.Quote(checkType) + " is invalid"
	case checkType == "MatchCondition":
		return findingOfACondition(object.String(check, "matchCondition", "type"), live)
	}
	path := object.String(check, "fieldPath")
	at := " at " + text.Quote(path)
	switch found, wanted := valueAt(live, path).Kind(), wantedKinds[checkType]; found {
	case object.Absent:
		return "nothing" + at
	case wanted:
		return "another value" + at
	default:
		return found.String() + at + ", where it wants " + wanted.String()
	}
}

func findingOfACondition(conditionType string, live *object.Object) string {
	switch {
	case statusOfCondition(live, conditionType) == "" && object.Has(live, "status"):
		return "conditions that it can't decode"
	case object.FindCondition(live, conditionType).Type == "":
		return "no condition " + text.Quote(conditionType)
	}
	return "another status in the condition " + text.Quote(conditionType)
}
