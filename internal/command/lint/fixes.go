package lint

import (
	"sync"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
)

// fixes are those that give our step more to mark. Each is for the whole pipeline, and is held back while it is not safe.
// They are worked out once, if a finding needs them.
type fixes struct {
	addRuns, knownKinds func() string
}

func fixesFor(p *pipeline.Pipeline) fixes {
	return fixes{
		addRuns:    sync.OnceValue(func() string { return howToAddRuns(p) }),
		knownKinds: sync.OnceValue(func() string { return howToDetectKnownKinds(p) }),
	}
}

// howToAddRuns never says to move our step, as a step after it may read its marks.
func howToAddRuns(p *pipeline.Pipeline) string {
	if obstacles := diagnosis.PatchFor(p, nil).Obstacles(); len(obstacles) > 0 {
		return obstacles[0].Against("a new run")
	}
	return "repeat it, with its input, " + p.PlacesForRuns()
}

// howToLeaveFirstPlace can say to move our step, as it marks nothing there.
func howToLeaveFirstPlace(p *pipeline.Pipeline) string {
	places := p.PlacesForRuns()
	switch obstacles := diagnosis.PatchFor(p, nil).ObstaclesToMoving(); {
	case places == "" && len(p.OurSteps()) > 1:
		return "delete this run, as the later ones see all the resources"
	case places == "":
		return "put a step that composes resources before it"
	case len(obstacles) > 0:
		return obstacles[0].Against("moving it")
	}
	return "move it, so that it runs " + places
}

func howToDetectKnownKinds(p *pipeline.Pipeline) string {
	const leaveThemOff = "to leave them off, write autoDetect: None. "
	if p.IsPart {
		return leaveThemOff + "To mark them, run lint on the whole Composition first"
	}
	if obstacles := diagnosis.PatchFor(p, nil).WithKnownKinds().Obstacles(); len(obstacles) > 0 {
		return leaveThemOff + obstacles[0].Against("Marking them")
	}
	if obstacle := diagnosis.ObstacleInTheOrder(p); obstacle != nil {
		return leaveThemOff + obstacle.Against("Marking them")
	}
	return leaveThemOff + "To mark them, write autoDetect: KnownKinds" + diagnosis.InEveryRun(p.Runs[pipeline.AlwaysReady])
}
