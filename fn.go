package main

import (
	"context"
	"log/slog"
	"runtime/debug"

	"github.com/crossplane/function-sdk-go/request"
	"github.com/crossplane/function-sdk-go/response"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Function marks composed resources ready that will never say so themselves.
type Function struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	log *slog.Logger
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
	xrReady, schemas := readiness.IsReady(xr), schemasOf(req)
	var stuck []readiness.Resource

	for name, desired := range rsp.GetDesired().GetResources() {
		r := readiness.Resource{
			Name:     name,
			Desired:  desired.GetResource(),
			Observed: req.GetObserved().GetResources()[name].GetResource(),
			Decided:  desired.GetReady() != fnv1.Ready_READY_UNSPECIFIED,
		}
		v := policy.Decide(r, schemas)
		f.logVerdict(ctx, xr, r, v)

		if v.Marked() {
			desired.Ready = fnv1.Ready_READY_TRUE
		}
		// Crossplane calls again until the requirements repeat, so ask even for a schema that has come.
		if v.NeedsSchema && schemas != nil {
			t := r.Type()
			response.RequireSchema(rsp, schemaKey(t), t.APIVersion, t.Kind)
		}
		if !xrReady && readiness.Stuck(r, v) {
			stuck = append(stuck, r)
		}
	}

	if len(stuck) > 0 {
		response.Normal(rsp, policy.Hint(stuck, schemas))
	}
	return rsp, nil
}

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

func (f *Function) logVerdict(ctx context.Context, xr *structpb.Struct, r readiness.Resource, v readiness.Verdict) {
	if !f.log.Enabled(ctx, slog.LevelDebug) {
		return
	}
	// The log handler quotes; 253 bytes is the longest name in Kubernetes.
	attr := func(key, value string) slog.Attr { return slog.String(key, text.Clip(value, 253)) }
	f.log.DebugContext(ctx, "Decided",
		attr("xr-kind", object.TypeOf(xr).Kind),
		attr("xr-namespace", object.String(xr, "metadata", "namespace")),
		attr("xr-name", object.String(xr, "metadata", "name")),
		attr("resource", r.Name),
		attr("kind", r.Type().Kind),
		"marked", v.Marked(), "reason", v.Reason, "detail", v.String())
}

// recoverTo turns a panic into an error, so that it fails one call and not the
// process. Crossplane changes no resource after a failed call.
func (f *Function) recoverTo(err *error) {
	if p := recover(); p != nil {
		f.log.Error("Recovered from a panic", "panic", p, "stack", string(debug.Stack()))
		*err = status.Error(codes.Internal, "function-always-ready panicked; its log has the stack")
	}
}
