package why

import (
	"slices"
	"strings"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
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
	var rows []row
	for _, it := range rep.items() {
		r := row{Row: it.Row, Failing: it.isFailing(), Conditions: conditionRows(it)}
		if it.parent != nil {
			r.Owner = it.parent.Kind + "/" + it.parent.MetadataName
		}
		if e := it.latestWarning(); e != nil {
			r.Warning = &warningRow{text.ClipMessage(e.Reason), text.ClipMessage(e.Message), e.Time}
		}
		observations := said{}.words(it, rep.observations(it)...)
		r.Message = strings.Join(slices.Concat([]string{it.Message}, observations, rep.conclusion(it), it.aboutItsComposition()), "\n")
		rows = append(rows, r)
	}
	return rows
}

// conditionRows is empty for a healthy item, whatever remarks it has.
func conditionRows(it *item) []conditionRow {
	rows := []conditionRow{}
	for _, c := range it.conditionsToShow() {
		// The others are in the message, with their paths.
		if c.path == "" && !it.isHealthy() && len(rows) < maxConditions {
			clip := text.ClipMessage
			rows = append(rows, conditionRow{clip(c.Type), clip(c.Status), clip(c.Reason), clip(c.Message), clip(c.LastTransitionTime)})
		}
	}
	return rows
}
