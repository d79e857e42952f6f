package readiness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxHintItems is the most resources that a hint describes.
const maxHintItems = 4

// Hint tells the author of an unready XR about its stuck resources, of which
// there must be at least one.
func (p *Policy) Hint(stuck []Assessment, schemas Schemas) string {
	stuck = slices.SortedFunc(slices.Values(stuck), func(a, b Assessment) int { return strings.Compare(a.Resource.Name, b.Resource.Name) })
	var items []string
	for _, a := range stuck[:min(len(stuck), maxHintItems)] {
		item := text.Quote(a.Resource.Name) + ": " + a.Message()
		if a.Fix != nil {
			item += ". Add to resources: " + formatRule(a.Fix)
			if p.detectsByDefault {
				item += " and set autoDetect: KnownKinds"
			}
		}
		items = append(items, item+".")
	}

	prefix := "No Ready condition, and not marked ready: "
	if p.autoDetect == v1beta1.AutoDetectSchema && schemas == nil {
		prefix = "autoDetect: Schema needs Crossplane 2.2 or later, so only known kinds are detected. " + prefix
	}
	return text.List(prefix, items, len(stuck))
}

// formatRule returns a Fix as one line of YAML.
func formatRule(fix *v1beta1.Rule) string {
	line := fmt.Sprintf("{apiVersion: %s, kind: %s", text.Quote(fix.APIVersion), text.Quote(fix.Kind))
	if len(fix.ReadyConditions) > 0 {
		line += `, readyConditions: ["` + strings.Join(fix.ReadyConditions, `", "`) + `"]`
	}
	return line + "}"
}
