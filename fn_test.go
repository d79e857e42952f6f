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
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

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

func result(s fnv1.Severity, message string) []*fnv1.Result {
	return []*fnv1.Result{{Severity: s, Message: message, Target: fnv1.Target_TARGET_COMPOSITE.Enum()}}
}

func TestMarksAndChangesNothingElse(t *testing.T) {
	req := calls.NewRequest("", calls.Resources{"marked": calls.Secret, "held": calls.Secret, "done": calls.Widget, "absent": calls.Secret, "orphan": calls.Secret})
	req.Desired.Resources["held"].Ready = fnv1.Ready_READY_FALSE
	req.Desired.Resources["done"].Ready = fnv1.Ready_READY_TRUE
	delete(req.Observed.Resources, "absent")
	delete(req.Desired.Resources, "orphan")
	calls.Expect(t, calls.Unchanged(req, "marked"), call(t, quietFunction(), req))
}

func TestEmptyRequest(t *testing.T) {
	req := &fnv1.RunFunctionRequest{}
	calls.Expect(t, calls.Unchanged(req), call(t, quietFunction(), req))
}

func TestTTL(t *testing.T) {
	req := calls.NewRequest("ttl: 5m", nil)
	want := calls.Unchanged(req)
	want.Meta.Ttl = durationpb.New(5 * time.Minute)
	calls.Expect(t, want, call(t, quietFunction(), req))
}

func TestBadInputKeepsTheDesiredState(t *testing.T) {
	req := calls.NewRequest("{ttl: 5m, resources: [{kind: Secret}, {Kind: Role}]}", calls.Resources{"a": calls.Secret, "b": calls.Widget})
	want := calls.Unchanged(req)
	want.Results = result(fnv1.Severity_SEVERITY_FATAL, "invalid input: resources[1].Kind: unknown field; use kind.")
	calls.Expect(t, want, call(t, quietFunction(), req))
}

func TestHintsOnlyWhileTheXRIsUnready(t *testing.T) {
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret, "b": calls.Widget})
	want := calls.Unchanged(req, "a")
	want.Results = result(fnv1.Severity_SEVERITY_NORMAL, `Not marked ready by this step: "b": it has no status, but may just be new. `+
		`If its kind never has one (the why command can tell), it needs a rule. Add to resources: {apiVersion: "example.org", kind: "Widget"} and set autoDetect: KnownKinds. `+
		"If the pipeline repeats this step, change every run.")
	want.Results[0].Reason = new("NotMarkedReady")
	calls.Expect(t, want, call(t, quietFunction(), req))

	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
	calls.Expect(t, calls.Unchanged(req, "a"), call(t, quietFunction(), req))
}

func TestTheHintAndTheCounterGoByTheXRsList(t *testing.T) {
	for name, tc := range map[string]struct {
		synced, unready string
		isStuck         bool
	}{
		"a later step marked it":            {"True", "database", false},
		"the list has it":                   {"True", "database, flag", true},
		"a list that is cut short may":      {"True", "a, b, c, and 1 more", true},
		"one that is cut short after it":    {"True", "a, b, g, and 1 more", false},
		"the list is from before a failure": {"False", "database", true},
	} {
		t.Run(name, func(t *testing.T) {
			registry := prometheus.NewRegistry()
			f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
			req := calls.NewRequest("", calls.Resources{"flag": calls.LongAgo(calls.Widget), "token": calls.Secret})
			req.Observed.Composite.Resource = testkit.Struct(`status: {conditions: [{type: Synced, status: "` + tc.synced + `"}, ` +
				`{type: Ready, status: "False", message: "Unready resources: ` + tc.unready + `"}]}`)
			rsp := call(t, f, req)
			hinted, counted := len(rsp.GetResults()) > 0, len(testkit.Counters(t, registry)) > 0
			if hinted != tc.isStuck || counted != tc.isStuck || markedIn(rsp) != "token" {
				t.Errorf("got hinted=%v, counted=%v and the marks %q", hinted, counted, markedIn(rsp))
			}
		})
	}
}

func TestAsksForSchemasUntilTheySettle(t *testing.T) {
	req := calls.NewRequest("autoDetect: Schema", calls.Resources{"a": calls.Widget, "b": calls.Widget, "c": calls.Gadget, "d": calls.Secret})
	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
	calls.Expect(t, calls.Unchanged(req, "d"), call(t, quietFunction(), req))

	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
	asks := &fnv1.Requirements{Schemas: map[string]*fnv1.SchemaSelector{
		"example.org/v1 Widget": {ApiVersion: "example.org/v1", Kind: "Widget"},
		"example.org/v1 Gadget": {ApiVersion: "example.org/v1", Kind: "Gadget"},
	}}
	want := calls.Unchanged(req, "d")
	want.Requirements = asks
	calls.Expect(t, want, call(t, quietFunction(), req))

	req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {OpenapiV3: testkit.Struct(calls.Statusless)}, "example.org/v1 Gadget": {}}
	want = calls.Unchanged(req, "a", "b", "d")
	want.Requirements = asks
	calls.Expect(t, want, call(t, quietFunction(), req))
}

