package program

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

// This needs no other function: it replays the verdicts that auto-ready gave in
// a real run, and checks that our step settles all the rest.
func TestExamples(t *testing.T) {
	for _, e := range testkit.Examples(t, "example") {
		for file, c := range e.Compositions(t) {
			t.Run(filepath.Base(e.Dir)+"/"+file, func(t *testing.T) {
				i := slices.IndexFunc(c.Spec.Pipeline, func(s testkit.Step) bool { return s.FunctionRef.Name == testkit.AlwaysReady })
				req := exampleRequest(t, e, c.Spec.Pipeline[i])
				got := call(t, req)
				got.Requirements = nil
				calls.Expect(t, calls.Unchanged(req, e.Marked...), got)
				if n := len(req.GetDesired().GetResources()); len(e.AutoReady)+len(e.Marked) != n {
					t.Errorf("not all of the %d resources end up ready", n)
				}

				if got := testkit.Finish(t, testkit.Command(t, nil, "explain", "--check", "--input", e.Path(file), e.Path("observed.yaml"))); got.Code != 0 {
					t.Errorf("explain --check: %+v", got)
				}
			})
		}
	}
}

func exampleRequest(t *testing.T, e testkit.Example, s testkit.Step) *fnv1.RunFunctionRequest {
	input, objects := "", calls.Resources{}
	if s.Input != nil {
		input = string(s.Input.Raw)
	}
	for _, o := range e.Objects(t, "observed.yaml") {
		b, err := json.Marshal(o)
		testkit.Must(t, err)
		objects[testkit.ResourceName(o)] = string(b)
	}
	req := calls.NewRequest(input, objects)
	for _, name := range e.AutoReady {
		req.Desired.Resources[name].Ready = fnv1.Ready_READY_TRUE
	}

	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
	req.RequiredSchemas = map[string]*fnv1.Schema{}
	files, _ := os.ReadDir(e.Path("schemas")) // Most examples have none.
	for _, f := range files {
		doc := testkit.Struct(testkit.ReadFile(t, e.Path("schemas/"+f.Name())))
		for _, v := range doc.GetFields()["components"].GetStructValue().GetFields()["schemas"].GetStructValue().GetFields() {
			req.RequiredSchemas[schemaKey(v.GetStructValue())] = &fnv1.Schema{OpenapiV3: v.GetStructValue()}
		}
	}
	return req
}

// schemaKey is the key that the function asks for a schema under.
func schemaKey(schema *structpb.Struct) string {
	gvk := object.Field(object.From(schema), "x-kubernetes-group-version-kind").Item(0).Object()
	return object.String(gvk, "group") + "/" + object.String(gvk, "version") + " " + object.String(gvk, "kind")
}
