package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A composition gathers what to change in one Composition, over all of its XRs.
type composition struct {
	// all are the diagnoses of its XRs' resources, under any revision.
	all []*diagnosis.Diagnosis

	// newest is its current pipeline, and toFix the diagnoses under that which call for a
	// change. Both are nil if there is nothing to paste, or no safe base to build it on.
	newest *pipeline.Pipeline
	toFix  []*diagnosis.Diagnosis
}

func needsChange(d *diagnosis.Diagnosis) bool {
	return d.State() == diagnosis.Stuck || d.Fix != nil
}

// gatherFixes works out what to paste from the newest revision, which is what the user
// edits. Fixes merged into an older one would undo the changes since.
func (rep *report) gatherFixes(xr *item, all []*diagnosis.Diagnosis) {
	c := rep.compositions[xr.compositionName()]
	if c == nil {
		c = &composition{}
		rep.compositions[xr.compositionName()] = c
	}
	c.all = append(c.all, all...)

	revisions := xr.node.Revisions
	isBehind := revisions.Newest != nil && revisions.Newest != revisions.Running
	toFix := slices.DeleteFunc(all, func(d *diagnosis.Diagnosis) bool { return !needsChange(d) })
	if len(toFix) > 0 || isBehind && xr.isUnready() {
		xr.advice = append(xr.advice, howAChangeArrives(xr)...)
	}
	if len(toFix) == 0 {
		return
	}

	if revisions.Newest == nil {
		xr.advice = append(xr.advice, "We print no steps to paste, as we can't tell which revision is the newest: "+text.QuoteMessage(revisions.ListError))
		return
	}
	newest := rep.pipelineOf(revisions.Newest)
	if newest.HasInvalidInput() {
		xr.advice = append(xr.advice, "The newest revision has an invalid input, which the lint command shows. Correct that first.")
		return
	}
	if isBehind {
		toFix = diagnoseAgain(toFix, newest)
		c.all = append(c.all, toFix...)
		if !slices.ContainsFunc(toFix, func(d *diagnosis.Diagnosis) bool { return needsChange(d) || d.State() == diagnosis.Unknown }) {
			xr.advice = append(xr.advice, "Nothing is stuck under the newest revision.")
		}
	}
	c.newest, c.toFix = newest, append(c.toFix, toFix...)
}

// diagnoseAgain says how resources would fare in another pipeline.
func diagnoseAgain(all []*diagnosis.Diagnosis, other *pipeline.Pipeline) []*diagnosis.Diagnosis {
	var again []*diagnosis.Diagnosis
	for _, old := range all {
		// What Crossplane reported is about the old pipeline, but it does show that
		// a function which we can't read is not marking the resource.
		d := other.Diagnose(old.Verdict.Resource, diagnosis.Evidence{View: old.View, Schemas: old.Schemas})
		if d.Cause == diagnosis.UnknownStepMayMark {
			d = other.Diagnose(old.Verdict.Resource, old.Evidence)
		}
		again = append(again, d)
	}
	return again
}

// howAChangeArrives is empty for an XR that always runs the newest revision.
func howAChangeArrives(xr *item) []string {
	switch spec := object.CrossplaneSpec(xr.node.Object); {
	case object.String(spec, "compositionUpdatePolicy") == "Manual":
		return []string{"Its compositionUpdatePolicy is Manual, so a change reaches it only when you set its compositionRevisionRef."}
	case object.Struct(spec, "compositionRevisionSelector", "matchLabels").Len() > 0:
		return []string{"It has a compositionRevisionSelector, so a change reaches it only in a revision with those labels. A revision gets its Composition's labels."}
	}
	return nil
}

// lintAdvice returns the findings that can hold an XR back, unless another line shows the same.
func lintAdvice(xr *item, findings []pipeline.Finding) []string {
	var advice []string
	for _, f := range findings {
		matters := f.Severity == pipeline.Error || xr.pipeline.Legacy && xr.isUnready()
		shownElsewhere := f.Reason == pipeline.OverridesCheck || f.Reason == pipeline.InvalidInput && xr.failing && !xr.isPaused()
		if matters && !shownElsewhere {
			// The revision's name would only repeat the line above.
			f.Composition = ""
			advice = append(advice, "Composition "+f.String())
		}
	}
	return advice
}
