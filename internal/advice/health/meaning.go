// Package health says what the words of a condition mean. Kubernetes has no list of condition
// types, so there will always be words that it hasn't met, and those raise no alarm.
package health

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Meaning is what a condition says of its object's health.
type Meaning int

// The values of Meaning.
const (
	// Good says that all is well, or is True in words that we don't know.
	Good Meaning = iota

	// Unclear may be worth reading, but is often found on a healthy object.
	Unclear

	// Bad says that something is not so, or not yet.
	Bad

	// Failure says that something has gone wrong.
	Failure
)

// goodNews are the types of condition that are True on a healthy object. Complete is not one, as what is complete may have failed.
var goodNews = []string{
	"Ready", "Available", "Healthy", "Installed", "Established", "Accepted", "Admitted", "Programmed", "Valid", "Reconciled",
	"Applied", "Configured", "Deployed", "Provisioned", "Initialized", "Scheduled", "Bound", "Connected", "Responsive", "Compliant",
	"Synced", "Synchronized", "UpToDate", "Succeeded", "Success", "Successful", "ResolvedRefs", "AbleToScale", "ScalingActive",
}

// These words end a type that is not good news while it is True. Each list is part of a regular expression.
const (
	failureWords = `Failed|Failures?|Errors?|Degraded|Invalid|Stalled|Terminal|Exceeded|Aborted`
	problemWords = `unhealthy|unavailable|unschedulable|conflicted|pressure|violations?`
	caveatWords  = `missing|mismatch|fallback|orphan(ed)?|warnings?`
)

var (
	// namesAFailure matches a type such as Degraded, or a reason such as ProgressDeadlineExceeded.
	namesAFailure = regexp.MustCompile(`^(Invalid|Failed|ErrorOccurred)|(` + failureWords + `)$`)

	// namesAProblem matches a type that is bad news while True, though nothing may have failed. NotRecoverable is one too.
	namesAProblem = regexp.MustCompile(`(?i:` + problemWords + `|recoverable)$`)

	// namesACaveat matches a type that is worth reading while True, though a healthy object may have it.
	namesACaveat = regexp.MustCompile(`^Partially|(?i:` + caveatWords + `)$`)

	// denial matches the first word of NotReady, NonCompliant, NoError or not-ready.
	denial = regexp.MustCompile(`No[nt]?([A-Z])|\bno[nt]?-(.)`)

	// isOnlyBadNews matches all that follows the denial in NoError, NotDegraded, NotInError or NoWarnings.
	isOnlyBadNews = regexp.MustCompile(`^(?i:(in-?)?(` + failureWords + `|` + problemWords + `|` + caveatWords + `))$`)

	// deniesThemAll matches NoSyncErrors, which says that there are none. NoCredentialsError may say so too, or be one.
	deniesThemAll = regexp.MustCompile(`No[A-Z]\w*(Errors|Failures|Violations|Warnings)$`)
)

// askedFor are the reasons of a condition that only tells what a user has asked for.
var askedFor = []string{"ReconcilePaused", "ScalingDisabled"}

// MeaningOf says what a condition means, whatever else its object says.
func MeaningOf(c object.Condition) Meaning {
	// A status without its quotes marks nothing, but is no sign of trouble.
	isTrue := c.IsTrue() || c.Status == "true"

	switch whileTrue := meaningWhileTrue(c.Type); {
	case whileTrue == Good:
	// Argo CD gives its conditions no status, and lists only those that hold.
	case isTrue, c.Status == "":
		return whileTrue
	case whileTrue == Unclear && denial.MatchString(c.Type):
		// False may be the bad news, as in NoConflicts.
	default:
		// Such a type often keeps the reason that it had while it was True.
		return Good
	}

	hasFailed := namesAFailure.MatchString(c.Reason) && meaningWhileTrue(c.Reason) == Failure
	switch {
	case isTrue && hasFailed:
		return Bad
	case isTrue:
		return Good
	case slices.Contains(askedFor, c.Reason):
		return Unclear
	case hasFailed, c.Type == "Synced" && c.Status == "False":
		return Failure
	// A part that doesn't apply to an object is often left Unknown.
	case IsAboutAPart(c.Type) && c.Status != "False":
		return Unclear
	case IsGoodNews(c.Type):
		return Bad
	}
	return Unclear
}

