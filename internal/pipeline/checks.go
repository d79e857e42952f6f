package pipeline

import (
	"cmp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Checks maps the name of each resource that has a readiness check of its own to a description of that.
type Checks map[string]string

// ReadChecks finds the checks in a Composition or CompositionRevision, which may be nil. It reads no other step than
// those of function-patch-and-transform.
func ReadChecks(composition *object.Object) Checks {
	var steps []Step
	for v := range object.Items(composition, "spec", "pipeline") {
		if s := identifyStep(v.Object(), nil); s.Function == PatchAndTransform {
			s.Effects = patchAndTransformEffects(s.Input)
			steps = append(steps, s)
		}
	}
	return checksIn(steps)
}

// checksIn lets the last step that lists a resource say whether it has a check.
func checksIn(steps []Step) Checks {
	checks := Checks{}
	for _, s := range steps {
		for name, e := range s.Entries {
			if delete(checks, name); e.ownCheck != "" {
				checks[name] = e.ownCheck
			}
		}
	}
	return checks
}

// alwaysSet are fields that every live object has, so that a NonEmpty check of one is a None check.
var alwaysSet = []string{"apiVersion", "kind", "metadata", "metadata.name", "metadata.uid", "metadata.creationTimestamp", "metadata.resourceVersion"}

// readChecks reads checks that must all pass.
func readChecks(checks []object.Value) Entry {
	e := Entry{HasChecks: len(checks) > 0}
	needsReady := !e.HasChecks
	var own []string
	for _, v := range checks {
		check := v.Object()
		checkType, path := object.String(check, "type"), object.String(check, "fieldPath")
		condition := cmp.Or(object.String(check, "matchCondition", "type"), "Ready") + "=" + cmp.Or(object.String(check, "matchCondition", "status"), "True")
		switch {
		case checkType == "None", checkType == "NonEmpty" && slices.Contains(alwaysSet, path):
		case checkType == "MatchCondition" && condition == "Ready=True":
			needsReady = true
		case checkType == "MatchCondition":
			own = append(own, text.Quote(checkType)+" on "+text.Quote(condition))
		default:
			// The value that it looks for is left out, as that may be a Secret's.
			own = append(own, text.Quote(checkType)+" on "+text.Quote(path))
		}
	}

	switch {
	case len(own) > 0:
		e.ownCheck = text.Clip(text.Join(own, "and"), text.MaxMessage/2)
	case needsReady:
		e.Action = MarksOnReadyTrue
	default:
		e.Action = MarksOnExistence
	}
	return e
}

// AutoReadyCanMark is false for a resource whose kind has no Ready condition, and no check in function-auto-ready.
func (p *Pipeline) AutoReadyCanMark(name string) bool {
	r := readiness.Resource{Name: name}
	for _, s := range p.Steps {
		if base := s.Entries[name].Base; base != nil {
			r.Observed = base
		}
	}
	class := readiness.ReadFacts(r).Kind.Class
	return AfterAutoReady(r).Action != MarksOnReadyTrue || class == readiness.Unlisted || class == readiness.ReportsReady
}
