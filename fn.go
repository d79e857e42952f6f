package main

import (
	"context"
	"log/slog"
	"runtime/debug"
	"slices"

	"github.com/crossplane/function-sdk-go/request"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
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
	defer f.recoverTo(&err)

	policy, err := readiness.Parse(req.GetInput())
	if err != nil {
		rsp := response.To(req, 0)
		response.Fatal(rsp, err)
		return rsp, nil
	}

	rsp := response.To(req, policy.TTL)
	xr := req.GetObserved().GetComposite().GetResource()
	env := readiness.Environment{View: readiness.FromRequest, OtherSteps: pipeline.AfterAutoReady, Schemas: schemasOf(req)}
	assessments := policy.Assess(resourcesOf(req), env)
	for _, a := range assessments {
		f.logAssessment(ctx, xr, a)
		if a.Marked() {
			rsp.GetDesired().GetResources()[a.Resource.Name].Ready = fnv1.Ready_READY_TRUE
		}
		// Crossplane calls again until the requirements repeat, so ask even for a schema that has come.
		if a.NeedsSchema && env.Schemas != nil {
			t := a.Resource.Type()
			response.RequireSchema(rsp, schemaKey(t), t.APIVersion, t.Kind)
		}
	}

	stuck := slices.DeleteFunc(assessments, func(a readiness.Assessment) bool { return a.State() != readiness.Stuck })
	if len(stuck) > 0 && !object.IsReady(xr) && !awaitsSchemas(req, rsp) {
		response.Normal(rsp, policy.Hint(stuck, env.Schemas)).WithReason(hintReason)
		for _, a := range stuck {
			f.stuck.Count(a.Resource.Type().GroupKind())
		}
	}
	return rsp, nil
}

func resourcesOf(req *fnv1.RunFunctionRequest) []readiness.Resource {
	desired := req.GetDesired().GetResources()
	resources := make([]readiness.Resource, 0, len(desired))
	for name, d := range desired {
		resources = append(resources, readiness.Resource{
			Name:     name,
			Desired:  d.GetResource(),
			Observed: req.GetObserved().GetResources()[name].GetResource(),
			Decided:  d.GetReady() != fnv1.Ready_READY_UNSPECIFIED,
		})
	}
	return resources
}

// schemasOf returns nil if Crossplane is too old to send schemas.
func schemasOf(req *fnv1.RunFunctionRequest) readiness.Schemas {
	if !request.HasCapability(req, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS) {
		return nil
	}
	return func(t object.Type) *structpb.Struct {
		return req.GetRequiredSchemas()[schemaKey(t)].GetOpenapiV3()
	}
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

func (f *Function) logAssessment(ctx context.Context, xr *structpb.Struct, a readiness.Assessment) {
	if !f.log.Enabled(ctx, slog.LevelDebug) {
		return
	}
	// The log handler quotes what needs it.
	attr := func(key, value string) slog.Attr { return slog.String(key, text.Clip(value, text.MaxName)) }
	f.log.DebugContext(ctx, "Decided",
		attr("xr-kind", object.TypeOf(xr).Kind),
		attr("xr-namespace", object.Namespace(xr)),
		attr("xr-name", object.Name(xr)),
		attr("resource", a.Resource.Name),
		attr("kind", a.Resource.Type().Kind),
		"marked", a.Marked(), "reason", a.Reason, "detail", a.Message(), "state", a.State())
}

// recoverTo turns a panic into an error, so that it fails one call and not the
// process. Crossplane changes no resource after a failed call.
func (f *Function) recoverTo(err *error) {
	if p := recover(); p != nil {
		f.log.Error("Recovered from a panic", "panic", p, "stack", string(debug.Stack()))
		*err = status.Error(codes.Internal, "function-always-ready panicked; its log has the stack")
	}
}
