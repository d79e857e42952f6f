package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A composition gathers what to change in one Composition, over all of its XRs.
type composition struct {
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
func (rep *report) gatherFixes(c *composition, xr *item, now, underNewest []*diagnosis.Diagnosis) {
	var toFix []*diagnosis.Diagnosis
	for i, d := range now {
		if needsChange(d) {
			toFix = append(toFix, underNewest[i])
		}
	}
	if len(toFix) > 0 || xr.isBehind() && xr.isUnready() {
		xr.advice = append(xr.advice, howAChangeArrives(xr)...)
	}

	revisions := xr.node.Revisions
	switch newest := rep.pipelineOf(revisions.Newest); {
	case len(toFix) == 0:
	case revisions.Newest == nil:
		xr.advice = append(xr.advice, "We print no steps to paste, as we can't tell which revision is the newest: "+text.QuoteMessage(revisions.ListError))
	case newest.HasInvalidInput():
		xr.advice = append(xr.advice, "The newest revision has an invalid input, which the lint command shows. Correct that first.")
	default:
		if !slices.ContainsFunc(toFix, func(d *diagnosis.Diagnosis) bool { return needsChange(d) || d.State() == diagnosis.Unknown }) {
			xr.advice = append(xr.advice, "Nothing is stuck under the newest revision.")
		}
		c.newest, c.toFix = newest, append(c.toFix, toFix...)
	}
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
func lintAdvice(xr *item, findings []lint.Finding) []string {
	var advice []string
	for _, f := range findings {
		matters := f.Severity == lint.Error || xr.pipeline.Legacy && xr.isUnready()
		shownElsewhere := f.Reason == lint.InvalidInput && xr.failing && !xr.isPaused()
		if matters && !shownElsewhere {
			// The revision's name would only repeat the line above.
			f.Composition = ""
			advice = append(advice, "Composition "+f.String())
		}
	}
	return advice
}
