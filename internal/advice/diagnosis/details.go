package diagnosis

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/health"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// details fill in each $name in the words of a verdict or a cause.
var details = map[string]func(d *Diagnosis) string{
	"by":    (*Diagnosis).selectedBy,
	"unmet": func(d *Diagnosis) string { return text.Names(d.Verdict.AwaitedConditions()) },

	// These are for a pipeline that may repeat a step.
	"inEveryRun":   (*Diagnosis).inEveryRun,
	"addAutoReady": func(d *Diagnosis) string { return text.Capitalize(d.howToAddAutoReady()) },
	"askWhy": func(d *Diagnosis) string {
		// The server can't see whether a template makes a check that the known kinds would override.
		return onlyIf(d.EarlierStepsRan, ". The why command tells whether it is safe to change that")
	},
	"useCEL": (*Diagnosis).useCEL,

	// These are about the other steps.
	"actor":             func(d *Diagnosis) string { return d.others.Marker.Actor },
	"passed":            (*Diagnosis).whatItPassed,
	"mayMark":           (*Diagnosis).whatMayMarkIt,
	"holdingStep":       func(d *Diagnosis) string { return text.Quote(d.others.Doubts.HoldingStep) },
	"writer":            func(d *Diagnosis) string { return text.Quote(d.others.Writer.Step) },
	"autoReadyWaitsFor": func(d *Diagnosis) string { return pipeline.AutoReadyWaitsFor(d.Verdict.Resource) },
	"endlessWait":       (*Diagnosis).howToEndTheWait,
	"newerVersion":      func(d *Diagnosis) string { return d.others.AutoReady.NewerVersion },
	"counts": func(d *Diagnosis) string {
		return either(d.reported == reportedUnready, "counts it unready", "counts more unready resources than we can account for")
	},
	"noStep": func(d *Diagnosis) string {
		// From within a pipeline, we see what the other steps did, but not what they read.
		return either(d.EarlierStepsRan, "no earlier step has marked it, and nothing in this one", "no step")
	},

	// These are about its readiness check.
	"check":           func(d *Diagnosis) string { return d.check.String() },
	"found":           (*Diagnosis).whatItsCheckFound,
	"overridingCheck": (*Diagnosis).overriddenCheck,
	"despiteItsCheck": (*Diagnosis).despiteItsCheck,
	"selectByName": func(d *Diagnosis) string {
		rule := v1beta1.Rule{Selector: v1beta1.Selector{Name: d.Verdict.Resource.Name}, When: v1beta1.WhenExists}
		return "select it by name, with " + d.ruleToAdd(rule)
	},

	// These are about the resource itself.
	"mendAnnotation":  (*Diagnosis).howToMendTheAnnotation,
	"knownConditions": func(d *Diagnosis) string { return text.Join(d.Verdict.Facts.Kind.ReadyConditions, "and") },
	"health":          func(d *Diagnosis) string { return whereHealthIs(d.Verdict.Facts) },
	"howToJudge":      (*Diagnosis).howToJudge,
	"conditionsPath":  func(d *Diagnosis) string { return d.Verdict.Facts.ConditionsElsewhere() },
	"errorPath":       func(d *Diagnosis) string { return d.Verdict.Facts.ErrorPath() },
	"notTrue":         func(d *Diagnosis) string { return text.Names(typesOf(notTrue(wrappedBy(d.Verdict.Facts)))) },
	"policy":          func(d *Diagnosis) string { return ReadinessPolicy(d.Verdict.Facts.Observed) },
	"policyWaitsFor": func(d *Diagnosis) string {
		return either(ReadinessPolicy(d.Verdict.Facts.Observed) == AllTrue, "at least one condition", "Ready=True")
	},
	"wrappedKind": func(d *Diagnosis) string { return text.Word(wrappedBy(d.Verdict.Facts).GroupKind.Kind) },
	"ready": func(d *Diagnosis) string {
		return either(d.Verdict.Facts.Conditions.HasReady(), "its Ready condition is not True", "it has no Ready condition yet")
	},
	"statusSign": func(d *Diagnosis) string {
		return either(d.peerHasStatus, "another of its kind has one", "its schema declares one or allows any field")
	},
	"ifItNeverHasOne": func(d *Diagnosis) string {
		return either(d.Verdict.NeedsSchema,
			"and no schema came for it. If its kind never has a status",
			"but may just be new. If its kind never has one (the why command can tell)")
	},
}

