package explain

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

type report struct {
	rows []Row

	unusedRules []string
	warnings    []string
	findings    []pipeline.Finding
	patch       pipeline.Patch
}

func newReport(pipelines []*pipeline.Pipeline, found objects) report {
	isXR := topLevelXRs(found.all)
	var resources []readiness.Resource
	for _, o := range found.all {
		if !isXR[o] {
			resources = append(resources, readiness.Resource{Name: NameOf(o), Observed: o})
		}
	}
	assessments := assessUnderAll(pipelines, resources)

	// The inputs all mean the same, so any one speaks for them.
	policy := pipelines[0].OurSteps()[0].Policy
	rep := report{
		unusedRules: policy.UnusedRules(resources),
		warnings:    slices.Concat(found.warnings, warnOfEarlyMarks(policy, resources)),
		patch:       pipelines[0].PatchFor(assessments),
	}
	for _, p := range pipelines {
		rep.findings = append(rep.findings, p.Lint()...)
	}
	for _, o := range found.all {
		if isXR[o] {
			rep.rows = append(rep.rows, XRRow(o))
			continue
		}
		rep.rows = append(rep.rows, RowOf(assessments[0]))
		assessments = assessments[1:]
	}
	return rep
}

// assessUnderAll calls a resource stuck if it is under any of the pipelines.
func assessUnderAll(pipelines []*pipeline.Pipeline, resources []readiness.Resource) []readiness.Assessment {
	worst := pipelines[0].Assess(resources, readiness.FromFiles, nil)
	for _, p := range pipelines[1:] {
		for i, a := range p.Assess(resources, readiness.FromFiles, nil) {
			if a.State() == readiness.Stuck {
				worst[i] = a
			}
		}
	}
	return worst
}

func warnOfEarlyMarks(policy *readiness.Policy, resources []readiness.Resource) []string {
	var names []string
	for _, r := range resources {
		if policy.MarksManagedResourceEarly(r) {
			names = append(names, r.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	return []string{"Warning: a managed resource or XR with an exact rule or our annotation is marked while it is new, and turns unready at its first condition. " +
		"Remove that rule or annotation, or use when: Exists, for " + text.Names(slices.Compact(names)) + "."}
}

func (rep report) count(state readiness.State) int {
	n := 0
	for _, r := range rep.rows {
		if r.State == state {
			n++
		}
	}
	return n
}
