package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// We paste no step of function-auto-ready, as we can't vouch for all that it marks. This file has what we say instead.

// KeepTheCheck is the advice for a readiness check that function-auto-ready overrides.
const KeepTheCheck = "change the order of the steps; " + seeChecks

// HowToAddAutoReady gives a place for every reader of marks, unless a new step could make the XR Ready too soon.
func HowToAddAutoReady(p *pipeline.Pipeline) string {
	var policy *readiness.Policy
	if last := p.LastRunning(pipeline.AlwaysReady); last >= 0 {
		if obstacle := ObstacleInTheOrder(p); obstacle != nil {
			return obstacle.Against("adding " + pipeline.AutoReadyName)
		}
		policy = p.Steps[last].Policy
	}

	closing := pipeline.WritersToFollow(p.Gaps(policy))
	if overridden := p.OverriddenByClosing(closing); len(overridden) > 0 {
		return "a new " + wouldOverride(overridden)
	}
	var places []string
	for _, g := range closing {
		places = append(places, "directly after "+p.Steps[g.Writer].Place())
	}
	if len(places) == 0 {
		return "add " + pipeline.AutoReadyName + " after the step that composes it"
	}
	return "add " + pipeline.AutoReadyName + " " + text.Join(places, "and")
}

func wouldOverride(names []string) string {
	return pipeline.AutoReadyName + " step would override the check of " + InWords(names) + "; " + seeChecks
}
