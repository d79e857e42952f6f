package diagnosis

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxHintItems is the most resources that a hint describes.
const maxHintItems = 4

// Hint tells the author of an unready XR about its stuck resources, of which
// there must be at least one.
func Hint(stuck []*Diagnosis) string {
	stuck = slices.SortedFunc(slices.Values(stuck), func(a, b *Diagnosis) int {
		return strings.Compare(a.Verdict.Resource.Name, b.Verdict.Resource.Name)
	})
	prefix := "Not marked ready by this step: "
	if d := stuck[0]; d.Verdict.Policy.AutoDetect == v1beta1.AutoDetectSchema && d.Schemas == nil {
		prefix = "autoDetect: Schema needs Crossplane 2.2 or later, so only known kinds are detected. " + prefix
	}

	// We can't see whether the step is repeated. A change to one run alone could leave a gate shut under a Ready XR.
	changesTheInput := func(d *Diagnosis) bool {
		return d.Cause.changesTheInput() || d.Cause == HealthNotJudged && d.aRuleCouldJudgeIt()
	}
	ending := onlyIf(slices.ContainsFunc(stuck, changesTheInput), " If the pipeline repeats this step, change every run.")
	limit := text.MaxMessage - len(ending)

	var items []string
	for _, d := range stuck[:min(len(stuck), maxHintItems)] {
		item := text.Quote(d.Verdict.Resource.Name) + ": " + d.Message()
		if d.Fix != nil {
			item += ". " + d.fixForHint(limit-len(prefix)-len(item)-roomForTheCount)
		}
		items = append(items, item+".")
	}
	return text.List(prefix, items, len(stuck), limit) + ending
}

// roomForTheCount is kept for the end of a hint, such as ". And 12 more."
const roomForTheCount = 24

// fixForHint gives the whole rule or none of it, as half of one would wait for too little.
func (d *Diagnosis) fixForHint(room int) string {
	if fix := "Add to resources: " + d.RuleToAdd(*d.Fix); len(fix) <= room {
		return fix
	}
	return "The why command prints it"
}

// RuleToAdd gives a rule, and keeps a first rule from turning the known kinds off.
func (d *Diagnosis) RuleToAdd(r v1beta1.Rule) string {
	if d.Verdict.Policy.DetectsByDefault {
		return formatRule(r) + " and set autoDetect: KnownKinds"
	}
	return formatRule(r)
}

// OnlyLacksAStatus is true if all that is wrong with the resource may be that its controller has yet to write a status.
func (d *Diagnosis) OnlyLacksAStatus() bool {
	return d.Cause == MayNeverHaveStatus || d.Cause == MayGetAStatus
}
