// Package diagnosis says why a composed resource is not ready, and how to fix that. It
// explains a verdict of package readiness, and never changes one. It has no I/O.
//
// Five things describe a resource:
//
//   - Its verdict's Reason says why our step marked it or left it.
//   - A Report is how Crossplane last counted it. Only the why command has that.
//   - Its Cause is why it is ready or not in the whole pipeline. Diagnose finds that from the
//     Evidence: the verdict, the report, and what the other steps do.
//   - Its State is one of five groups of causes, and says who has to act.
//   - Its Fix is a rule to add, where one is safe.
package diagnosis

import "github.com/crossplane-contrib/function-always-ready/internal/readiness"

// Evidence is all that a caller knows of one resource.
type Evidence struct {
	// Verdict is that of our step. If StepAbsent is true, it is what the step would say.
	Verdict    readiness.Verdict
	StepAbsent bool

	Others   OtherSteps
	Reported Report

	// HasWarning is true if the resource has a Warning event, so that it may not be healthy.
	HasWarning bool

	View    View
	Schemas readiness.Schemas
}

// A View is where the resources come from.
type View int

// The values of View.
const (
	// FromRequest is the server's view: the earlier steps have run, and the only
	// schemas are those that it asked for.
	FromRequest View = iota

	// FromFiles has no schemas.
	FromFiles

	// FromCluster can read the schema of any type.
	FromCluster
)

// A Report is how Crossplane counted a resource at its last reconcile.
type Report int

// The values of Report.
const (
	NotReported Report = iota
	ReportedReady
	ReportedUnready

	// XRIsReady proves nothing about the resource, as a step can force the XR's own flag.
	XRIsReady
)

// OtherSteps is what the rest of a pipeline does with one resource.
type OtherSteps struct {
	// Action is the most that any of them is known to do, and Actor the one that
	// does it, in words. ActorMayBeOld is true for function-auto-ready of an unknown version.
	Action        Action
	Actor         string
	ActorMayBeOld bool

	// Check describes a readiness check that the author gave the resource in
	// function-patch-and-transform. While it fails, other steps can still mark.
	Check string

	// AutoReadyWouldCheck is true if no function-auto-ready step counts for the resource,
	// and one would have a check for its type.
	AutoReadyWouldCheck bool

	// AutoReadyNeeds is the version that has the check, if the installed one is older.
	AutoReadyNeeds string

	// Writer names the step that writes the resource anew, which drops the marks of all
	// the steps before it. The flags say which functions run only before it.
	Writer                          string
	OursTooEarly, AutoReadyTooEarly bool

	// These name steps whose ready annotation may make the resource ready, or unready.
	MarkingStep, HoldingStep string

	// UnknownStep names a step that may mark anything, as we cannot tell what it does.
	UnknownStep string

	// RunsNoFunction is true for a Composition whose mode is Resources.
	RunsNoFunction bool
}

// An Action is what another step does with a resource.
type Action int

// The values of Action. Where two apply, the greater one decides.
const (
	NoAction Action = iota
	MarksOnReadyTrue
	JudgesHealth // by one of function-auto-ready's own checks
	MarksOnExistence
	JudgesByCEL
)
