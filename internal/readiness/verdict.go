package readiness

// A Reason says why this function marked a resource or left it. The values are
// printed by the commands and in debug logs, and are stable.
type Reason string

// The reasons for leaving a resource.
const (
	EarlierVerdict       Reason = "EarlierVerdict"
	NotObserved          Reason = "NotObserved"
	Terminating          Reason = "Terminating"
	Excluded             Reason = "Excluded"
	BadAnnotation        Reason = "BadAnnotation"
	NotSelected          Reason = "NotSelected"
	SelfReporting        Reason = "SelfReporting"
	AwaitingConditions   Reason = "AwaitingConditions"
	NotReady             Reason = "NotReady"
	OtherConditions      Reason = "OtherConditions"
	UnreadableConditions Reason = "UnreadableConditions"
)

// The reasons for marking a resource.
const (
	Exists           Reason = "Exists"
	ReadyConditions  Reason = "ReadyConditions"
	ReadyTrue        Reason = "ReadyTrue"
	NoConditions     Reason = "NoConditions"
	NoReadyCondition Reason = "NoReadyCondition"
)

func (r Reason) marks() bool {
	return r == Exists || r == ReadyConditions || r == ReadyTrue || r == NoConditions || r == NoReadyCondition
}

// A Verdict is this function's decision on one resource.
type Verdict struct {
	Reason Reason

	// NeedsSchema is true if the verdict rests on the schema of the resource's
	// type alone, whether or not that schema has arrived.
	NeedsSchema bool

	// by is what selected or excluded the resource, if anything did.
	by selection
}

// Marked reports whether the resource is to be marked ready.
func (v Verdict) Marked() bool {
	return v.Reason.marks()
}

// A selection is one rule, annotation or detection that applies to a resource.
type selection struct {
	source source

	// rule is nil unless the source is byRule.
	rule *rule
}

type source int

const (
	byNothing source = iota
	byRule
	byAnnotation
	byKnownKind
	bySchema
)

func (s selection) hasReadyConditions() bool {
	return s.source == byRule && len(s.rule.readyConditions) > 0
}

func (s selection) isExactFor(f *facts) bool {
	return s.source == byAnnotation || s.source == byRule && s.rule.isExactFor(f)
}
