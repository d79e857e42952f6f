package explain

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

type report struct {
	rows []diagnosis.Row

	unusedRules []string
	warnings    []string
	findings    []lint.Finding
	change      change
}

func newReport(pipelines []*pipeline.Pipeline, found objects) report {
	isXR := topLevelXRs(found.all, pipelines)
	var resources []readiness.Resource
	for _, o := range found.all {
		if !isXR[o] {
			resources = append(resources, readiness.Resource{Name: diagnosis.NameOf(o), Observed: o})
		}
	}
	diagnoses := diagnoseUnderAll(pipelines, resources)

	// The inputs all mean the same, so any one speaks for them.
	policy := pipelines[0].OurSteps()[0].Policy
	rep := report{
		unusedRules: unusedRules(policy, resources),
		warnings:    slices.Concat(found.warnings, warnOfEarlyMarks(policy, resources)),
		change:      planChange(pipelines, diagnoses),
	}
	for _, p := range pipelines {
		rep.findings = append(rep.findings, lint.Check(p)...)
	}
	for _, o := range found.all {
		if isXR[o] {
			rep.rows = append(rep.rows, diagnosis.XRRow(o))
			continue
		}
		row := diagnoses[0].Row()
		if !rep.change.fixesStandAlone {
			row.Fix = nil
		}
		rep.rows = append(rep.rows, row)
		diagnoses = diagnoses[1:]
	}
	return rep
}

// diagnoseUnderAll calls a resource stuck if it is under any of the pipelines.
func diagnoseUnderAll(pipelines []*pipeline.Pipeline, resources []readiness.Resource) []*diagnosis.Diagnosis {
	groups := make([]diagnosis.Group, len(pipelines))
	for i, p := range pipelines {
		groups[i].Pipeline = p
		for _, r := range resources {
			groups[i].Resources = append(groups[i].Resources, diagnosis.Resource{Resource: r})
		}
	}
	results := diagnosis.Assess(diagnosis.Knowledge{}, groups...)
	worst := results[0]
	for _, underOne := range results[1:] {
		for i, d := range underOne {
			if d.State() == diagnosis.Stuck {
				worst[i] = d
			}
		}
	}
	return worst
}

func warnOfEarlyMarks(policy *readiness.Policy, resources []readiness.Resource) []string {
	var names []string
	for _, r := range resources {
		if marksManagedResourceEarly(policy, r) {
			names = append(names, r.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	return []string{"Warning: a managed resource or XR that a rule names, or that has our annotation, " +
		"is marked while it is new, and turns unready at its first condition. " +
		"Remove that rule or annotation, or use when: Exists, for " + text.Names(slices.Compact(names)) + "."}
}

func (rep report) count(state diagnosis.State) int {
	n := 0
	for _, r := range rep.rows {
		if r.State == state {
			n++
		}
	}
	return n
}
