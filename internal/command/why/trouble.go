package why

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// trouble is what an object says against its own health. It is read the same way whatever the object's state, or its XR's.
type trouble struct {
	// conditions are those that we know to be bad, the failures first.
	conditions []condition
	hasFailure bool

	// errorPath is where a known kind reports an error that holds back our mark, if it does.
	errorPath string

	// remarks are the other conditions that may be worth reading. They change no label.
	remarks []condition

	// others are all the rest. They are shown only if nothing else explains the object.
	others []condition

	// seenGeneration is the generation that its status is from, if that is not the latest.
	seenGeneration int64
}

func readTrouble(live *object.Object) trouble {
	var t trouble
	// A Pod that is done keeps its conditions at False.
	if isPod(live) && object.String(live, "status", "phase") == "Succeeded" {
		return t
	}

	all := conditionsIn(object.Field(live, "status"), "status", maxDepth)
	seen := seenGeneration(live, all)
	var failures, bad []condition
	for _, c := range all {
		switch meaningOn(live, c, seen) {
		case health.Failure:
			failures = append(failures, c)
		case health.Bad:
			bad = append(bad, c)
		case health.Unclear:
			t.remarks = append(t.remarks, c)
		case health.Good:
			t.others = append(t.others, c)
		}
	}
	t.conditions = slices.Concat(failures, bad)
	t.hasFailure = len(failures) > 0
	t.errorPath = readiness.ReadFacts(readiness.Resource{Observed: live}).ErrorPath()

	expectsNoAnswer := object.IsBeingDeleted(live) || isPaused(live)
	if seen > 0 && seen < object.Generation(live) && !expectsNoAnswer {
		t.seenGeneration = seen
	}
	return t
}

// seenGeneration is the latest that the status tells of, or 0. Some conditions are written only once, so it goes by the newest.
func seenGeneration(live *object.Object, conditions []condition) int64 {
	seen := int64(object.Number(live, "status", "observedGeneration"))
	for _, c := range conditions {
		if !c.isOfAWrappedObject() {
			seen = max(seen, c.ObservedGeneration)
		}
	}
	return seen
}

// meaningOn weighs a condition against the rest of its object, whose status has seen this generation.
func meaningOn(live *object.Object, c condition, seen int64) health.Meaning {
	meaning := health.MeaningOf(c.Condition)
	// This is how a Namespace says what holds its deletion.
	if meaning == health.Good && object.IsBeingDeleted(live) && c.IsTrue() && c.Message != "" {
		return health.Unclear
	}
	if meaning == health.Bad && isExcused(live, c, seen) {
		return health.Unclear
	}
	return meaning
}

// isExcused is true for a bad condition that the rest of its object accounts for.
func isExcused(live *object.Object, c condition, seen int64) bool {
	if c.isOfAWrappedObject() {
		return false
	}
	if c.path != "" {
		// A route can keep the entry of a parent that it no longer has.
		return c.ObservedGeneration > 0 && c.ObservedGeneration < seen
	}
	if health.IsAboutAPart(c.Type) && c.Status == "False" && object.IsReady(live) {
		// Its controller has weighed that part, and calls the whole Ready.
		return true
	}
	isAboutItsPods := c.Type == "Available" || c.Type == "Healthy"
	wasAskedFor := wantsNoReplicas(live) || isRollingOut(live)
	return isAboutItsPods && wasAskedFor
}

func isPaused(live *object.Object) bool {
	return object.String(live, "metadata", "annotations", "crossplane.io/paused") == "true"
}

// hasMessage is true if one of the conditions says anything in words.
func (t trouble) hasMessage() bool {
	return slices.ContainsFunc(t.conditions, func(c condition) bool { return c.Message != "" })
}

// onlyFollows is true for a managed resource that fails for want of another.
func (t trouble) onlyFollows() bool {
	return t.hasFailure && strings.Contains(t.conditions[0].Message, "cannot resolve references")
}
