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

	"github.com/crossplane-contrib/function-always-ready/internal/checks"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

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
		lookup = lookUpRevision(req, rsp, xr)
	}
	switch {
	case lookup.pending:
		return rsp, nil
	// Without its checks, the XR keeps its readiness: an unready one gets no mark, and a Ready one gets them as if it had no check.
	case lookup.notFound && !object.IsReady(xr):
		addHint(rsp, f.adviseOnUnknownChecks(ctx, xr))
		return rsp, nil
	}
	// With a TTL, Crossplane could replay a response from its cache instead of looking for the revision again.
	if !lookup.notFound {
		rsp.Meta.Ttl = durationpb.New(policy.TTL)
	}

	d := decision{xr: xr, revision: lookup.revision, policy: policy, checks: checks.InPipeline(lookup.revision), schemas: schemasOf(req)}
	d.decideAndMark(req, rsp)

	// Only the last call of a reconcile gives a hint, so that nothing is counted twice.
	isLastCall := !lookup.askedLess && !awaitsSchemas(req, rsp)
	addHint(rsp, f.advise(ctx, d, isLastCall && !object.IsReady(xr)))
	return rsp, nil
}

// hintReason keeps the hint from being merged with Crossplane's own events.
const hintReason = "NotMarkedReady"

// addHint has Crossplane send an event, unless the hint is empty. This text is all that advice can add to a response.
func addHint(rsp *fnv1.RunFunctionResponse, hint string) {
	if hint != "" {
		response.Normal(rsp, hint).WithReason(hintReason)
	}
}

// A decision is the verdicts of one call, and what they rest on.
type decision struct {
	xr, revision *object.Object

	policy  *readiness.Policy
	checks  checks.ByName
	schemas readiness.Schemas

	verdicts []readiness.Verdict
}

func (d *decision) decideAndMark(req *fnv1.RunFunctionRequest, rsp *fnv1.RunFunctionResponse) {
	d.verdicts = make([]readiness.Verdict, 0, len(rsp.GetDesired().GetResources()))
	for name, desired := range rsp.GetDesired().GetResources() {
		r := readiness.Resource{
			Name:     name,
			Desired:  object.From(desired.GetResource()),
			Observed: object.From(req.GetObserved().GetResources()[name].GetResource()),
			Decided:  desired.GetReady() != fnv1.Ready_READY_UNSPECIFIED,
		}
		r.HeldByCheck = !r.Decided && d.checks[name].Result(r.Observed) == checks.Fails

		verdict := d.policy.Decide(r, d.schemas)
		if verdict.Marked() {
			desired.Ready = fnv1.Ready_READY_TRUE
		}
		// Crossplane calls again until the requirements repeat, so ask even for a schema that has come.
		if verdict.NeedsSchema && d.schemas != nil {
			t := r.Type()
			response.RequireSchema(rsp, schemaKey(t), t.APIVersion, t.Kind)
		}
		d.verdicts = append(d.verdicts, verdict)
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
