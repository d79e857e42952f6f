package diagnosis

import (
	"os"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/health"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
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

// RestoreCheck says how to make an XR wait for a readiness check that function-auto-ready overrides.
const RestoreCheck = "repeat the check, with no base, in a patch-and-transform step after function-auto-ready"

const celGate = "--feature-gates=CELHealthcheckCustomizations=true"

// UseCEL is the advice for health that no rule of ours can wait for.
const UseCEL = "give function-auto-ready a CEL rule for it, which needs " + celGate +
	" (function-always-ready's manual has such rules, in docs/troubleshooting.md)"

// Message says why the resource is in its state, and what to do about it. It holds
// no value from the resource, and leaves printing the Fix to the caller.
func (d *Diagnosis) Message() string {
	clauses := []string{d.Cause.words}
	// A step that is absent selects nothing, but a bad annotation is bad all the same.
	if !d.stepAbsent || d.Verdict.Reason == readiness.BadAnnotation {
		clauses = []string{verdictWords[d.Verdict.Reason], d.Cause.words}
	}
	clauses = slices.DeleteFunc(clauses, func(s string) bool { return s == "" })
	message := os.Expand(strings.Join(clauses, "; "), d.detail)
	if f := d.Verdict.Facts; d.State() != Ready && f != nil && slices.ContainsFunc(f.Conditions.All(), isMistyped) {
		message += `. One of its conditions has the status true, and only "True" in quotes counts`
	}
	return message
}

// SelectedBy names what selected or excluded the resource, such as resources[2].
func (d *Diagnosis) SelectedBy() string {
	by := d.Verdict.By
	if by.Source == readiness.ByRule {
		return by.Rule.Path
	}
	return sourceWords[by.Source]
}

func isMistyped(c object.Condition) bool {
	return c.Status == "true"
}

// detail returns what a $name stands for in the words of a verdict or a cause.
func (d *Diagnosis) detail(name string) string {
	f := d.Verdict.Facts
	switch name {
	case "by":
		return d.SelectedBy()
	case "unmet":
		return text.Names(d.Verdict.AwaitedConditions())
	case "actor":
		return d.others.Actor
	case "passed":
		return d.whatItPassed()
	case "mayMark":
		if d.others.MarkingStep != "" {
			return "a ready annotation in step " + text.Quote(d.others.MarkingStep) + " may mark it"
		}
		return "no step that we know marks it, but step " + text.Quote(d.others.UnknownStep) + " may"
	case "holdingStep":
		return text.Quote(d.others.HoldingStep)
	case "writer":
		return text.Quote(d.others.Writer)
	case "check":
		return d.check.String()
	case "celRule":
		return "function-auto-ready's CEL rule, provided that function runs with " + celGate
	case "overridingCheck":
		return d.overriddenCheck()
	case "despiteItsCheck":
		if d.checkResult == pipeline.CheckFails {
			return ", though it fails the " + d.check.String()
		}
	case "markingSteps":
		if d.check != nil {
			return "its readiness check"
		}
		return "function-auto-ready and function-always-ready"
	case "needs":
		return d.autoReadyNeeds()
	case "autoReadyNeeds":
		return d.others.AutoReadyNeeds
	case "counts":
		if d.reported == reportedUnready {
			return "counts it unready"
		}
		return "counts more unready resources than we can account for"
	case "mendAnnotation":
		andAddStep := onlyIf(d.stepAbsent, ", and add function-always-ready to the pipeline")
		if object.IsString(f.Annotation(v1beta1.AnnotationReady)) {
			return "correct it" + andAddStep
		}
		return "quote it" + andAddStep + ". Crossplane drops all of a resource's annotations when one is not a string"
	case "statusSign":
		if d.peerHasStatus {
			return "another of its kind has one"
		}
		return "its schema declares one or allows any field"
	case "ready":
		if f.Conditions.HasReady() {
			return "its Ready condition is not True"
		}
		return "it has no Ready condition yet"
	case "unread":
		return d.unreadConditions()
	case "lacking":
		return text.Names(f.Conditions.Unmet(d.awaited))
	case "health":
		return whereHealthIs(f)
	case "noStep":
		// The server does not know what the other steps read.
		if d.view == FromRequest {
			return "no step has marked it, and nothing in this one"
		}
		return "no step"
	case "howToJudge":
		return howToJudge(f)
	case "healthField":
		return text.Word(healthBesideConditions(f, d.awaited))
	case "conditionsPath":
		return f.ConditionsElsewhere()
	case "policy":
		return readinessPolicy(f)
	case "wrappedKind":
		return text.Word(wrappedBy(f).GroupKind.Kind)
	}
	return ""
}

// whatItPassed says why another step marks the resource.
func (d *Diagnosis) whatItPassed() string {
	switch needs, _ := pipeline.AutoReadyNeeds(d.Verdict.Resource); {
	case d.others.Action == pipeline.MarksOnExistence:
		return "exists"
	case d.Verdict.Facts.Conditions.IsReady():
		return "has Ready=True"
	default:
		return "has " + needs
	}
}

func onlyIf(condition bool, words string) string {
	if condition {
		return words
	}
	return ""
}

// unreadConditions names the conditions that the fix would not look at.
func (d *Diagnosis) unreadConditions() string {
	conditions := d.Verdict.Facts.Conditions
	read := map[string]bool{}
	for _, p := range d.Fix.ReadyConditions {
		for _, c := range conditions.Matching(p) {
			read[c.Type] = true
		}
	}
	unread := slices.DeleteFunc(typesOf(conditions.All()), func(t string) bool { return read[t] })
	return onlyIf(len(unread) > 0, ". That rule won't read "+text.Names(unread))
}

// healthFields are named first among status fields, as only a few fit in a message.
var healthFields = []string{"phase", "health", "state", "status"}

func whereHealthIs(f *readiness.Facts) string {
	if len(f.Conditions.All()) > 0 {
		return "its conditions, " + text.Names(typesOf(f.Conditions.All()))
	}
	if path := f.ConditionsElsewhere(); path != "" {
		return "its conditions, which are under " + path
	}
	status := object.Struct(f.Observed, "status")
	fields := slices.DeleteFunc(slices.Clone(healthFields), func(name string) bool { return !object.Has(status, name) })
	for _, name := range status.Keys() {
		if !slices.Contains(healthFields, name) {
			fields = append(fields, name)
		}
	}
	return "its status" + onlyIf(len(fields) > 0, ", which has "+text.Names(fields))
}

func typesOf(conditions []object.Condition) []string {
	var types []string
	for _, c := range conditions {
		types = append(types, c.Type)
	}
	return types
}

// autoReadyNeeds says what function-auto-ready waits for and, if that may never come, how to stop waiting.
func (d *Diagnosis) autoReadyNeeds() string {
	needs, never := pipeline.AutoReadyNeeds(d.Verdict.Resource)
	if never == nil || d.Verdict.Excluded() || d.hasWarning {
		return needs
	}
	rule := never.Rule
	rule.Name = d.Verdict.Resource.Name
	return needs + ". " + never.Words + ". To count it ready without that check, " +
		onlyIf(d.stepAbsent, "add function-always-ready, and ") + "add to resources: " + d.RuleToAdd(rule)
}

// overriddenCheck is empty unless another step marks the resource over its own check.
func (d *Diagnosis) overriddenCheck() string {
	if !d.OverridesCheck() {
		return ""
	}
	whichFails := onlyIf(d.checkResult == pipeline.CheckFails, ", which it fails")
	return ". That overrides the " + d.check.String() + whichFails + ". To wait for it, " + RestoreCheck
}

// howToJudge offers CEL, which is an alpha feature, only if there is no condition that a rule could wait for.
func howToJudge(f *readiness.Facts) string {
	mayTellOfHealth := func(c object.Condition) bool { return c.Type != "" && !health.IsBadNews(c.Type) }
	if slices.ContainsFunc(f.Conditions.All(), mayTellOfHealth) {
		return "add a rule whose readyConditions are those that are True only while it is healthy"
	}
	return UseCEL
}
