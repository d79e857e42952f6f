package diagnosis

import (
	"slices"
	"strings"
	"sync"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxHintItems is the most resources that a hint describes.
const maxHintItems = 4

// Hint tells the author of an unready XR about its stuck resources, of which
// there must be at least one. They are among all of the XR's resources in a pipeline.
func Hint(p *pipeline.Pipeline, stuck, all []*Diagnosis) string {
	stuck = slices.SortedFunc(slices.Values(stuck), func(a, b *Diagnosis) int {
		return strings.Compare(a.Verdict.Resource.Name, b.Verdict.Resource.Name)
	})
	prefix := "Not marked ready by this step: "
	if d := stuck[0]; d.Verdict.Policy.AutoDetect == v1beta1.AutoDetectSchema && d.Schemas == nil {
		prefix = "autoDetect: Schema needs Crossplane 2.2 or later, so only known kinds are detected. " + prefix
	}

	// We can't see whether the step is repeated. A change to one run alone could leave a gate shut under a Ready XR.
	ending := onlyIf(slices.ContainsFunc(stuck, (*Diagnosis).changesTheInput), " If the pipeline repeats this step, change every run.")
	limit := text.MaxMessage - len(ending)

	resources := sync.OnceValue(func() []pipeline.Composed { return p.WithLive(resourcesOf(all)).Resources() })
	var items []string
	for _, d := range stuck[:min(len(stuck), maxHintItems)] {
		item := text.Quote(d.Verdict.Resource.Name) + ": " + d.Message()
		if d.Fix != nil {
			fix := "Add to resources: " + d.ruleToAdd(*d.Fix)
			// Of all the obstacles to a rule, the server can see only this one.
			if d.ruleOverriddenByItsFix(d.Verdict.Policy, resources) != nil {
				fix = "The why command says more"
			}
			item += ". " + fix
		}
		items = append(items, item+".")
	}
	return text.List(prefix, items, len(stuck), limit) + ending
}

// ruleToAdd gives a rule, and keeps a first rule from turning the known kinds off.
func (d *Diagnosis) ruleToAdd(r v1beta1.Rule) string {
	if d.Verdict.Policy.DetectsByDefault {
		return formatRule(r) + " and set autoDetect: KnownKinds"
	}
	return formatRule(r)
}

// OnlyLacksAStatus is true if all that is wrong with the resource may be that its controller has yet to write a status.
func (d *Diagnosis) OnlyLacksAStatus() bool {
	return d.Cause == MayNeverHaveStatus || d.Cause == MayGetAStatus
}