func either(condition bool, ifTrue, ifFalse string) string {
	if condition {
		return ifTrue
	}
	return ifFalse
}

// InEveryRun follows advice to change a step. It is empty unless the pipeline repeats that step.
// A step in between may read the marks of an earlier run, and withhold a resource until it sees them.
func InEveryRun(runs []string) string {
	return onlyIf(len(runs) > 1, ". Make that change in each of the steps "+text.Names(runs))
}

// inEveryRun follows advice to change our input.
func (d *Diagnosis) inEveryRun() string {
	if d.stepAbsent {
		// A fix comes with its step.
		return onlyIf(d.Fix == nil, ". But first, the pipeline needs function-always-ready")
	}
	lacksARun := len(d.stepsWithoutARun) > 0
	return InEveryRun(d.ourRuns) + onlyIf(lacksARun, ". But first, "+needARun(d.stepsWithoutARun))
}

func (d *Diagnosis) whatMayMarkIt() string {
	doubts := d.others.Doubts
	if doubts.MarkingStep != "" {
		return "a ready annotation in step " + text.Quote(doubts.MarkingStep) + " may mark it"
	}
	return "no step that we know marks it, but step " + text.Quote(doubts.UnknownStep) + " may"
}

func (d *Diagnosis) despiteItsCheck() string {
	if d.checkResult != checks.Fails {
		return ""
	}
	return ", though it fails the " + d.check.String() + d.whatItsCheckFound()
}

func (d *Diagnosis) whatItsCheckFound() string {
	if d.checkResult != checks.Fails {
		return ""
	}
	return ". That check finds " + d.check.Findings(d.Verdict.Resource.Observed, d.lacksData)
}

func (d *Diagnosis) howToMendTheAnnotation() string {
	andAddStep := onlyIf(d.stepAbsent, ", and the pipeline needs function-always-ready too")
	if object.IsString(d.Verdict.Facts.Annotation(v1beta1.AnnotationReady)) {
		return "correct it" + andAddStep
	}
	return "quote it" + andAddStep + ". Crossplane drops all of a resource's annotations when one is not a string"
}

// whatItPassed says why another step marks the resource.
func (d *Diagnosis) whatItPassed() string {
	switch {
	case d.others.Marker.Action == pipeline.MarksOnExistence:
		return "exists"
	case d.Verdict.Facts.Conditions.IsReady():
		return "has Ready=True"
	}
	return "has " + pipeline.AutoReadyWaitsFor(d.Verdict.Resource)
}

func onlyIf(condition bool, words string) string {
	return either(condition, words, "")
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

// overriddenCheck is empty unless another step marks the resource over its own check.
func (d *Diagnosis) overriddenCheck() string {
	if !d.OverridesCheck() {
		return ""
	}
	whichFails := onlyIf(d.checkResult == checks.Fails, ", which it fails")
	restore := either(d.others.Marker.IsTheWriter, "repeat the check in step "+text.Quote(d.others.Writer.Step), KeepTheCheck)
	return ". That overrides the " + d.check.String() + whichFails + d.whatItsCheckFound() + ". To wait for it, " + restore
}

// howToJudge leaves the choice of conditions to the author, as we can't know which of a stranger's mean health.
// CEL is an alpha feature, so it comes first only if there is no condition that a rule could wait for.
func (d *Diagnosis) howToJudge() string {
	if !d.AsksForReadyConditions() {
		return d.useCEL()
	}
	rule := ruleForKind(d.Verdict.Facts.Type())
	rule.ReadyConditions = []string{"..."}
	return "choose conditions that are all True only while it is healthy, and add the rule " + d.ruleToAdd(rule) + d.inEveryRun() +
		". If it can fail while they stay True, it needs a CEL rule instead (function-always-ready's manual shows both, in docs/troubleshooting.md)"
}

// AsksForReadyConditions is true if the author is to choose among the resource's conditions.
func (d *Diagnosis) AsksForReadyConditions() bool {
	// A kind that we know to have health has its readyConditions in our table, if any are enough.
	if d.Cause != HealthNotJudged && d.Cause != MayBeStarting || d.Verdict.Facts.Kind.Class == readiness.HasHealth {
		return false
	}
	mayTellOfHealth := func(c object.Condition) bool { return c.Type != "" && !health.IsBadNews(c.Type) }
	return slices.ContainsFunc(d.Verdict.Facts.Conditions.All(), mayTellOfHealth)
}

func (d *Diagnosis) useCEL() string {
	return UseCEL + InEveryRun(d.autoReadyRuns)
}
