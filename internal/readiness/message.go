package readiness

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// reasonWords gives each reason as a clause. %s is what selected or excluded the resource.
var reasonWords = map[Reason]string{
	EarlierVerdict:       "an earlier step gave a verdict",
	NotObserved:          "it does not exist yet",
	Terminating:          "it is being deleted",
	Excluded:             "excluded by %s",
	BadAnnotation:        `%s ` + v1beta1.AnnotationReady + ` is neither "true" nor "false"`,
	NotSelected:          "nothing selects it",
	SelfReporting:        "%s matches it, but this kind reports its own health",
	AwaitingConditions:   "selected by %s, but its readyConditions are not all True",
	NotReady:             "selected by %s, but its Ready condition is not True",
	OtherConditions:      "selected by %s, but it has conditions",
	UnreadableConditions: "selected by %s, but its conditions are not a list of objects",
	Exists:               "selected by %s, with when: Exists",
	ReadyConditions:      "selected by %s, and its readyConditions are True",
	ReadyTrue:            "selected by %s, and has Ready=True",
	NoConditions:         "selected by %s, and has no conditions",
	NoReadyCondition:     "selected by %s, and has no Ready condition",
}

// causeWords gives the causes whose words are always the same.
var causeWords = map[Cause]string{
	KnownKindFailing:     "its status reports an error; this step marks it once that clears",
	AwaitsFirstStatus:    "it has no status yet, though its schema declares one. Is its controller running? A rule is right only if nothing ever writes that status",
	ExcludedWithoutReady: "it has no Ready condition, so only another step could mark it; to stop waiting for it, select it with when: Exists instead",
	SchemaNotAtHand:      "only its schema can tell whether autoDetect: Schema marks it; the why command reads that from a cluster",
	SchemaInconclusive:   "it has no status, and its schema is missing or allows any field; a rule is right only if nothing ever writes a status",
	StepAbsent:           "no step marks it; add function-always-ready to the pipeline",
	AutoDetectOff:        "it is a known kind; set autoDetect: KnownKinds",
	AutoReadyAbsent:      "no step checks its readiness; add function-auto-ready before function-always-ready",
	PeerHasStatus:        "it has no status yet, but another of its kind has one, so a rule for its kind alone could mark a failing one",
	SchemaAllowsStatus:   "it has no status yet, but its schema declares a status or allows any field; check that its controller runs",
	NeverHasStatus:       "its kind never has a status, so it needs a rule",
	NoSchemaCame:         "it has no status, and no schema came for it; if its kind never has a status, it needs a rule",
	NoStatusYet:          "it has no status, but may just be new; if its kind never has one (the why command can tell), it needs a rule",
}

// Message says why the resource is in its state, and what to do about it. It holds
// no value from the resource, and leaves printing the Fix to the caller.
func (a Assessment) Message() string {
	reason := strings.Replace(reasonWords[a.Reason], "%s", a.by.String(), 1)
	cause := a.causeInWords()
	switch {
	case cause == "":
		return reason
	case a.Reason == NotSelected, a.Cause == AwaitsReadyConditions:
		return cause
	}
	return reason + "; " + cause
}

func (s selection) String() string {
	switch s.source {
	case byRule:
		return s.rule.path
	case byAnnotation:
		return "its annotation"
	case byKnownKind:
		return "autoDetect as a known kind"
	case bySchema:
		return "autoDetect from its schema"
	}
	return ""
}

