package object

import (
	"slices"
	"strconv"
	"time"
)

// A Condition is an entry of status.conditions.
type Condition struct {
	Type, Status, Reason, Message, LastTransitionTime string

	// ObservedGeneration is 0 if the condition states none.
	ObservedGeneration int64
}

// ConditionOf reads an entry of any list of conditions. A status without quotes reads as "true" or "false", and is not True.
func ConditionOf(c *Object) Condition {
	status := String(c, "status")
	if v := Field(c, "status"); v.Kind() == BoolKind {
		status = strconv.FormatBool(v.Bool())
	}
	return Condition{
		String(c, "type"), status, String(c, "reason"), String(c, "message"), String(c, "lastTransitionTime"),
		int64(Number(c, "observedGeneration")),
	}
}

// IsTrue reports whether the condition's status is "True".
func (c Condition) IsTrue() bool {
	return c.Status == "True"
}

// Since returns the time of the last transition, or the zero time.
func (c Condition) Since() time.Time {
	return parseTime(c.LastTransitionTime)
}

// MaxConditions is far more than any controller writes.
const MaxConditions = 1000

// Conditions returns an object's conditions. They are not readable if status.conditions
// is set to anything but a list of at most MaxConditions objects.
func Conditions(o *Object) (all []Condition, readable bool) {
	list := Field(o, "status", "conditions")
	if !IsSet(list) {
		return nil, true
	}
	count := list.Len()
	if list.Kind() != ListKind || count > MaxConditions {
		return nil, false
	}
	all = slices.Grow(all, count)
	for item := range list.Items() {
		c := item.Object()
		if c == nil {
			return nil, false
		}
		all = append(all, ConditionOf(c))
	}
	return all, true
}

// FindCondition returns an object's condition of a type, or the zero Condition.
// If it has several, one that is not True wins.
func FindCondition(o *Object, conditionType string) Condition {
	var found Condition
	all, _ := Conditions(o)
	for _, c := range all {
		if c.Type == conditionType && (found.Type == "" || !c.IsTrue()) {
			found = c
		}
	}
	return found
}

// IsReady reports whether an object has the condition Ready=True.
func IsReady(o *Object) bool {
	return FindCondition(o, "Ready").IsTrue()
}
