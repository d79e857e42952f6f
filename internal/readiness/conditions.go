package readiness

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// conditions are those of a live object that say something about its health.
type conditions struct {
	all     []object.Condition
	summary conditionSummary
}

type conditionSummary int

const (
	noConditions    conditionSummary = iota // absent, null or empty
	otherConditions                         // none of type Ready
	readyTrue
	readyNotTrue
	unreadable // not a list of objects
)

func readConditions(r Resource) conditions {
	all, readable := object.Conditions(r.Observed)
	if r.Type().GroupKind() == disruptionBudget {
		// DisruptionAllowed says whether a Pod may be evicted now, not whether the budget works.
		all = slices.DeleteFunc(all, func(c object.Condition) bool { return c.Type == "DisruptionAllowed" && !isFailedBudgetSync(c) })
	}

	c := conditions{all: all}
	switch {
	case !readable:
		c.summary = unreadable
	case slices.ContainsFunc(all, func(c object.Condition) bool { return c.Type == "Ready" && !c.IsTrue() }):
		c.summary = readyNotTrue
	case slices.ContainsFunc(all, func(c object.Condition) bool { return c.Type == "Ready" }):
		c.summary = readyTrue
	case len(all) > 0:
		c.summary = otherConditions
	}
	return c
}

func isFailedBudgetSync(c object.Condition) bool {
	return c.Type == "DisruptionAllowed" && c.Reason == "SyncFailed"
}

func (c conditions) hasReady() bool {
	return c.summary == readyTrue || c.summary == readyNotTrue
}

// satisfies is true if the pattern matches a condition, and all that it matches are True.
func (c conditions) satisfies(p pattern) bool {
	matched := false
	for _, condition := range c.all {
		if !p.matches(condition.Type) {
			continue
		}
		if !condition.IsTrue() {
			return false
		}
		matched = true
	}
	return matched
}

// unsatisfied returns the patterns that the conditions do not satisfy.
func (c conditions) unsatisfied(patterns []pattern) []string {
	var missing []string
	for _, p := range patterns {
		if !c.satisfies(p) {
			missing = append(missing, p.String())
		}
	}
	return missing
}

// has is true if the pattern matches a condition, whatever its status.
func (c conditions) has(p pattern) bool {
	return slices.ContainsFunc(c.all, func(condition object.Condition) bool { return p.matches(condition.Type) })
}