// causeInWords is empty where the reason says it all.
func (a Assessment) causeInWords() string {
	f := a.facts
	switch a.Cause {
	case MarkedOnExistence:
		return a.others.Actor + " marks it because it exists"
	case MarkedOnReadyTrue:
		return "it has Ready=True, so " + a.others.Actor + " marks it"
	case HealthJudgedElsewhere:
		return a.others.Actor + " judges its health, and marks it once it is healthy"
	case AwaitsReadyCondition:
		return a.awaitsReadyInWords()
	case AwaitsReadyConditions:
		return fmt.Sprintf("%s marks it once these conditions are True: %s", a.by, text.Names(f.conditions.unsatisfied(a.by.rule.readyConditions)))
	case CountedReady:
		return a.countedReadyInWords()
	case CountedUnready:
		return a.countedUnreadyInWords()
	case AnnotationMayDecide:
		return a.annotationMayDecideInWords()
	case OpaqueStepMayMark:
		return "no step that we know marks it, but step " + text.Quote(a.others.OpaqueStep) + " may; the XR's Ready condition and events show whether it does"
	case AnnotationInvalid:
		if object.IsString(f.annotations.value(v1beta1.AnnotationReady)) {
			return "correct it"
		}
		return "quote it, or Crossplane drops all of the resource's annotations"
	case HasSuccessConditions:
		return a.successConditionsInWords()
	case HealthNotJudged:
		return f.unjudgedHealthInWords()
	}
	return causeWords[a.Cause]
}

func (a Assessment) awaitsReadyInWords() string {
	switch {
	case a.Reason == NotReady:
		return ""
	case a.facts.conditions.hasReady():
		return "its Ready condition is not True"
	}
	return "it has no Ready condition yet"
}

func (a Assessment) countedReadyInWords() string {
	words := "Crossplane counts it ready"
	if a.facts.conditions.summary == readyNotTrue {
		words += ", although its own Ready condition is not True"
	}
	if a.others.AnnotatingStep != "" {
		words += "; step " + text.Quote(a.others.AnnotatingStep) + " may mark it with a ready annotation"
	}
	return words
}

func (a Assessment) countedUnreadyInWords() string {
	if a.by.source == bySchema {
		return "yet Crossplane counts it unready, and may have cached an old schema; annotate any CRD, and then the XR"
	}
	return "it should be marked, yet Crossplane counts it unready; either the XR has not caught up, or an earlier step holds it back"
}

func (a Assessment) annotationMayDecideInWords() string {
	step := "step " + text.Quote(a.others.AnnotatingStep)
	if a.Resource.Reported == ReportedUnready {
		return "Crossplane counts it unready, and a ready annotation in " + step + " may hold it at False; check that annotation, or remove it"
	}
	return "a ready annotation in " + step + " may mark it; the XR's Ready condition and events show whether it does"
}

func (a Assessment) successConditionsInWords() string {
	var ignored []string
	for _, c := range a.facts.conditions.all {
		if !slices.ContainsFunc(a.Fix.ReadyConditions, func(p string) bool { return newPattern(p).matches(c.Type) }) {
			ignored = append(ignored, c.Type)
		}
	}
	words := "it reports health in other conditions than Ready, so it needs a rule with readyConditions"
	if len(ignored) > 0 {
		words += ", which won't read " + text.Names(ignored)
	}
	return words
}

// healthFields are named first among status fields, as only a few fit in a message.
var healthFields = []string{"phase", "health", "state", "status"}

func (f *facts) unjudgedHealthInWords() string {
	const (
		orExists = "; a rule with when: Exists would count it ready even while it fails"
		celCan   = "; a CEL rule of function-auto-ready can"
	)
	if len(f.kind.readyConditions) > 0 && len(f.successPatterns()) == 0 {
		return "its kind never reports Ready; a rule with readyConditions can wait for " + text.Names(f.kind.readyConditions) + ", which it does not have yet"
	}
	if len(f.conditions.all) > 0 {
		var types []string
		for _, c := range f.conditions.all {
			types = append(types, c.Type)
		}
		return "we can't judge its conditions (" + text.Names(types) + ")" + celCan + ", or readyConditions if one of them means success" + orExists
	}

	status := f.statusFields()
	fields := slices.DeleteFunc(slices.Clone(healthFields), func(name string) bool { return status[name] == nil })
	for _, name := range slices.Sorted(maps.Keys(status)) {
		if !slices.Contains(healthFields, name) {
			fields = append(fields, name)
		}
	}
	if len(fields) > 0 {
		return "we can't judge its status fields (" + text.Names(fields) + ")" + celCan + orExists
	}
	return "it has no status yet, and we can't judge the health of its kind" + celCan + orExists
}
