package main

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"pgregory.net/rapid"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000")); err != nil {
		panic(err)
	}
	m.Run()
}

func TestPromise(t *testing.T) {
	var marked, fatal, hinted int
	rapid.Check(t, func(t *rapid.T) {
		rsp, n := checkPromise(t, anyRequest.Draw(t, "request"))
		marked += n
		for _, r := range rsp.GetResults() {
			if strings.Contains(r.GetMessage(), calls.Canary) {
				t.Fatalf("a result holds resource data: %v", r)
			}
			if r.GetSeverity() == fnv1.Severity_SEVERITY_FATAL {
				fatal++
			} else {
				hinted++
			}
		}
	})
	if marked == 0 || fatal == 0 || hinted == 0 {
		t.Errorf("the requests were too tame: %d resources marked, %d fatal results, %d hints", marked, fatal, hinted)
	}
}

func FuzzPromise(f *testing.F) {
	for seed := range 50 {
		wire, err := proto.MarshalOptions{Deterministic: true}.Marshal(anyRequest.Example(seed))
		testkit.Must(f, err)
		f.Add(wire)
	}
	f.Fuzz(func(t *testing.T, wire []byte) {
		if req := (&fnv1.RunFunctionRequest{}); proto.Unmarshal(wire, req) == nil {
			checkPromise(t, req)
		}
	})
}

// checkPromise returns the response and how many resources it marked.
func checkPromise(t rapid.TB, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, int) {
	f := quietFunction()
	rsp := call(t, f, req)

	var marked []string
	for name, before := range req.GetDesired().GetResources() {
		if before.GetReady() != fnv1.Ready_READY_UNSPECIFIED || rsp.GetDesired().GetResources()[name].GetReady() != fnv1.Ready_READY_TRUE {
			continue
		}
		marked = append(marked, name)
		live := req.GetObserved().GetResources()[name].GetResource()
		if live == nil || object.String(object.From(live), "metadata", "deletionTimestamp") != "" {
			t.Fatalf("marked %q, which is missing or being deleted", name)
		}
	}
	want := calls.Unchanged(req, marked...)
	if !proto.Equal(want.GetDesired(), rsp.GetDesired()) || !proto.Equal(want.GetContext(), rsp.GetContext()) || len(rsp.GetConditions()) > 0 {
		t.Fatalf("more changed than flags from unspecified to true:\nwant %v\n got %v", want, rsp)
	}
	if r := rsp.GetResults(); len(r) > 1 || len(r) == 1 && len(r[0].GetMessage()) > text.MaxMessage {
		t.Fatalf("want at most one short result, got %v", r)
	}
	if _, err := proto.Marshal(rsp); err != nil {
		t.Fatalf("the response cannot be sent: %v", err)
	}
	if again := call(t, f, req); !proto.Equal(rsp, again) {
		t.Fatalf("one request got two answers:\n%v\n%v", rsp, again)
	}

	second := proto.CloneOf(req)
	second.Desired = rsp.GetDesired()
	if got := call(t, f, second).GetDesired(); !proto.Equal(rsp.GetDesired(), got) {
		t.Fatalf("a second run changed more:\n%v\n%v", rsp.GetDesired(), got)
	}
	return rsp, len(marked)
}

