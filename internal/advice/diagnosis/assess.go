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
	"sync"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// Knowledge is what a caller knows beside its resources. The zero value is that of one who has only files.
type Knowledge struct {
	// EarlierStepsRan is true if a resource's ready flag shows what the steps before ours did, so that we need not predict it.
	EarlierStepsRan bool

	// CanReadAnySchema is true if Schemas answers for any type. Otherwise it has at most those that our step asks for.
	CanReadAnySchema bool
	Schemas          readiness.Schemas
}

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

// listedName is the name that Crossplane has for the resource, or "" if we can't tell. Only the server is given it.
func (r Resource) listedName() string {
	if r.Verdict != nil {
		return r.Name
	}
	return object.ResourceName(r.Observed)
}

// Assess returns the final diagnosis of each resource, by group. The groups must share a Composition or an
// input, since one resource can show that a rule for another is unsafe.
func Assess(known Knowledge, groups ...Group) [][]*Diagnosis {
	results := make([][]*Diagnosis, len(groups))
	for i, g := range groups {
		results[i] = g.assess(known)
	}
	makeFixesSafe(slices.Concat(results...))
	return results
}

func (g Group) assess(known Knowledge) []*Diagnosis {
	list, shared := readUnreadyList(g), evidence{Knowledge: known, layout: g.layout()}
	if known.EarlierStepsRan {
		return g.assessMidway(shared, list)
	}
	all := make([]*Diagnosis, len(g.Resources))
	for i, r := range g.Resources {
		e := shared
		e.hasWarning = r.HasWarning
		if g.XR != nil {
			e.reported = list.standingOf(r.listedName())
		}
		all[i] = g.diagnose(r, e)
	}
	if !g.NotRunYet {
		list.makeCountAddUp(all)
	}
	return all
}

func (g Group) layout() *layout {
	p := g.Pipeline
	return &layout{
		ourRuns:          p.Runs[pipeline.AlwaysReady],
		autoReadyRuns:    p.Runs[pipeline.AutoReady],
		stepsWithoutARun: p.StepsWithoutARun(),
		howToAddAutoReady: sync.OnceValue(func() string {
			var live []readiness.Resource
			for _, r := range g.Resources {
				live = append(live, r.Resource)
			}
			return HowToAddAutoReady(p.WithLive(live))
		}),
	}
}

// assessMidway is for the server. The list is from the last reconcile, so it is older than what the server sees.
// It adds one thing: that a later step marks a resource which the steps so far have left.
func (g Group) assessMidway(e evidence, list unreadyList) []*Diagnosis {
	all := make([]*Diagnosis, len(g.Resources))
	for i, r := range g.Resources {
		all[i] = g.diagnose(r, e)
		if all[i].State() == Stuck && list.standingOf(r.listedName()) == reportedReady {
			all[i].setCause(CountedReady)
		}
	}
	return all
}

func (g Group) diagnose(r Resource, e evidence) *Diagnosis {
	if g.NotRunYet {
		// What Crossplane reports is about the pipeline that the XR runs. For
		// this one, it only shows whether a step that we can't read marks the resource.
		unreported := e
		unreported.reported = notReported
		if d := diagnoseIn(g.Pipeline, r, unreported); d.Cause != OtherStepMayMark {
			return d
		}
	}
	return diagnoseIn(g.Pipeline, r, e)
}

// diagnoseIn tries each step that may be the last to write the resource, and goes by the one that leaves it closest to Ready.
func diagnoseIn(p *pipeline.Pipeline, r Resource, e evidence) *Diagnosis {
	e.runsNoFunction = p.Legacy
	e.check = p.Checks[r.Name]
	e.checkResult, e.lacksData = r.resultOf(e.check), r.LacksData
	e.checkComesLater = p.RunsOursBefore(e.check)
	r.HeldByCheck = e.checkResult == checks.Fails || e.checkResult == checks.NeedsData

	var best, unmarked, stuck *Diagnosis
	for _, writer := range p.WritersOf(r.Resource) {
		d := diagnoseAfter(p, writer, r, e)
		// If Crossplane counts it unready, a step that names it explains that better than any before.
		explainsItBetter := e.reported == reportedUnready && d.others.Writer.NamesIt
		if best == nil || explainsItBetter {
			best = d
			unmarked, stuck = nil, nil
		}
		if isCloserToReady(d, best) {
			best = d
		}
		if d.State() != Ready {
			unmarked = d
		}
		if d.State() == Stuck {
			stuck = d
		}
	}
	// Without its data, we can't tell a Secret that fails its check from one that has lost the mark.
	if best.Cause == AwaitsCheck && e.checkResult == checks.NeedsData && stuck != nil {
		best = stuck.withCause(SecretMayHaveLostItsMark)
	}
	best.otherwise = unmarked
	return best.deferredToCrossplane()
}

func (r Resource) resultOf(check *checks.Check) checks.Result {
	if r.LacksData {
		return check.ResultWithoutData(r.Observed)
	}
	return check.Result(r.Observed)
}

func isCloserToReady(d, other *Diagnosis) bool {
	order := []State{Stuck, Waiting, Unknown, Ready}
	return slices.Index(order, d.State()) > slices.Index(order, other.State())
}

// diagnoseAfter takes the step at this index for the last to write the resource.
// If our step runs more than once, it uses the run that comes closest to marking the resource.
func diagnoseAfter(p *pipeline.Pipeline, writer int, r Resource, e evidence) *Diagnosis {
	under := func(policy *readiness.Policy) *Diagnosis {
		if r.Verdict != nil {
			return diagnose(*r.Verdict, e)
		}
		return diagnose(policy.Decide(r.Resource, e.Schemas), e)
	}
	last := p.LastRunning(pipeline.AlwaysReady)
	e.others = p.TreatmentOf(r.Resource, writer)
	e.stepAbsent = last < 0
	if e.stepAbsent {
		return under(readiness.Defaults())
	}

	// A fix goes in the last run, as only that one sees every resource.
	best := under(p.Steps[last].Policy)
	for i, s := range p.Steps[:last] {
		isUndoneByTheWriter := i < writer && writer < last
		if s.Function != pipeline.AlwaysReady || isUndoneByTheWriter {
			continue
		}
		if d := under(s.Policy); getsFurther(d, best) {
			best = d
		}
	}
	return best
}

// getsFurther compares two runs of our step.
func getsFurther(d, other *Diagnosis) bool {
	if d.Verdict.Marked() && !other.Verdict.Marked() {
		return true
	}
	return d.State() == Waiting && other.State() == Stuck
}
