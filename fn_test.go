package main

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// canary stands wherever a request holds data. No message or log may repeat it.
const canary = "c2VjcmV0"

const (
	secret     = "{apiVersion: v1, kind: Secret, data: {token: " + canary + "}}"
	widget     = "{apiVersion: example.org/v1, kind: Widget, spec: {token: " + canary + "}}"
	gadget     = "{apiVersion: example.org/v1, kind: Gadget}"
	readyXR    = `{kind: Stack, metadata: {name: shop, namespace: web}, status: {conditions: [{type: Ready, status: "True"}]}}`
	statusless = "{properties: {spec: {}}}"
)

type resources map[string]string

// newRequest is for an unready XR whose desired resources all exist.
func newRequest(input string, objects resources) *fnv1.RunFunctionRequest {
	details := map[string][]byte{"password": []byte(canary)}
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag"},
		Input:    testkit.Struct(input),
		Context:  testkit.Struct("token: " + canary),
		Observed: &fnv1.State{Composite: &fnv1.Resource{}, Resources: map[string]*fnv1.Resource{}},
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: testkit.Struct("status: {a: b}"), ConnectionDetails: details, Ready: fnv1.Ready_READY_FALSE},
			Resources: map[string]*fnv1.Resource{},
		},
	}
	for name, o := range objects {
		req.Observed.Resources[name] = &fnv1.Resource{Resource: testkit.Struct(o), ConnectionDetails: details}
		req.Desired.Resources[name] = &fnv1.Resource{Resource: testkit.Struct(o), ConnectionDetails: details}
	}
	return req
}

// unchanged is the response that hands back the request, with some resources marked.
func unchanged(req *fnv1.RunFunctionRequest, marked ...string) *fnv1.RunFunctionResponse {
	rsp := &fnv1.RunFunctionResponse{
		Meta:    &fnv1.ResponseMeta{Tag: req.GetMeta().GetTag(), Ttl: durationpb.New(0)},
		Desired: proto.CloneOf(req.GetDesired()),
		Context: proto.CloneOf(req.GetContext()),
	}
	for _, name := range marked {
		rsp.Desired.Resources[name].Ready = fnv1.Ready_READY_TRUE
	}
	return rsp
}

func quietFunction() *Function {
	return functionLoggingTo(slog.DiscardHandler)
}

func functionLoggingTo(h slog.Handler) *Function {
	return &Function{log: slog.New(h), stuck: server.NewStuckCounter(prometheus.NewRegistry())}
}

// call sends a request through the server's codec, and decodes the response as Crossplane would.
func call(t fataler, f *Function, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	encoded, err := callEncoded(t, f, marshal(t, req))
	rsp := &fnv1.RunFunctionResponse{}
	if err = errors.Join(err, proto.Unmarshal(encoded, rsp)); err != nil {
		t.Fatal(err)
	}
	return rsp
}

func callEncoded(t fataler, f *Function, encoded []byte) ([]byte, error) {
	req := &fnv1.RunFunctionRequest{}
	if err := server.Decode(encoded, req); err != nil {
		return nil, err
	}
	rsp, err := f.RunFunction(context.Background(), req)
	return marshal(t, rsp), err
}

type fataler interface{ Fatal(args ...any) }

