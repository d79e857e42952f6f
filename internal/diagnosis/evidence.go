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
)

// OtherSteps is what the rest of a pipeline does with one resource.
type OtherSteps struct {
	// Action is the most that any of them is known to do, and Actor the one that
	// does it, in words.
	Action Action
	Actor  string

	// AutoReadyWouldCheck is true if the pipeline lacks function-auto-ready, and
	// that has a check for the resource's type.
	AutoReadyWouldCheck bool

	// AnnotatingStep names a step whose ready annotation may apply to the resource.
	AnnotatingStep string

	// UnknownStep names a step that may mark anything, as we cannot tell what it does.
	UnknownStep string
}

// An Action is what another step does with a resource.
type Action int

// The values of Action. A greater one marks a resource sooner.
const (
	NoAction Action = iota
	MarksOnReadyTrue
	JudgesHealth
	MarksOnExistence
)
