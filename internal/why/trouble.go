package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// trouble is what an object says against its own health. It is read the same way whatever the object's state, or its XR's.
type trouble struct {
	// conditions are those that are not good, the failures first.
	conditions []condition
	failing    bool

	// seenGeneration is the generation that its status is from, if that is not the latest.
	seenGeneration int64
}

// A condition is one from any list of conditions under status.
type condition struct {
	object.Condition

	// path is that of the list, or empty for status.conditions.
	path string
}

// maxDepth is how far below status we look for conditions.
const maxDepth = 8

// notHealth are keys whose values we never read, wherever they are in a status. An Object's status holds all of what it wraps.
var notHealth = []string{"spec", "data", "stringData", "binaryData", "metadata"}

func readTrouble(live *object.Object) trouble {
	var t trouble
	// A Pod that is done keeps its conditions at False.
	if isPod(live) && object.String(live, "status", "phase") == "Succeeded" {
		return t
	}

	status := object.Field(live, "status")
	seen := int64(object.Number(status.Object(), "observedGeneration"))
	var others []condition
	for _, c := range conditionsIn(status, "status", maxDepth) {
		switch c.Meaning() {
		case object.Failure:
			t.conditions, t.failing = append(t.conditions, c), true
		case object.Bad:
			others = append(others, c)
		}
		// A wrapped object has generations of its own. Some conditions are written only once, so go by the newest.
		if !strings.Contains(c.path, ".status.") {
			seen = max(seen, c.ObservedGeneration)
		}
	}
	t.conditions = append(t.conditions, others...)
	if seen > 0 && seen < object.Generation(live) && !object.IsBeingDeleted(live) {
		t.seenGeneration = seen
	}
	return t
}

// conditionsIn returns the conditions at or below a path, those of status.conditions first.
func conditionsIn(v object.Value, path string, depth int) []condition {
	if depth == 0 {
		return nil
	}
	var found []condition
	for i, item := range slices.Collect(v.Items()) {
		c := condition{object.ConditionOf(item.Object()), path}
		switch {
		case path == "status.conditions" && item.Object() != nil:
			found = append(found, condition{Condition: c.Condition})
		// A provider's status also has lists of this name that are part of a spec, such as an IAM policy's.
		case strings.HasSuffix(strings.ToLower(path), "conditions") && slices.Contains([]string{"True", "False", "Unknown"}, c.Status):
			found = append(found, c)
		default:
			found = append(found, conditionsIn(item, fmt.Sprintf("%s[%d]", path, i), depth-1)...)
		}
	}

	o := v.Object()
	isWrapped := path != "status" && object.Has(o, "apiVersion") && object.Has(o, "kind") && object.Has(o, "metadata")
	for _, key := range o.Keys() {
		if slices.Contains(notHealth, key) || isWrapped && key != "status" {
			continue
		}
		below := conditionsIn(object.Field(o, key), path+"."+key, depth-1)
		if key == "conditions" {
			found = append(below, found...)
		} else {
			found = append(found, below...)
		}
	}
	return found
}

// hasMessage is true if one of the conditions says anything in words.
func (t trouble) hasMessage() bool {
	return slices.ContainsFunc(t.conditions, func(c condition) bool { return c.Message != "" })
}

// onlyFollows is true for a managed resource that fails for want of another.
func (t trouble) onlyFollows() bool {
	return t.failing && strings.Contains(t.conditions[0].Message, "cannot resolve references")
}
