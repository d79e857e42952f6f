package object

import (
	"regexp"
	"strings"
)

// A Meaning is what a condition says of its object's health.
type Meaning int

// The values of Meaning.
const (
	// Good says that all is well, or says nothing of health.
	Good Meaning = iota

	// Bad says that something is not so, or not yet.
	Bad

	// Failure says that something has gone wrong.
	Failure
)

// Kubernetes has no list of condition types, so these go by their words.
var (
	// namesAFailure matches a type such as Degraded, or a reason such as ProgressDeadlineExceeded.
	namesAFailure = regexp.MustCompile(`^(Invalid|Failed|ErrorOccurred)|(Failed|Failures?|Errors?|Degraded|Invalid|Stalled|Terminal|Exceeded|Aborted)$`)

	// namesAProblem matches a type that is bad news while True, though nothing may have failed.
	namesAProblem = regexp.MustCompile(`^Partially|(?i:unhealthy|unavailable|unschedulable|missing|mismatch|conflicted|pressure|fallback|orphan(ed)?|warnings?|violations?|recoverable)$`)

	// namesAnActivity matches a type that is often False when all is well.
	namesAnActivity = regexp.MustCompile(`(?i:(reconcil|progress|runn|pend|creat|updat|upgrad|delet|terminat|scal|roll|resiz|issu|provision|migrat|remediat|restart|collect)ing|` +
		`inprogress|paused|suspended|stopped|rolling(update|out)|scaling(up|down)|managed|limited|requested|required|needed)$|^(Active|DisruptionAllowed)$`)

	// hasNot matches NotReady or NonCompliant. denies also matches NoError.
	hasNot = regexp.MustCompile(`No[nt][A-Z]`)
	denies = regexp.MustCompile(`No[nt]?[A-Z]`)
)

// Meaning says whether a condition is good, bad or a failure.
func (c Condition) Meaning() Meaning {
	// A status without its quotes marks nothing, but is no sign of trouble.
	isTrue := c.IsTrue() || c.Status == "true"
	switch whileTrue := c.meaningOfType(); {
	// Argo CD gives its conditions no status, and lists only those that hold.
	case whileTrue != Good && (isTrue || c.Status == ""):
		return whileTrue
	case whileTrue != Good:
		// Such a type often keeps the reason that it had while it was True.
		return Good
	case c.Type == "Synced" && c.Status == "False", !isTrue && c.reasonIsAFailure():
		return Failure
	case c.reasonIsAFailure():
		return Bad
	case isTrue, namesAnActivity.MatchString(c.Type):
		return Good
	}
	return Bad
}

// meaningOfType is what the condition means while it is True. A problem that is denied, as in NoError, is none.
func (c Condition) meaningOfType() Meaning {
	isFailure, isProblem := namesAFailure.MatchString(c.Type), namesAProblem.MatchString(c.Type)
	switch {
	case (isFailure || isProblem) && denies.MatchString(c.Type):
		return Good
	case isFailure, strings.HasSuffix(c.Type, "NotReady"):
		return Failure
	case isProblem, hasNot.MatchString(c.Type):
		return Bad
	}
	return Good
}

func (c Condition) reasonIsAFailure() bool {
	return namesAFailure.MatchString(c.Reason) && !denies.MatchString(c.Reason)
}
