package why

import (
	"slices"
	"strings"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A row is one of explain's, with its XR and what the cluster says of it. Its JSON is a stable format.
type row struct {
	diagnosis.Row

	Owner      string         `json:"owner"`
	Failing    bool           `json:"failing"`
	Conditions []conditionRow `json:"conditions"`
	Warning    *warningRow    `json:"warning,omitempty"`
}

type conditionRow struct {
	Type               string `json:"type"`
	Status             string `json:"status"`
	Reason             string `json:"reason"`
	Message            string `json:"message"`
	LastTransitionTime string `json:"lastTransitionTime"`
}

type warningRow struct {
	Reason        string    `json:"reason"`
	Message       string    `json:"message"`
	LastTimestamp time.Time `json:"lastTimestamp,omitzero"`
}

func (rep *report) rows() []row {
	clip := func(s string) string { return text.Clip(s, text.MaxMessage) }
	var rows []row
	for _, it := range rep.items() {
		r := row{Row: it.Row, Failing: it.failing, Conditions: []conditionRow{}}
		if it.parent != nil {
			r.Owner = it.parent.Kind + "/" + it.parent.MetadataName
		}
		for _, c := range it.shownConditions() {
			// The others are in the message, with their paths.
			if c.path == "" {
				r.Conditions = append(r.Conditions, conditionRow{clip(c.Type), clip(c.Status), clip(c.Reason), clip(c.Message), clip(c.LastTransitionTime)})
			}
		}
		if len(it.warnings) > 0 {
			e := it.warnings[0]
			r.Warning = &warningRow{clip(e.Reason), clip(e.Message), e.Time}
		}
		r.Message = strings.Join(slices.Concat([]string{it.Message}, said{}.words(it, rep.observations(it)...), rep.conclusion(it), it.aboutItsComposition()), "\n")
		rows = append(rows, r)
	}
	return rows
}
