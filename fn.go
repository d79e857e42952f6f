package main

import (
	"context"
	"log/slog"
	"runtime/debug"

	"github.com/crossplane/function-sdk-go/request"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// hintReason keeps the hint from being merged with Crossplane's own events.
const hintReason = "NotMarkedReady"

// Function marks composed resources ready that will never say so themselves.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log   *slog.Logger
	stuck *server.StuckCounter
}

// RunFunction changes ready flags from unspecified to true, and nothing else.
// It edits the desired state in place: the SDK's getters and setters would
// rebuild every resource, and drop the XR's own ready flag.
func (f *Function) RunFunction(ctx context.Context, req *fnv1.RunFunctionRequest) (_ *fnv1.RunFunctionResponse, err error) {
	// A panic fails one call, and not the process. Crossplane changes no resource after a failed call.
	defer func() {
		if p := recover(); wire.IsDamage(p) {
			err = status.Error(codes.InvalidArgument, wire.ErrDamaged.Error())
		} else if p != nil {
			f.log.Error("Recovered from a panic", "panic", p, "stack", string(debug.Stack()))
			err = status.Error(codes.Internal, "function-always-ready panicked; its log has the stack")
		}
	}()

	rsp := response.To(req, 0)
	policy, err := readiness.Parse(object.From(req.GetInput()))
	if err != nil {
		response.Fatal(rsp, err)
		return rsp, nil
	}

	// A readiness check that fails leaves no verdict, so only the Composition shows that there is one.
	xr := object.From(req.GetObserved().GetComposite().GetResource())
	var lookup revisionLookup
	if mayHaveAFailedCheck(req) {
		lookup = requireRevision(req, rsp, xr)
	}
	if lookup.pending {
		// Crossplane will call again. With a TTL, it could replay this response from its cache instead.
		return rsp, nil
	}
	rsp.Meta.Ttl = durationpb.New(policy.TTL)

	checks, schemas := pipeline.ReadChecks(lookup.revision), schemasOf(req)
	verdicts := make([]readiness.Verdict, 0, len(rsp.GetDesired().GetResources()))
	for name, desired := range rsp.GetDesired().GetResources() {
		verdict := policy.Decide(readiness.Resource{
			Name:     name,
			Desired:  object.From(desired.GetResource()),
			Observed: object.From(req.GetObserved().GetResources()[name].GetResource()),
			Decided:  desired.GetReady() != fnv1.Ready_READY_UNSPECIFIED,
			HasCheck: checks[name] != "",
		}, schemas)
		if verdict.Marked() {
			desired.Ready = fnv1.Ready_READY_TRUE
		}
		// Crossplane calls again until the requirements repeat, so ask even for a schema that has come.
		if verdict.NeedsSchema && schemas != nil {
			t := verdict.Resource.Type()
			response.RequireSchema(rsp, schemaKey(t), t.APIVersion, t.Kind)
		}
		verdicts = append(verdicts, verdict)
	}

	// Only the last call of a reconcile gives a hint, so that nothing is counted twice.
	isLastCall := !lookup.askedLess && !awaitsSchemas(req, rsp)
	f.advise(ctx, rsp, xr, verdicts, schemas, isLastCall && !object.IsReady(xr))
	return rsp, nil
}

// advise gives a hint about the stuck resources and counts those, if hints is true, and writes
// the debug log. The marks are already in the response, so a panic here loses none.
func (f *Function) advise(ctx context.Context, rsp *fnv1.RunFunctionResponse, xr *object.Object, verdicts []readiness.Verdict, schemas readiness.Schemas, hints bool) {
	defer func() {
		if p := recover(); wire.IsDamage(p) {
			// That is the request's fault, and fails the call.
			panic(p)
		} else if p != nil {
			f.log.Error("Recovered from a panic in the diagnosis; resources are still marked", "panic", p, "stack", string(debug.Stack()))
		}
	}()

	logs := f.log.Enabled(ctx, slog.LevelDebug)
	if !hints && !logs || len(verdicts) == 0 {
		return
	}

	// We can't see the pipeline, and assume that function-auto-ready came first.
	group := diagnosis.Group{Pipeline: pipeline.Assumed(verdicts[0].Policy)}
	for i, v := range verdicts {
		group.Resources = append(group.Resources, diagnosis.Resource{Resource: v.Resource, Verdict: &verdicts[i]})
	}

	var stuck []*diagnosis.Diagnosis
	for _, d := range diagnosis.Assess(diagnosis.FromRequest, schemas, group)[0] {
		if logs {
			f.logDiagnosis(ctx, xr, d)
		}
		if hints && d.State() == diagnosis.Stuck {
			stuck = append(stuck, d)
			f.stuck.Count(d.Verdict.Facts.GroupKind, object.Created(d.Verdict.Resource.Observed))
		}
	}
	if len(stuck) > 0 {
		response.Normal(rsp, diagnosis.Hint(stuck)).WithReason(hintReason)
	}
}

// schemasOf returns nil if Crossplane is too old to send schemas.
func schemasOf(req *fnv1.RunFunctionRequest) readiness.Schemas {
	if !request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS) {
		return nil
	}
	schemas := map[string]*object.Object{}
	for key, s := range req.GetRequiredSchemas() {
		schemas[key] = object.From(s.GetOpenapiV3())
	}
	return func(t object.Type) *object.Object { return schemas[schemaKey(t)] }
}

func schemaKey(t object.Type) string {
	return t.APIVersion + " " + t.Kind
}

// awaitsSchemas is true if Crossplane will call again with schemas that it has not
// looked up yet. Until then, it is too early to call a resource stuck.
func awaitsSchemas(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) bool {
	for key := range rsp.GetRequirements().GetSchemas() {
		if _, answered := req.GetRequiredSchemas()[key]; !answered {
			return true
		}
	}
	return false
}

func (f *Function) logDiagnosis(ctx context.Context, xr *object.Object, d *diagnosis.Diagnosis) {
	// The log handler quotes what needs it.
	attr := func(key, value string) slog.Attr { return slog.String(key, text.Clip(value, text.MaxName)) }
	f.log.DebugContext(ctx, "Decided",
		attr("xr-kind", object.TypeOf(xr).Kind),
		attr("xr-namespace", object.Namespace(xr)),
		attr("xr-name", object.Name(xr)),
		attr("resource", d.Verdict.Resource.Name),
		attr("kind", d.Verdict.Resource.Type().Kind),
		"marked", d.Verdict.Marked(), "reason", d.Verdict.Reason, "detail", d.Message(), "state", d.State())
}
