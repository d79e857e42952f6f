package why

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A composition gathers what to change in one Composition, over all of its XRs.
type composition struct {
	// newest is its current pipeline, and underNewest the diagnoses of its resources under that.
	// Both are nil if there is no safe base to build a change on.
	newest      *pipeline.Pipeline
	underNewest []*diagnosis.Diagnosis

	// patch is nil unless a resource waits for a change to our step. It is not to be printed while there are obstacles.
	patch     *diagnosis.Patch
	obstacles []diagnosis.Obstacle
}

// planTheChange comes after gatherFixes has seen every XR. It reports whether each resource's own fix is safe to print.
func (c *composition) planTheChange() (fixesStandAlone bool) {
	if c.newest == nil {
		return false
	}
	patch := diagnosis.PatchFor(c.newest, c.underNewest)
	if !patch.IsNeeded() {
		return true
	}
	c.patch, c.obstacles = &patch, patch.Obstacles()
	return len(c.obstacles) == 0 && patch.FixesStandAlone()
}

func needsChange(d *diagnosis.Diagnosis) bool {
	return d.State() == diagnosis.Stuck || d.Fix != nil
}

// gatherFixes works out what to paste from the newest revision, which is what the user
// edits. Fixes merged into an older one would undo the changes since.
func (rep *report) gatherFixes(c *composition, xr *item, now, underNewest []*diagnosis.Diagnosis) {
	needsAChange := slices.ContainsFunc(now, needsChange)
	waitsOnAnOldRevision := xr.isBehind() && xr.isUnready()
	if needsAChange || waitsOnAnOldRevision {
		xr.advice = append(xr.advice, howAChangeArrives(xr)...)
	}
	if !needsAChange {
		return
	}

	revisions := xr.node.Revisions
	newest := rep.pipelineOf(revisions.Newest)
	switch {
	case revisions.Newest == nil:
		xr.advice = append(xr.advice,
			"We print no steps to paste, as we can't tell which revision is the newest: "+text.QuoteMessage(revisions.ListError))
	case newest.HasInvalidInput():
		xr.advice = append(xr.advice, "The newest revision has an invalid input, which the lint command shows. Correct that first.")
	default:
		now = withoutRemoved(xr.pipeline, newest, now)
		underNewest = withoutRemoved(xr.pipeline, newest, underNewest)
		xr.advice = append(xr.advice, aboutTheNewest(xr, now, underNewest)...)
		c.newest = newest
		c.underNewest = append(c.underNewest, underNewest...)
	}
}

// withoutRemoved leaves out the resources that the running pipeline composes, and the newest no longer does.
func withoutRemoved(running, newest *pipeline.Pipeline, all []*diagnosis.Diagnosis) []*diagnosis.Diagnosis {
	return slices.DeleteFunc(slices.Clone(all), func(d *diagnosis.Diagnosis) bool {
		writesIt := func(s pipeline.Step) bool { return s.MayWrite(d.Verdict.Resource) }
		return slices.ContainsFunc(running.Steps, writesIt) && !slices.ContainsFunc(newest.Steps, writesIt)
	})
}

// aboutTheNewest names what only the newest revision leaves stuck, or says that it leaves nothing so, if that is certain.
func aboutTheNewest(xr *item, now, underNewest []*diagnosis.Diagnosis) []string {
	var newlyStuck []*diagnosis.Diagnosis
	isInDoubt := slices.ContainsFunc(xr.children, func(child *item) bool { return child.node.Object == nil && !child.isMissing() })
	for i, d := range underNewest {
		if d.State() == diagnosis.Stuck && now[i].State() != diagnosis.Stuck {
			newlyStuck = append(newlyStuck, d)
		}
		if needsChange(d) || d.State() == diagnosis.Unknown {
			isInDoubt = true
		}
	}

	if len(newlyStuck) > 0 {
		first := newlyStuck[0]
		advice := "Under the newest revision, " + text.Quote(first.Verdict.Resource.Name) + " would be stuck: " + first.Message() + "."
		if more := len(newlyStuck) - 1; more > 0 {
			advice += " So would " + text.Count(more, "more resource") + "."
		}
		return []string{advice}
	}
	if isInDoubt {
		return nil
	}
	return []string{"Nothing is stuck under the newest revision."}
}

// howAChangeArrives is empty for an XR that always runs the newest revision.
func howAChangeArrives(xr *item) []string {
	switch spec := object.CrossplaneSpec(xr.node.Object); {
	case object.String(spec, "compositionUpdatePolicy") == "Manual":
		return []string{"Its compositionUpdatePolicy is Manual, so a change reaches it only when you set its compositionRevisionRef."}
	case object.Struct(spec, "compositionRevisionSelector", "matchLabels").Len() > 0:
		return []string{"It has a compositionRevisionSelector, so a change reaches it only in a revision with those labels. " +
			"A revision gets its Composition's labels."}
	}
	return nil
}

// lintAdvice returns the findings that can hold an XR back, unless another line shows the same.
// If we have a change of our own to print, that stands for their fixes.
func lintAdvice(xr *item, findings []lint.Finding, hasAChange bool) []string {
	var advice []string
	for _, f := range findings {
		isLegacyAndUnready := xr.pipeline.Legacy && xr.isUnready()
		matters := f.Severity == lint.Error || isLegacyAndUnready
		shownElsewhere := f.Reason == lint.InvalidInput && xr.isFailing()
		if matters && !shownElsewhere {
			// The revision's name would only repeat the line above.
			f.Composition = ""
			if hasAChange && f.Reason != lint.StepIsFirst {
				f.Fix = ""
			}
			advice = append(advice, "Composition "+f.String())
		}
	}
	return advice
}
