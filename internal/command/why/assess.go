package why

import (
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// assess diagnoses the live resources of each XR, by the revision that it runs.
func (rep *report) assess(schemas readiness.Schemas) {
	byComposition := map[string][]*item{}
	for _, it := range rep.items() {
		if it.pipeline != nil {
			byComposition[it.compositionName()] = append(byComposition[it.compositionName()], it)
		}
	}
	known := diagnosis.Knowledge{CanReadAnySchema: true, Schemas: schemas}
	for name, xrs := range byComposition {
		rep.compositions[name] = rep.assessComposition(known, xrs)
	}
}

// assessComposition takes the XRs of one Composition together, as one can show that a fix for another is unsafe.
func (rep *report) assessComposition(known diagnosis.Knowledge, xrs []*item) *composition {
	// These hold the index of each XR's group under the revision that it runs, and under the newest.
	running, newest := map[*item]int{}, map[*item]int{}
	var groups []diagnosis.Group
	for _, xr := range xrs {
		g := xr.asGroup()
		running[xr] = len(groups)
		groups = append(groups, g)

		if p := rep.pipelineOf(xr.node.Revisions.Newest); xr.isBehind() && !p.HasInvalidInput() {
			g.Pipeline = p
			g.NotRunYet = true
			groups = append(groups, g)
		}
		newest[xr] = len(groups) - 1
	}

	results := diagnosis.Assess(known, groups...)
	c := &composition{}
	for _, xr := range xrs {
		for i, it := range xr.assessable() {
			it.diagnosis = results[running[xr]][i]
			it.Row = it.diagnosis.Row()
		}
		rep.gatherFixes(c, xr, results[running[xr]], results[newest[xr]])
	}
	fixesStandAlone := c.planTheChange()
	for _, xr := range xrs {
		xr.advice = append(lintAdvice(xr, rep.findings[xr.pipeline], c.patch != nil), xr.advice...)
		if !fixesStandAlone {
			for _, it := range xr.children {
				it.Fix = nil
			}
		}
	}
	return c
}

// dropGoodNewsBesideTrouble keeps a message from praising a resource whose own lines show that something is wrong.
func (rep *report) dropGoodNewsBesideTrouble() {
	for _, it := range rep.items() {
		if it.diagnosis != nil && it.hasTrouble() {
			it.Message = it.diagnosis.MessageDespiteTrouble()
		}
	}
}

// doubtUnexplainedRoots is for an unready XR or claim at the top, which is Waiting only if one of its resources is why.
func (rep *report) doubtUnexplainedRoots() {
	for _, root := range rep.roots {
		if root.isUnready() && !root.aResourceIsTheCause() {
			root.State = diagnosis.Unknown
		}
	}
}

// pipelineOf reads and lints each revision once, however many XRs run it.
func (rep *report) pipelineOf(revision *object.Object) *pipeline.Pipeline {
	if rep.pipelines[revision] == nil {
		p := pipeline.Read(revision, rep.installed)
		rep.pipelines[revision] = p
		rep.findings[p] = lint.Check(p)
	}
	return rep.pipelines[revision]
}

// assessable returns an XR's live resources, if we can read its pipeline.
func (it *item) assessable() []*item {
	if it.node.Revisions.Running == nil || it.pipeline.HasInvalidInput() {
		return nil
	}
	return it.childrenThat(func(child *item) bool { return child.node.Object != nil })
}

func (it *item) asGroup() diagnosis.Group {
	live := it.assessable()
	g := diagnosis.Group{Pipeline: it.pipeline, XR: it.node.Object, Absent: len(it.children) - len(live)}
	for _, child := range live {
		g.Resources = append(g.Resources, child.asResource())
	}
	return g
}

func (it *item) asResource() diagnosis.Resource {
	live := it.node.Object
	name := diagnosis.NameOf(live)
	if it.parent.pipeline.Legacy && object.ResourceName(live) == "" {
		name = checks.UnnamedResource(it.node.Position)
	}
	return diagnosis.Resource{
		Resource:   readiness.Resource{Name: name, Observed: live},
		HasWarning: len(it.allWarnings) > 0,
		LacksData:  it.node.IsSecret(),
	}
}
