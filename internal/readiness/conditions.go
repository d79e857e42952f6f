package readiness

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// conditions is all that the decision needs to know of status.conditions.
type conditions int

const (
	noConditions    conditions = iota // absent, null or empty
	otherConditions                   // none of type Ready
	readyTrue
	readyNotTrue
	unreadable // not a list of objects
)

func conditionsOf(o *structpb.Struct) conditions {
	v := object.Field(o, "status", "conditions")
	if object.IsSet(v) && v.GetListValue() == nil {
		return unreadable
	}
	found := noConditions
	for _, item := range v.GetListValue().GetValues() {
		// The constants rise in precedence, so Ready=False beats a second Ready=True.
		found = max(found, conditionOf(item.GetStructValue()))
	}
	return found
}

func conditionOf(c *structpb.Struct) conditions {
	switch {
	case c == nil:
		return unreadable
	case object.String(c, "type") != "Ready":
		return otherConditions
	case object.String(c, "status") == "True":
		return readyTrue
	}
	return readyNotTrue
}

func (c conditions) hasReady() bool {
	return c == readyTrue || c == readyNotTrue
}

// IsReady reports whether an object has the condition Ready=True.
func IsReady(o *structpb.Struct) bool {
	return conditionsOf(o) == readyTrue
}