func TestAResourceThatOnlyLacksAStatusGetsAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		hintedAt := func(input, o string) bool {
			return len(call(t, quietFunction(), calls.NewRequest(input, calls.Resources{"a": o})).GetResults()) > 0
		}
		widget, secret := calls.CreatedAt(time.Now(), calls.Widget), calls.CreatedAt(time.Now(), calls.Secret)
		time.Sleep(time.Minute - time.Second)
		if hintedAt("", widget) || hintedAt("autoDetect: Schema", widget) {
			t.Error("a new resource got a hint")
		}
		if !hintedAt("", calls.Widget) || !hintedAt("autoDetect: None", secret) {
			t.Error("one of no age, or one that is stuck for another reason, got none")
		}
		time.Sleep(time.Second)
		if !hintedAt("", widget) {
			t.Error("it got none after a minute")
		}
	})
}

func TestCountsOnlyFromFiveMinutesButAnswersTheSame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		registry := prometheus.NewRegistry()
		f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
		req := calls.NewRequest("", calls.Resources{"a": calls.CreatedAt(time.Now(), calls.Widget), "of no age": calls.Gadget})
		time.Sleep(5*time.Minute - time.Second)
		first := call(t, f, req)
		if got := testkit.Counters(t, registry); len(got) > 0 || len(first.GetResults()) != 1 {
			t.Errorf("want a hint and no count, got %v and %v", first.GetResults(), got)
		}

		time.Sleep(time.Second)
		calls.Expect(t, first, call(t, f, req))
		if diff := cmp.Diff(map[string]float64{"example.org Widget": 1}, testkit.Counters(t, registry)); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	})
}

func TestCountsEachStuckResourceOnceInAReconcile(t *testing.T) {
	registry := prometheus.NewRegistry()
	f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
	req := calls.NewRequest("autoDetect: Schema", calls.Resources{"a": calls.LongAgo(calls.Widget), "b": calls.LongAgo(calls.Widget), "c": calls.LongAgo(calls.Gadget), "d": calls.LongAgo(calls.Secret)})
	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}

	// Crossplane calls twice, the second time with the schemas. Then the XR turns Ready.
	call(t, f, req)
	req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {}, "example.org/v1 Gadget": {OpenapiV3: testkit.Struct(calls.Statusless)}}
	call(t, f, req)
	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
	call(t, f, req)

	want := map[string]float64{"example.org Widget": 2}
	if diff := cmp.Diff(want, testkit.Counters(t, registry)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestDebugLogsEachVerdictInertlyAndNoData(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, &slog.HandlerOptions{Level: slog.LevelDebug}))
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret, "b\n\x1b[2J\u009b": calls.Widget, strings.Repeat("c", 1<<20): calls.Widget})
	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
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
	if strings.Count(log, "\n") != 3 || len(log) > 2000 || strings.Contains(log, calls.Canary) {
		t.Errorf("want three short lines without data, got %.2000s", log)
	}
}

// landmine is a value that no request can hold, and that panics when it is read as a string.
var landmine = &structpb.Value{Kind: (*structpb.Value_StringValue)(nil)}

func TestAPanicInTheDecisionFailsOnlyItsCall(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, nil))
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret})
	req.Observed.Resources["a"].Resource.Fields["kind"] = landmine
	rsp, err := f.RunFunction(t.Context(), req)
	if rsp != nil || status.Code(err) != codes.Internal || !strings.Contains(out.String(), "Decide") {
		t.Errorf("got response %v, error %v and log %q", rsp, err, out.String())
	}

	next := calls.NewRequest("", calls.Resources{"a": calls.Secret})
	calls.Expect(t, calls.Unchanged(next, "a"), call(t, f, next))
}

func TestAPanicInTheDiagnosisLosesNoMark(t *testing.T) {
	var out bytes.Buffer
	f := functionLoggingTo(slog.NewTextHandler(&out, nil))
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret, "b": calls.Secret, "stuck": calls.Widget, "decided": calls.Widget})
	req.Desired.Resources["decided"].Ready = fnv1.Ready_READY_TRUE
	want := calls.Unchanged(req, "a", "b")

	// Only the diagnosis reads a resource that an earlier step has decided.
	req.Observed.Resources["decided"].Resource.Fields["kind"] = landmine
	got, err := f.RunFunction(t.Context(), req)
	testkit.Must(t, err)
	calls.Expect(t, want, got)
	if !strings.Contains(out.String(), "internal/advice/diagnosis") {
		t.Errorf("want the stack in the log, got %q", out.String())
	}
}

func TestAReadyXRIsNotDiagnosed(t *testing.T) {
	var out bytes.Buffer
	req := calls.NewRequest("", calls.Resources{"decided": calls.Widget})
	req.Desired.Resources["decided"].Ready = fnv1.Ready_READY_TRUE
	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
	req.Observed.Resources["decided"].Resource.Fields["kind"] = landmine
	if _, err := functionLoggingTo(slog.NewTextHandler(&out, nil)).RunFunction(t.Context(), req); err != nil || out.Len() > 0 {
		t.Errorf("got error %v and log %q", err, out.String())
	}
}