var anyRequest = rapid.Custom(func(t *rapid.T) *fnv1.RunFunctionRequest {
	req := calls.NewRequest("", nil)
	req.Input = anyInput.Draw(t, "input")
	req.Observed.Composite.Resource = anyObject.Draw(t, "XR")
	if rapid.Bool().Draw(t, "after patch-and-transform") {
		req.Context, req.Observed.Composite.Resource = testkit.Struct(environmentKey+": {}"), testkit.Struct("spec: {"+named+"}")
		found := &fnv1.Resource{Resource: testkit.Struct("spec: {" + revision(strings.Replace(checked, "token", "a", 1)) + "}")}
		req.ExtraResources = map[string]*fnv1.Resources{"revision app-1": {Items: []*fnv1.Resource{found}}} //nolint:staticcheck // Crossplane has only this before 2.2.
	}
	if rapid.Bool().Draw(t, "schemas") {
		req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
		req.RequiredSchemas = map[string]*fnv1.Schema{"example.org/v1 Widget": {OpenapiV3: testkit.Struct(calls.Statusless)}}
	}
	for _, name := range rapid.SliceOfN(rapid.OneOf(rapid.Just("a"), rapid.String()), 0, 6).Draw(t, "names") {
		live := anyObject.Draw(t, "live")
		desired := rapid.OneOf(rapid.Just(proto.CloneOf(live)), anyObject).Draw(t, "desired")
		// 7 is a verdict that only a later protocol could know.
		ready := rapid.SampledFrom([]fnv1.Ready{0, 0, 0, 1, 2, 7}).Draw(t, "ready")
		req.Desired.Resources[name] = &fnv1.Resource{Resource: desired, Ready: ready}
		if rapid.IntRange(0, 4).Draw(t, "missing") < 4 {
			req.Observed.Resources[name] = &fnv1.Resource{Resource: live}
		}
	}
	return req
})

var anyInput = assemble(
	[]string{"", "autoDetect: None", "autoDetect: Schema", "autoDetect: KnownKinds"},
	[]string{
		"", `resources: [{name: "*"}]`, `resources: [{name: "*", readyConditions: ["*y"]}]`, `resources: [{name: a, when: Exists}, {kind: widget, when: NoReadyCondition}]`,
		`resources: [{labelSelector: {matchExpressions: [{key: a, operator: In, values: [b]}]}}, {apiVersion: "*", annotations: {a: "*"}}]`,
	},
	[]string{"", "exclude: [{labelSelector: {matchLabels: {a: b}}}]", "ttl: 1m"},
)

var anyObject = assemble(
	[]string{
		"apiVersion: v1\nkind: Secret", "apiVersion: example.org/v1\nkind: Widget", "apiVersion: apps/v1\nkind: Deployment",
		"apiVersion: aws.upbound.io/v1\nkind: ProviderConfig", "",
	},
	[]string{
		"", "metadata: {name: a, labels: {a: b}, annotations: {a: " + calls.Canary + "}}", `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`,
		`metadata: {annotations: {alwaysready.fn.crossplane.io/ready: "true"}}`, "metadata: {annotations: {alwaysready.fn.crossplane.io/ready: " + calls.Canary + "}}",
	},
	[]string{"", "spec: {token: " + calls.Canary + "}", "spec: {forProvider: {}}"},
	[]string{
		"", "status: {users: 1}", `status: {conditions: [{type: Ready, status: "True"}]}`,
		`status: {conditions: [{type: Ready, status: "False"}]}`, "status: {conditions: [{type: Healthy, status: " + calls.Canary + ", reason: " + calls.Canary + ", message: " + calls.Canary + "}]}",
		"status: {phase: " + calls.Canary + "}",
	},
)

// assemble joins one piece from each list, and sometimes gives one value in the
// result another type.
func assemble(lists ...[]string) *rapid.Generator[*structpb.Struct] {
	odd := testkit.Struct(`odd: [null, true, 1.5, "", "*\n", [], [null], {}, {"": null}]`).GetFields()["odd"].GetListValue().GetValues()
	return rapid.Custom(func(t *rapid.T) *structpb.Struct {
		var pieces []string
		for _, list := range lists {
			pieces = append(pieces, rapid.SampledFrom(list).Draw(t, "piece"))
		}
		o := testkit.Struct(strings.TrimSpace(strings.Join(pieces, "\n")))
		if slots := calls.ValuesBelow(structpb.NewStructValue(o)); len(slots) > 0 && rapid.IntRange(0, 3).Draw(t, "misshape") == 3 {
			slots[rapid.IntRange(0, len(slots)-1).Draw(t, "slot")].Kind = rapid.SampledFrom(odd).Draw(t, "odd").GetKind()
		}
		return o
	})
}