func marshal(t fataler, m proto.Message) []byte {
	encoded, err := proto.MarshalOptions{Deterministic: true}.Marshal(m)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func expect(t *testing.T, want, got *fnv1.RunFunctionResponse) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func result(s fnv1.Severity, message string) []*fnv1.Result {
	return []*fnv1.Result{{Severity: s, Message: message, Target: fnv1.Target_TARGET_COMPOSITE.Enum()}}
}

func TestMarksAndChangesNothingElse(t *testing.T) {
	req := newRequest("", resources{"marked": secret, "held": secret, "done": widget, "absent": secret, "orphan": secret})
	req.Desired.Resources["held"].Ready = fnv1.Ready_READY_FALSE
	req.Desired.Resources["done"].Ready = fnv1.Ready_READY_TRUE
	delete(req.Observed.Resources, "absent")
	delete(req.Desired.Resources, "orphan")
	expect(t, unchanged(req, "marked"), call(t, quietFunction(), req))
}

func TestEmptyRequest(t *testing.T) {
	req := &fnv1.RunFunctionRequest{}
	expect(t, unchanged(req), call(t, quietFunction(), req))
}

func TestTTL(t *testing.T) {
	req := newRequest("ttl: 5m", nil)
	want := unchanged(req)
	want.Meta.Ttl = durationpb.New(5 * time.Minute)
	expect(t, want, call(t, quietFunction(), req))
}

func TestBadInputKeepsTheDesiredState(t *testing.T) {
	req := newRequest("{ttl: 5m, resources: [{kind: Secret}, {Kind: Role}]}", resources{"a": secret, "b": widget})
	want := unchanged(req)
	want.Results = result(fnv1.Severity_SEVERITY_FATAL, "invalid input: resources[1].Kind: unknown field; use kind.")
	expect(t, want, call(t, quietFunction(), req))
}

func TestHintsOnlyWhileTheXRIsUnready(t *testing.T) {
	req := newRequest("", resources{"a": secret, "b": widget})
	want := unchanged(req, "a")
	want.Results = result(fnv1.Severity_SEVERITY_NORMAL, `No Ready condition, and not marked ready: "b": it has no status, but may just be new. `+
		`If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Widget"} and set autoDetect: KnownKinds.`)
	want.Results[0].Reason = new("NotMarkedReady")
	expect(t, want, call(t, quietFunction(), req))

	req.Observed.Composite.Resource = testkit.Struct(readyXR)
	expect(t, unchanged(req, "a"), call(t, quietFunction(), req))
}

func TestAsksForSchemasUntilTheySettle(t *testing.T) {
	req := newRequest("autoDetect: Schema", resources{"a": widget, "b": widget, "c": gadget, "d": secret})
	req.Observed.Composite.Resource = testkit.Struct(readyXR)
	expect(t, unchanged(req, "d"), call(t, quietFunction(), req))

	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
	asks := &fnv1.Requirements{Schemas: map[string]*fnv1.SchemaSelector{
		"example.org/v1 Widget": {ApiVersion: "example.org/v1", Kind: "Widget"},
		"example.org/v1 Gadget": {ApiVersion: "example.org/v1", Kind: "Gadget"},
	}}
	want := unchanged(req, "d")
	want.Requirements = asks
	expect(t, want, call(t, quietFunction(), req))

	req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {OpenapiV3: testkit.Struct(statusless)}, "example.org/v1 Gadget": {}}
	want = unchanged(req, "a", "b", "d")
	want.Requirements = asks
	expect(t, want, call(t, quietFunction(), req))
}

func createdAt(t time.Time, object string) string {
	return strings.Replace(object, "{", `{metadata: {creationTimestamp: "`+t.UTC().Format(time.RFC3339)+`"}, `, 1)
}

func longAgo(object string) string {
	return createdAt(time.Unix(0, 0), object)
}

func TestCountsOnlyFromFiveMinutesButAnswersTheSame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := prometheus.NewRegistry()
		f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
		req := newRequest("", resources{"a": createdAt(time.Now(), widget), "of no age": gadget})
		first := call(t, f, req)

		time.Sleep(5*time.Minute - time.Second)
		call(t, f, req)
		if got := testkit.Counters(t, registry); len(got) > 0 || len(first.GetResults()) != 1 {
			t.Errorf("want a hint and no count, got %v and %v", first.GetResults(), got)
		}

		time.Sleep(time.Second)
		expect(t, first, call(t, f, req))
		if diff := cmp.Diff(map[string]float64{"example.org Widget": 1}, testkit.Counters(t, registry)); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	})
}

