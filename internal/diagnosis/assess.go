// Package diagnosis says why composed resources are not ready, and how to fix that. It
// explains the verdicts of package readiness, and never changes one. It has no I/O.
//
// Assess is the way in, for the server and every command. It gives each resource a Diagnosis, which has:
//
//   - a Verdict, whose Reason says why our step marked the resource or left it;
//   - a Cause, which is why it is ready or not in the whole pipeline;
//   - a State, which is one of five groups of causes, and says who has to act;
//   - a Fix, which is a rule to add, where one is safe.
package diagnosis

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A View is where the resources come from.
type View int

// The values of View.
const (
	// FromRequest is the server's view: the earlier steps have run, and the only
	// schemas are those that it asked for.
	FromRequest View = iota

	// FromFiles has no schemas.
	FromFiles

	// FromCluster can read the schema of any type.
	FromCluster
)

// A Group is some resources, and the pipeline to assess them under. Its inputs must be valid.
type Group struct {
	Pipeline  *pipeline.Pipeline
	Resources []Resource

	// XR is set if its Ready condition says how Crossplane counts the resources.
	XR *object.Object

	// Absent counts its other resources, which don't exist or can't be read.
	Absent int

	// NotRunYet is true if the XR runs another pipeline than this one.
	NotRunYet bool
}

// A Resource is a composed resource, with what the caller knows of it.
type Resource struct {
	readiness.Resource

	// Verdict is set by the server, which has decided already.
	Verdict *readiness.Verdict

	// HasWarning is true if it has a Warning event, so that it may not be healthy.
	HasWarning bool

	// LacksData is true for a Secret of which only the metadata was read.
	LacksData bool
}

// Assess returns the final diagnosis of each resource, by group. The groups must share a Composition or an
// input, since one resource can show that a rule for another is unsafe.
func Assess(view View, schemas readiness.Schemas, groups ...Group) [][]*Diagnosis {
	results := make([][]*Diagnosis, len(groups))
	for i, g := range groups {
		list := readUnreadyList(g)
		for _, r := range g.Resources {
			e := evidence{view: view, schemas: schemas, hasWarning: r.HasWarning}
			// The server has no list, and need not decode each resource's annotations for one.
			if g.XR != nil {
				e.reported = list.report(object.ResourceName(r.Observed))
			}
			results[i] = append(results[i], g.diagnose(r, e))
		}
		if list.more > 0 && !g.NotRunYet {
			list.makeCountAddUp(results[i])
		}
	}
	makeFixesSafe(slices.Concat(results...))
	return results
}

func (g Group) diagnose(r Resource, e evidence) *Diagnosis {
	if g.NotRunYet {
		// What Crossplane reports is about the old pipeline, but it does show that a function which we can't read is not marking the resource.
		unreported := e
		unreported.reported = notReported
		if d := diagnoseIn(g.Pipeline, r, unreported); d.Cause != OtherStepMayMark {
			return d
		}
	}
	return diagnoseIn(g.Pipeline, r, e)
}

// diagnoseIn tries each step that may have written the resource, and goes by the one under which it gets furthest.
func diagnoseIn(p *pipeline.Pipeline, r Resource, e evidence) *Diagnosis {
	e.check = p.Checks[r.Name]
	if r.LacksData {
		e.checkResult = e.check.ResultWithoutData(r.Observed)
	} else {
		e.checkResult = e.check.Result(r.Observed)
	}
	r.HeldByCheck = e.checkResult == pipeline.CheckFails || e.checkResult == pipeline.CheckNeedsData

	var best, unmarked *Diagnosis
	for _, writer := range p.WritersOf(r.Name) {
		d := diagnoseAfter(p, writer, r, e)
		// If Crossplane counts it unready, a step that names it explains that better than any before.
		if best == nil || e.reported == reportedUnready && d.others.WriterNamesIt {
			best, unmarked = d, nil
		}
		best = furthest(best, d)
		if d.State() != Ready {
			unmarked = d
		}
	}
	best.otherwise = unmarked
	best.deferToCrossplane()
	return best
}

// furthest returns the diagnosis that is closer to Ready, or else the first.
func furthest(a, b *Diagnosis) *Diagnosis {
	order := []State{Stuck, Waiting, Unknown, Ready}
	if slices.Index(order, b.State()) > slices.Index(order, a.State()) {
		return b
	}
	return a
}

// diagnoseAfter lets the one of our steps speak that gets furthest with a resource that this step writes.
func diagnoseAfter(p *pipeline.Pipeline, writer int, r Resource, e evidence) *Diagnosis {
	under := func(policy *readiness.Policy) *Diagnosis {
		if r.Verdict != nil {
			return diagnose(*r.Verdict, e)
		}
		return diagnose(policy.Decide(r.Resource, e.schemas), e)
	}
	last := p.LastRunning(pipeline.AlwaysReady)
	e.others, e.stepAbsent = p.TreatmentOf(r.Resource, writer), last < 0
	if e.stepAbsent {
		return under(readiness.Defaults())
	}

	// A fix goes in the last step, as only that one sees every resource.
	best := under(p.Steps[last].Policy)
	for i, s := range p.Steps[:last] {
		if s.Function != pipeline.AlwaysReady || i < writer && writer < last {
			continue
		}
		if d := under(s.Policy); d.Verdict.Marked() && !best.Verdict.Marked() || d.State() == Waiting && best.State() == Stuck {
			best = d
		}
	}
	return best
}
