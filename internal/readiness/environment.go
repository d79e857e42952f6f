package readiness

// An Environment is what a caller knows beyond the resources and the input.
type Environment struct {
	View View

	// OtherSteps says what the rest of the pipeline does with a resource.
	OtherSteps func(Resource) OtherSteps

	Schemas Schemas

	// StepAbsent is true if the pipeline lacks our step, so that nothing is marked.
	StepAbsent bool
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

	// OpaqueStep names a step that may mark anything, as we cannot tell what it does.
	OpaqueStep string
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