func TestCountsEachStuckResourceOnceInAReconcile(t *testing.T) {
	registry := prometheus.NewRegistry()
	f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
	req := newRequest("autoDetect: Schema", resources{"a": longAgo(widget), "b": longAgo(widget), "c": longAgo(gadget), "d": longAgo(secret)})
	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}

	// Crossplane calls twice, the second time with the schemas. Then the XR turns Ready.
	call(t, f, req)
	req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {}, "example.org/v1 Gadget": {OpenapiV3: testkit.Struct(statusless)}}
	call(t, f, req)
	req.Observed.Composite.Resource = testkit.Struct(readyXR)
	call(t, f, req)

	want := map[string]float64{"example.org Widget": 2}
	if diff := cmp.Diff(want, testkit.Counters(t, registry)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestDebugLogsEachVerdictInertlyAndNoData(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, &slog.HandlerOptions{Level: slog.LevelDebug}))
	req := newRequest("", resources{"a": secret, "b\n\x1b[2J\u009b": widget, strings.Repeat("c", 1<<20): widget})
	req.Observed.Composite.Resource = testkit.Struct(readyXR)
	call(t, f, req)

	log := out.String()
	for _, want := range []string{
		"xr-kind=Stack xr-namespace=web xr-name=shop resource=a kind=Secret marked=true reason=NoConditions",
		`resource="b\n\x1b[2J\u009b" kind=Widget marked=false reason=NotSelected`,
	} {
		if !strings.Contains(log, want) {
			t.Errorf("want %s in the log", want)
		}
	}
	if strings.Count(log, "\n") != 3 || len(log) > 2000 || strings.Contains(log, canary) {
		t.Errorf("want three short lines without data, got %.2000s", log)
	}
}

// landmine is a value that no request can hold, and that panics when it is read as a string.
var landmine = &structpb.Value{Kind: (*structpb.Value_StringValue)(nil)}

func TestAPanicInTheDecisionFailsOnlyItsCall(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, nil))
	req := newRequest("", resources{"a": secret})
	req.Observed.Resources["a"].Resource.Fields["kind"] = landmine
	rsp, err := f.RunFunction(t.Context(), req)
	if rsp != nil || status.Code(err) != codes.Internal || !strings.Contains(out.String(), "Decide") {
		t.Errorf("got response %v, error %v and log %q", rsp, err, out.String())
	}

	next := newRequest("", resources{"a": secret})
	expect(t, unchanged(next, "a"), call(t, f, next))
}

func TestAPanicInTheDiagnosisLosesNoMark(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, nil))
	req := newRequest("", resources{"a": secret, "b": secret, "stuck": widget, "decided": widget})
	req.Desired.Resources["decided"].Ready = fnv1.Ready_READY_TRUE
	want := unchanged(req, "a", "b")

	// Only the diagnosis reads a resource that an earlier step has decided.
	req.Observed.Resources["decided"].Resource.Fields["kind"] = landmine
	got, err := f.RunFunction(t.Context(), req)
	testkit.Must(t, err)
	expect(t, want, got)
	if !strings.Contains(out.String(), "internal/diagnosis") {
		t.Errorf("want the stack in the log, got %q", out.String())
	}
}

func TestAReadyXRIsNotDiagnosed(t *testing.T) {
	var out bytes.Buffer
	req := newRequest("", resources{"decided": widget})
	req.Desired.Resources["decided"].Ready = fnv1.Ready_READY_TRUE
	req.Observed.Composite.Resource = testkit.Struct(readyXR)
	req.Observed.Resources["decided"].Resource.Fields["kind"] = landmine
	if _, err := functionLoggingTo(slog.NewTextHandler(&out, nil)).RunFunction(t.Context(), req); err != nil || out.Len() > 0 {
		t.Errorf("got error %v and log %q", err, out.String())
	}
}
