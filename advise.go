package main

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// firstStatusDelay is how long a controller gets to write a resource's first status, before we offer a rule for a kind without one.
const firstStatusDelay = time.Minute

const unknownChecksHint = "Marked nothing, as Crossplane did not find the revision that the XR names, which holds its readiness checks. " +
	"If that was deleted, set the XR's compositionRevisionRef to one that exists. For render, remove that field."

func (f *Function) adviseOnUnknownChecks(ctx context.Context, xr *object.Object) string {
	f.logAbout(xr).DebugContext(ctx, "Marked nothing, as the XR's revision was not found")
	return unknownChecksHint
}

// advise writes the debug log. If hints is true, it also counts the stuck resources, and returns a hint
// if there are any. The marks are already in the response, so a panic here loses none.
func (f *Function) advise(ctx context.Context, decided decision, hints bool) string {
	defer func() {
		if p := recover(); wire.IsDamage(p) {
			// That is the request's fault, and fails the call.
			panic(p)
		} else if p != nil {
			f.log.Error("Recovered from a panic in the diagnosis; resources are still marked", "panic", p, "stack", string(debug.Stack()))
		}
	}()

	logs := f.log.Enabled(ctx, slog.LevelDebug)
	if !hints && !logs {
		return ""
	}
	var stuck []*diagnosis.Diagnosis
	// We don't read the other steps, and assume that function-auto-ready came first.
	assumed := pipeline.AssumedWithChecks(decided.policy, decided.revision, decided.checks)
	all := decided.diagnose(assumed)
	for _, d := range all {
		if logs {
			f.logDiagnosis(ctx, decided.xr, d)
		}
		if hints && d.State() == diagnosis.Stuck && !mayJustBeNew(d) {
			stuck = append(stuck, d)
			f.stuck.Count(d.Verdict.Facts.GroupKind, object.Created(d.Verdict.Resource.Observed))
		}
	}
	if len(stuck) == 0 {
		return ""
	}
	return diagnosis.Hint(assumed, stuck, all)
}

func (d *decision) diagnose(p *pipeline.Pipeline) []*diagnosis.Diagnosis {
	group := diagnosis.Group{Pipeline: p, XR: d.xr}
	for i, v := range d.verdicts {
		group.Resources = append(group.Resources, diagnosis.Resource{Resource: v.Resource, Verdict: &d.verdicts[i]})
	}
	return diagnosis.Assess(diagnosis.Knowledge{EarlierStepsRan: true, Schemas: d.schemas}, group)[0]
}

// mayJustBeNew takes a resource with no creation time, as in render, for an old one.
func mayJustBeNew(d *diagnosis.Diagnosis) bool {
	return d.OnlyLacksAStatus() && time.Since(object.Created(d.Verdict.Resource.Observed)) < firstStatusDelay
}

func (f *Function) logDiagnosis(ctx context.Context, xr *object.Object, d *diagnosis.Diagnosis) {
	f.logAbout(xr).DebugContext(ctx, "Decided",
		nameAttr("resource", d.Verdict.Resource.Name),
		nameAttr("kind", d.Verdict.Resource.Type().Kind),
		"marked", d.Verdict.Marked(), "reason", d.Verdict.Reason, "detail", d.Message(), "state", d.State())
}

func (f *Function) logAbout(xr *object.Object) *slog.Logger {
	return f.log.With(
		nameAttr("xr-kind", object.TypeOf(xr).Kind),
		nameAttr("xr-namespace", object.Namespace(xr)),
		nameAttr("xr-name", object.Name(xr)))
}

// nameAttr only clips, as the log's handler quotes what needs it.
func nameAttr(key, name string) slog.Attr {
	return slog.String(key, text.Clip(name, text.MaxName))
}
