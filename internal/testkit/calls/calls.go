// Package calls builds requests for tests, and the responses to expect.
package calls

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/testing/protocmp"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// Canary stands wherever a request holds data. No message or log may repeat it.
const Canary = "c2VjcmV0"

// Objects and a schema, in YAML's flow style.
const (
	Secret     = "{apiVersion: v1, kind: Secret, data: {token: " + Canary + "}}"
	Widget     = "{apiVersion: example.org/v1, kind: Widget, spec: {token: " + Canary + "}}"
	Gadget     = "{apiVersion: example.org/v1, kind: Gadget}"
	ReadyXR    = `{kind: Stack, metadata: {name: shop, namespace: web}, status: {conditions: [{type: Ready, status: "True"}]}}`
	Statusless = "{properties: {spec: {}}}"
)

// Resources maps names to objects.
type Resources map[string]string

// NewRequest is for an unready XR whose desired resources all exist. It takes the live objects.
func NewRequest(input string, objects Resources) *fnv1.RunFunctionRequest {
	details := map[string][]byte{"password": []byte(Canary)}
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Tag: "tag"},
		Input:    testkit.Struct(input),
		Context:  testkit.Struct("token: " + Canary),
		Observed: &fnv1.State{Composite: &fnv1.Resource{}, Resources: map[string]*fnv1.Resource{}},
		Desired: &fnv1.State{
			Composite: &fnv1.Resource{Resource: testkit.Struct("status: {a: b}"), ConnectionDetails: details, Ready: fnv1.Ready_READY_FALSE},
			Resources: map[string]*fnv1.Resource{},
		},
	}
	for name, o := range objects {
		req.Observed.Resources[name] = &fnv1.Resource{Resource: testkit.Struct(o), ConnectionDetails: details}
		req.Desired.Resources[name] = &fnv1.Resource{Resource: AsDesired(o), ConnectionDetails: details}
	}
	return req
}

// AsDesired returns a live object as a step would ask for it: without what the API server or a controller adds.
func AsDesired(live string) *structpb.Struct {
	desired := testkit.Struct(live)
	delete(desired.GetFields(), "status")
	for _, field := range []string{"name", "namespace", "uid", "creationTimestamp", "deletionTimestamp", "finalizers", "generation"} {
		delete(desired.GetFields()["metadata"].GetStructValue().GetFields(), field)
	}
	return desired
}

// Unchanged is the response that hands back the request, with some resources marked.
func Unchanged(req *fnv1.RunFunctionRequest, marked ...string) *fnv1.RunFunctionResponse {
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

// Expect compares two responses.
func Expect(t *testing.T, want, got *fnv1.RunFunctionResponse) {
	t.Helper()
	if diff := cmp.Diff(want, got, protocmp.Transform()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// CreatedAt gives an object a time of creation.
func CreatedAt(t time.Time, object string) string {
	return strings.Replace(object, "{", `{metadata: {creationTimestamp: "`+t.UTC().Format(time.RFC3339)+`"}, `, 1)
}

// LongAgo makes an object old enough to be counted as stuck.
func LongAgo(object string) string {
	return CreatedAt(time.Unix(0, 0), object)
}

// ValuesBelow returns all that a value holds, at any depth.
func ValuesBelow(v *structpb.Value) []*structpb.Value {
	children := slices.Clone(v.GetListValue().GetValues())
	fields := v.GetStructValue().GetFields()
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		children = append(children, fields[key])
	}
	var all []*structpb.Value
	for _, child := range children {
		all = append(append(all, child), ValuesBelow(child)...)
	}
	return all
}
