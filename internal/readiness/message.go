package readiness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// hintItems is the most resources that a hint describes.
const hintItems = 4

// words gives each reason as a clause, in which %s is what selected or excluded the resource.
var words = map[Reason]string{
	EarlierVerdict:       "an earlier step gave a verdict",
	NotObserved:          "it does not exist yet",
	Terminating:          "it is being deleted",
	Excluded:             "excluded by %s",
	BadAnnotation:        `excluded by %s ` + v1beta1.AnnotationReady + `, which is neither "true" nor "false"`,
	NotSelected:          "nothing selects it",
	Exists:               "selected by %s, with when: Exists",
	ReadyTrue:            "selected by %s, and has Ready=True",
	SelfReporting:        "selected by %s, but only broadly, and it reports its own health",
	NoConditions:         "selected by %s, and has no conditions",
	NoReadyCondition:     "selected by %s, and has no Ready condition",
	NotReady:             `selected by %s, but its Ready condition is not "True"`,
	OtherConditions:      "selected by %s, but it has conditions, none of type Ready",
	UnreadableConditions: "selected by %s, but its conditions are not a list of objects",
}

// String gives the reason in words.
func (v Verdict) String() string {
	return strings.Replace(words[v.Reason], "%s", v.By, 1)
}

// Stuck reports whether a resource with this verdict has no Ready condition to
// wait for, and a change to the input or its annotation could unblock it.
// Resources that report their own health count only if the author aimed at them,
// so that ordinary provisioning is not called stuck.
func Stuck(r Resource, v Verdict) bool {
	fixable := []Reason{BadAnnotation, NotSelected, SelfReporting, OtherConditions, UnreadableConditions}
	if !slices.Contains(fixable, v.Reason) || conditionsOf(r.Observed).hasReady() {
		return false
	}
	aimedAt := v.By != "" && v.By != byKnownKinds
	return aimedAt || readFacts(r).health() == silent
}

// Fix says how to unblock a stuck resource without unmarking any other.
func (p *Policy) Fix(r Resource, v Verdict) string {
	s := readFacts(r)
	c, h := conditionsOf(r.Observed), s.health()
	switch {
	case v.Reason == BadAnnotation:
		return annotationFix(s, h)
	case p.autoDetect == v1beta1.AutoDetectNone && s.isKnownKind() && h == silent && c == noConditions:
		return "set autoDetect: KnownKinds"
	}

	aim, when := "if it never reports Ready", ""
	switch {
	case h == managed || c == unreadable:
		// Merely naming a managed resource holds only until its first condition.
		aim, when = "to ignore its status", ", when: Exists"
	case c == otherConditions:
		aim, when = "to ignore its conditions", ", when: NoReadyCondition"
	case h == builtIn:
		aim = "to ignore its health"
	}
	if h != silent {
		aim = "wait for it or, " + aim
	}

	// A rule that overrides health must not reach others of the same kind.
	t := r.Type()
	selector := fmt.Sprintf("apiVersion: %s, kind: %s", text.Quote(t.APIVersion), text.Quote(t.Kind))
	if h != silent || c == unreadable {
		selector = selectOne(s, selector)
	}

	fix := fmt.Sprintf("%s, add to resources: {%s%s}", aim, selector, when)
	if p.detectsByDefault {
		fix += " and set autoDetect: KnownKinds"
	}
	return fix
}

func annotationFix(s *facts, h health) string {
	switch {
	case h == managed:
		return "remove it"
	case object.IsString(s.annotations.value(v1beta1.AnnotationReady)):
		return "correct it"
	}
	return "quote it, or Crossplane drops all of the resource's annotations"
}

// selectOne selects by name, unless that would be a pattern or too long to print.
func selectOne(s *facts, otherwise string) string {
	for _, f := range [][2]string{{"name", s.Name}, {"metadataName", s.metadataName}} {
		if q := text.Quote(f[1]); q == `"`+f[1]+`"` && f[1] != "" && newPattern(f[1]).literal() {
			return f[0] + ": " + q
		}
	}
	return otherwise
}

// Hint tells the author of an unready XR about its stuck resources, of which
// there must be at least one.
func (p *Policy) Hint(stuck []Resource, schemas Schemas) string {
	stuck = slices.SortedFunc(slices.Values(stuck), func(a, b Resource) int { return strings.Compare(a.Name, b.Name) })
	var items []string
	for _, r := range stuck[:min(len(stuck), hintItems)] {
		v := p.Decide(r, schemas)
		items = append(items, fmt.Sprintf("%s: %s; %s.", text.Quote(r.Name), v, p.Fix(r, v)))
	}
	prefix := "No Ready condition, and not marked ready: "
	if p.autoDetect == v1beta1.AutoDetectSchema && schemas == nil {
		prefix = "autoDetect: Schema needs Crossplane 2.2 or later, so only known kinds are detected. " + prefix
	}
	return text.List(prefix, items, len(stuck))
}