// meaningWhileTrue is Good for any type that we don't know to be otherwise.
func meaningWhileTrue(conditionType string) Meaning {
	switch {
	case conditionType == "NonStructuralSchema":
		return Bad
	case denial.MatchString(conditionType):
		return meaningOfADenial(conditionType)
	}
	return meaningOfItsWords(conditionType)
}

func meaningOfItsWords(conditionType string) Meaning {
	switch {
	case namesAFailure.MatchString(conditionType):
		return Failure
	case namesAProblem.MatchString(conditionType):
		return Bad
	case namesACaveat.MatchString(conditionType):
		return Unclear
	}
	return Good
}

// meaningOfADenial takes a Not to deny only the word after it. So NotFailed is good news, and SecretNotFoundError a failure.
func meaningOfADenial(conditionType string) Meaning {
	all := denial.FindAllStringSubmatchIndex(conditionType, -1)
	last := all[len(all)-1]
	before, denied := conditionType[:last[0]], conditionType[max(last[2], last[4]):]
	isANo := conditionType == before+"No"+denied && !strings.HasPrefix(denied, "Such")
	switch {
	case strings.HasPrefix(before, "Failed"), strings.HasPrefix(before, "Invalid"):
		return Failure
	case isOnlyBadNews.MatchString(denied), deniesThemAll.MatchString(conditionType):
		return Good
	case strings.HasSuffix(conditionType, "NotReady"):
		return Failure
	case meaningOfItsWords(conditionType) != Good && !isANo:
		return meaningOfItsWords(conditionType)
	case endsInGoodNews(conditionType):
		return Bad
	}
	// It denies something, as SecretNotFound does, and we can't tell whether that is wanted.
	return Unclear
}

// IsKnownToBeGood is true for a condition that says all is well in words that we know, such as Available=True or Degraded=False.
func IsKnownToBeGood(c object.Condition) bool {
	switch {
	case MeaningOf(c) != Good:
		return false
	case c.IsTrue():
		return IsGoodNews(c.Type) || EndsARollout(c)
	}
	return c.Status == "False"
}

// EndsARollout is true for Progressing where it works as on a Deployment: True, unless a rollout fails.
func EndsARollout(c object.Condition) bool {
	return c.Type == "Progressing" && c.IsTrue() && IsGoodNews(c.Reason)
}

// IsGoodNews is true for a type in goodNews, one that ends in such a word, or one that denies a failure.
func IsGoodNews(conditionType string) bool {
	if deniesAFailure.MatchString(conditionType) {
		return true
	}
	return endsInGoodNews(conditionType) && !IsBadNews(conditionType)
}

var deniesAFailure = regexp.MustCompile(`^(NoErrors?|NoFailures?|NotFailed|NotDegraded)$`)

// IsAboutAPart is true for good news such as DatabaseReady, which speaks for one part of its object.
func IsAboutAPart(conditionType string) bool {
	return endsInGoodNews(conditionType) && !slices.Contains(goodNews, conditionType)
}

// IsBadNews is true for a type that may be bad news while it is True, so that no rule can wait for it.
func IsBadNews(conditionType string) bool {
	return meaningWhileTrue(conditionType) != Good
}

// endsInGoodNews is true for Ready, SourceSynchronized or example.org/app-ready, and not for Unhealthy.
func endsInGoodNews(conditionType string) bool {
	lastWord := conditionType[strings.LastIndexAny(conditionType, "./-")+1:]
	return slices.ContainsFunc(goodNews, func(word string) bool {
		return strings.HasSuffix(lastWord, word) || strings.EqualFold(lastWord, word)
	})
}
