package readiness

// A Reason says why this function marked a resource or left it. The values are
// printed by the commands and in debug logs, and are stable.
type Reason string

// The reasons for leaving a resource.
const (
	EarlierVerdict       Reason = "EarlierVerdict"
	NotObserved          Reason = "NotObserved"
	Terminating          Reason = "Terminating"
	OwnCheck             Reason = "OwnCheck"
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

// A Verdict is a policy's decision on one resource.
type Verdict struct {
	Policy   *Policy
	Resource Resource

	// Facts is nil for the reason EarlierVerdict, as such a resource is not read.
	Facts *Facts

	Reason Reason

	// By is what selected or excluded the resource, if anything did.
	By Selection

	// NeedsSchema is true if the verdict rests on the schema of the resource's
	// type alone, whether or not that schema has arrived.
	NeedsSchema bool
}

// Marked reports whether the resource is to be marked ready.
func (v Verdict) Marked() bool {
	return v.Reason.marks()
}

// Excluded reports whether a rule or the annotation keeps the resource from being selected.
func (v Verdict) Excluded() bool {
	return v.Reason == Excluded || v.Reason == BadAnnotation
}

// Selected reports whether the resource is marked, or would be with another status.
func (v Verdict) Selected() bool {
	return v.By.Source != ByNothing && !v.Excluded()
}

// AwaitedConditions returns the readyConditions that a verdict of AwaitingConditions waits for.
func (v Verdict) AwaitedConditions() []string {
	return v.Facts.Conditions.unmet(v.By.Rule.readyConditions)
}

// A Selection is one rule, annotation or detection that applies to a resource.
type Selection struct {
	Source Source

	// Rule is nil unless the source is ByRule.
	Rule *Rule
}

// A Source is a way to select a resource.
type Source int

// The values of Source.
const (
	ByNothing Source = iota
	ByRule
	ByAnnotation
	ByKnownKind
	BySchema
)

// IsExactFor reports whether the selection singles out a resource.
func (s Selection) IsExactFor(f *Facts) bool {
	if s.Source == ByRule {
		return s.Rule.IsExactFor(f)
	}
	return s.Source == ByAnnotation
}
