package checks

import (
	"iter"
	"math"
	"slices"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/fieldpath"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// This file tests a readiness check on a live object, as function-patch-and-transform does.
// With FUNCTIONS_DIR, make render holds it to the real function. Check.MayNeverMark has the one difference.

// A Result is how a resource fares in a readiness check of its own.
type Result int

// The values of Result.
const (
	NoCheck Result = iota
	Passes
	Fails

	// NeedsData is for a Secret of which we have only the metadata.
	NeedsData
)

// Result tests a whole object. A nil Check has the result NoCheck.
func (c *Check) Result(live *object.Object) Result {
	if c == nil {
		return NoCheck
	}
	for part := range c.parts() {
		if !passes(part, live) {
			return Fails
		}
	}
	return Passes
}

// ResultWithoutData tests a Secret of which we have only the type and the metadata.
func (c *Check) ResultWithoutData(secret *object.Object) Result {
	if c == nil {
		return NoCheck
	}
	result := Passes
	for part := range c.parts() {
		if readsData(part) {
			result = NeedsData
		} else if !passes(part, secret) {
			return Fails
		}
	}
	return result
}

// parts yields each thing that must pass.
func (c *Check) parts() iter.Seq[*object.Object] {
	return func(yield func(*object.Object) bool) {
		for _, l := range c.lists {
			for part := range l.parts.Items() {
				if !yield(part.Object()) {
					return
				}
			}
		}
	}
}

// readsData is true for a valid check of a Secret's field outside of its type and metadata.
func readsData(check *object.Object) bool {
	checkType := object.String(check, "type")
	if !isValidCheck(check) || checkType == "None" || checkType == "MatchCondition" {
		return false
	}
	path, err := fieldpath.Parse(object.String(check, "fieldPath"))
	return err == nil && len(path) > 0 && !slices.Contains([]string{"apiVersion", "kind", "metadata"}, path[0].Field)
}

func passes(check, live *object.Object) bool {
	if !isValidCheck(check) {
		return false
	}
	checkType := object.String(check, "type")
	switch checkType {
	case "None":
		return true
	case "MatchCondition":
		want := object.ConditionOf(object.Struct(check, "matchCondition"))
		return statusOfCondition(live, want.Type) == want.Status
	}

	found := valueAt(live, object.String(check, "fieldPath"))
	switch checkType {
	case "MatchString":
		return object.IsString(found) && found.Text() == object.String(check, "matchString")
	case "MatchInteger":
		return isInteger(found) && found.Number() == object.Number(check, "matchInteger")
	case "MatchTrue":
		return found.Kind() == object.BoolKind && found.Bool()
	case "MatchFalse":
		return found.Kind() == object.BoolKind && !found.Bool()
	}
	// For all its name, NonEmpty passes on "" and on null.
	return found.Kind() != object.Absent
}

// valueAt is Absent for a path that is invalid, or leads through a value of another type.
func valueAt(live *object.Object, path string) object.Value {
	segments, err := fieldpath.Parse(path)
	if err != nil {
		return object.Value{}
	}
	// An empty path leads to the object itself, which only NonEmpty passes.
	found := live.Value()
	for _, s := range segments {
		if s.Type == fieldpath.SegmentIndex {
			found = found.Item(s.Index)
		} else {
			found = object.Field(found.Object(), s.Field)
		}
	}
	return found
}

// statusOfCondition goes by the first condition of a type, and is "Unknown" if there is none.
// It is "" for an object whose status is absent, or would not decode into Crossplane's type for conditions.
func statusOfCondition(live *object.Object, conditionType string) string {
	status := object.Field(live, "status")
	list := object.Field(status.Object(), "conditions")
	if status.Kind() == object.Absent || !isUnsetOr(status, object.ObjectKind) || !isUnsetOr(list, object.ListKind) {
		return ""
	}
	var first *object.Object
	for item := range list.Items() {
		if !decodesAsACondition(item) {
			return ""
		}
		if first == nil && object.String(item.Object(), "type") == conditionType {
			first = item.Object()
		}
	}
	if first == nil {
		return "Unknown"
	}
	return object.String(first, "status")
}

func decodesAsACondition(item object.Value) bool {
	c := item.Object()
	if since := object.Field(c, "lastTransitionTime"); object.IsSet(since) {
		if _, err := time.Parse(time.RFC3339, since.Text()); err != nil {
			return false
		}
	}
	return isUnsetOr(item, object.ObjectKind) && hasOnlyStringsAt(c, "type", "status", "reason", "message") &&
		isUnsetOrInteger(object.Field(c, "observedGeneration"))
}

// isValidCheck is false for a check that makes function-patch-and-transform fail.
func isValidCheck(check *object.Object) bool {
	if !decodesAsACheck(check) {
		return false
	}
	has := func(field string) bool { return object.IsSet(object.Field(check, field)) }
	switch object.String(check, "type") {
	case "None":
		return true
	case "MatchCondition":
		return object.String(check, "matchCondition", "type") != "" && object.String(check, "matchCondition", "status") != ""
	case "MatchString":
		return has("fieldPath") && has("matchString")
	case "MatchInteger":
		return has("fieldPath") && has("matchInteger")
	case "NonEmpty", "MatchTrue", "MatchFalse":
		return has("fieldPath")
	}
	return false
}

func decodesAsACheck(check *object.Object) bool {
	condition := object.Field(check, "matchCondition")
	return hasNoKeysBut(check, "type", "fieldPath", "matchString", "matchInteger", "matchCondition") &&
		hasOnlyStringsAt(check, "fieldPath", "matchString") &&
		isUnsetOrInteger(object.Field(check, "matchInteger")) &&
		isUnsetOr(condition, object.ObjectKind) &&
		hasNoKeysBut(condition.Object(), "type", "status") &&
		hasOnlyStringsAt(condition.Object(), "type", "status")
}

func hasNoKeysBut(o *object.Object, keys ...string) bool {
	return !slices.ContainsFunc(o.Keys(), func(key string) bool { return !slices.Contains(keys, key) })
}

func hasOnlyStringsAt(o *object.Object, keys ...string) bool {
	return !slices.ContainsFunc(keys, func(key string) bool { return !isUnsetOr(object.Field(o, key), object.StringKind) })
}

func isUnsetOr(v object.Value, kind object.Kind) bool {
	return !object.IsSet(v) || v.Kind() == kind
}

func isUnsetOrInteger(v object.Value) bool {
	return !object.IsSet(v) || isInteger(v)
}

func isInteger(v object.Value) bool {
	return v.Kind() == object.NumberKind && v.Number() == math.Trunc(v.Number())
}
