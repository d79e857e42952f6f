package diagnosis

import (
	"os"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// verdictWords start a message. For any other reason, the cause says it all.
var verdictWords = map[readiness.Reason]string{
	readiness.Excluded:             "excluded by $by",
	readiness.BadAnnotation:        `its annotation ` + v1beta1.AnnotationReady + ` is neither "true" nor "false"`,
	readiness.SelfReporting:        "$by matches it, but this kind reports its own health",
	readiness.AwaitingConditions:   "selected by $by, which waits for $unmet to be True",
	readiness.NotReady:             "selected by $by",
	readiness.OtherConditions:      "selected by $by, but it has conditions",
	readiness.UnreadableConditions: "selected by $by, but its conditions are not a list of at most 1,000 objects",
	readiness.Exists:               "selected by $by, with when: Exists",
	readiness.ReadyConditions:      "selected by $by, and its readyConditions are True",
	readiness.ReadyTrue:            "selected by $by, and has Ready=True",
	readiness.NoConditions:         "selected by $by, and has no conditions",
	readiness.NoReadyCondition:     "selected by $by, and has no Ready condition",
}

var sourceWords = map[readiness.Source]string{
	readiness.ByAnnotation: "its annotation",
	readiness.ByKnownKind:  "autoDetect as a known kind",
	readiness.BySchema:     "autoDetect from its schema",
}

const celGate = "--feature-gates=CELHealthcheckCustomizations=true"

const celRule = "function-auto-ready's CEL rule, provided that function runs with " + celGate

// UseCEL is the advice for health that no rule of ours can wait for.
const UseCEL = "give function-auto-ready a CEL rule for it, which needs " + celGate +
	" (function-always-ready's manual shows how, in docs/troubleshooting.md)"

// Message says why the resource is in its state, and what to do about it. It holds
// no value from the resource, and leaves printing the Fix to the caller.
func (d *Diagnosis) Message() string {
	clauses := []string{d.Cause.words}
	// A step that is absent selects nothing, but a bad annotation is bad all the same.
	if !d.stepAbsent || d.Verdict.Reason == readiness.BadAnnotation {
		clauses = []string{verdictWords[d.Verdict.Reason], d.Cause.words}
	}
	clauses = slices.DeleteFunc(clauses, func(s string) bool { return s == "" })
	message := os.Expand(strings.Join(clauses, "; "), func(name string) string { return details[name](d) })
	if d.State() != Ready && d.hasAnUnquotedStatus() {
		message += `. One of its conditions has the status true, and only "True" in quotes counts`
	}
	return message
}

// MessageDespiteTrouble is for a resource that shows trouble. If a step marks it, this names that step, and gives no good news.
func (d *Diagnosis) MessageDespiteTrouble() string {
	const counts = "it counts as ready all the same, by "
	switch d.Cause {
	case MarkedByThisStep:
		return counts + d.selectedBy()
	case MarkedByAnotherStep:
		return counts + d.others.Marker.Actor + d.overriddenCheck()
	case MarkedByItsCheck:
		return counts + "the " + d.check.String()
	}
	return d.Message()
}

// selectedBy names what selected or excluded the resource, such as resources[2].
func (d *Diagnosis) selectedBy() string {
	by := d.Verdict.By
	if by.Source == readiness.ByRule {
		return by.Rule.Path
	}
	return sourceWords[by.Source]
}

func (d *Diagnosis) hasAnUnquotedStatus() bool {
	isUnquoted := func(c object.Condition) bool { return c.Status == "true" }
	return d.Verdict.Facts != nil && slices.ContainsFunc(d.Verdict.Facts.Conditions.All(), isUnquoted)
}
