package readiness

// A Reason says why a resource was marked or left. The values are printed by
// explain and in debug logs, and are stable.
type Reason string

// The reasons, with their line in the decision table.
const (
	EarlierVerdict       Reason = "EarlierVerdict"       // 1
	NotObserved          Reason = "NotObserved"          // 2
	Terminating          Reason = "Terminating"          // 3
	Excluded             Reason = "Excluded"             // 4
	BadAnnotation        Reason = "BadAnnotation"        // 4
	NotSelected          Reason = "NotSelected"          // 5
	Exists               Reason = "Exists"               // 6
	ReadyTrue            Reason = "ReadyTrue"            // 7
	SelfReporting        Reason = "SelfReporting"        // 8
	NoConditions         Reason = "NoConditions"         // 9
	NoReadyCondition     Reason = "NoReadyCondition"     // 9
	NotReady             Reason = "NotReady"             // 10
	OtherConditions      Reason = "OtherConditions"      // 10
	UnreadableConditions Reason = "UnreadableConditions" // 10
)

func (r Reason) marks() bool {
	return r == Exists || r == ReadyTrue || r == NoConditions || r == NoReadyCondition
}

// What can select or exclude a resource, besides a rule.
const (
	byAnnotation = "its annotation"
	byKnownKinds = "autoDetect as a known kind"
	bySchema     = "autoDetect from its schema"
)

// A Verdict is the decision on one resource.
type Verdict struct {
	Reason Reason

	// By is what selected or excluded the resource, such as resources[2].
	By string

	// NeedsSchema is true if the verdict rests on the schema of the resource's
	// type alone, whether or not that schema has arrived.
	NeedsSchema bool
}

// Marked reports whether the resource is to be marked ready.
func (v Verdict) Marked() bool {
	return v.Reason.marks()
}
