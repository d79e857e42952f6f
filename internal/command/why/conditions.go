package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A condition is one from any list of conditions under status.
type condition struct {
	object.Condition

	// path is that of the list, or empty for status.conditions.
	path string
}

func (c condition) isOfAWrappedObject() bool {
	return strings.Contains(c.path, ".status.")
}

// maxDepth is how far below status we look for conditions.
const maxDepth = 8

// notHealth are keys whose values we never read, wherever they are in a status. An Object's status holds all of what it wraps.
var notHealth = []string{"spec", "data", "stringData", "binaryData", "metadata"}

// conditionsIn returns the conditions at or below a path, those of status.conditions first.
func conditionsIn(v object.Value, path string, depth int) []condition {
	if depth == 0 {
		return nil
	}
	var found []condition
	for i, item := range slices.Collect(v.Items()) {
		c := condition{object.ConditionOf(item.Object()), path}
		switch {
		case !isACondition(item.Object(), path):
			found = append(found, conditionsIn(item, fmt.Sprintf("%s[%d]", path, i), depth-1)...)
		case path == "status.conditions":
			found = append(found, condition{Condition: c.Condition})
		default:
			found = append(found, c)
		}
	}

	o := v.Object()
	isWrapped := path != "status" && isAWholeObject(o)
	for _, key := range o.Keys() {
		isOutsideItsStatus := isWrapped && key != "status"
		if isOutsideItsStatus || slices.Contains(notHealth, key) {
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

// isACondition takes an item of the list at a path. A provider's status also has lists of that name that are part of a spec,
// such as an IAM policy's.
func isACondition(item *object.Object, path string) bool {
	if path == "status.conditions" {
		return item != nil
	}
	hasAStatus := slices.Contains([]string{"True", "False", "Unknown"}, object.String(item, "status"))
	return hasAStatus && strings.HasSuffix(strings.ToLower(path), "conditions")
}

// isAWholeObject is true for one that a status holds, as an Object's holds what it wraps.
func isAWholeObject(o *object.Object) bool {
	return object.Has(o, "apiVersion") && object.Has(o, "kind") && object.Has(o, "metadata")
}
