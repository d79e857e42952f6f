package readiness

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Conditions are those of a live object that say something about its health. Only a summary
// is kept, since a request holds all of its resources at once.
type Conditions struct {
	live    *object.Object
	kind    *KindEntry
	summary conditionSummary
}

type conditionSummary int

const (
	noConditions    conditionSummary = iota // absent, null or empty
	otherConditions                         // none of type Ready
	readyTrue
	readyNotTrue
	unreadable // not a list of objects, or too long a one
)

func readConditions(live *object.Object, kind *KindEntry) Conditions {
	c := Conditions{live: live, kind: kind}
	all, readable := c.read()
	isReady := func(c object.Condition) bool { return c.Type == "Ready" }
	isUnready := func(c object.Condition) bool { return c.Type == "Ready" && !c.IsTrue() }
	switch {
	case !readable:
		c.summary = unreadable
	case slices.ContainsFunc(all, isUnready):
		c.summary = readyNotTrue
	case slices.ContainsFunc(all, isReady):
		c.summary = readyTrue
	case slices.ContainsFunc(all, kind.isAReasonToWait):
		c.summary = otherConditions
	}
	return c
}

func (c Conditions) read() (all []object.Condition, readable bool) {
	all, readable = object.Conditions(c.live)
	if c.kind.ignores != nil {
		all = slices.DeleteFunc(all, c.kind.ignores)
	}
	return all, readable
}

// All returns the conditions, or none if they are unreadable.
func (c Conditions) All() []object.Condition {
	all, _ := c.read()
	return all
}

// HasReady is true if there is a Ready condition, whatever its status.
func (c Conditions) HasReady() bool {
	return c.summary == readyTrue || c.summary == readyNotTrue
}

// IsReady is true for Ready=True.
func (c Conditions) IsReady() bool {
	return c.summary == readyTrue
}

// has is true if there is a condition of a type.
func (c Conditions) has(conditionType string) bool {
	return slices.ContainsFunc(c.All(), func(condition object.Condition) bool { return condition.Type == conditionType })
}

// Unmet returns those of some readyConditions that match no condition, or one that is not True.
func (c Conditions) Unmet(readyConditions []string) []string {
	return c.unmet(patterns(readyConditions...))
}

func (c Conditions) unmet(readyConditions []pattern) []string {
	var unmet []string
	all := c.All()
	for _, p := range readyConditions {
		matches := func(condition object.Condition) bool { return p.matches(condition.Type) }
		fails := func(condition object.Condition) bool { return matches(condition) && !condition.IsTrue() }
		if !slices.ContainsFunc(all, matches) || slices.ContainsFunc(all, fails) {
			unmet = append(unmet, p.String())
		}
	}
	return unmet
}
