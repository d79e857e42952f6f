package program

import (
	"encoding/json"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane/function-sdk-go/request"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
	"sigs.k8s.io/yaml"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

// The tests in this file hold what users rely on from released versions.

type releasedInput struct {
	Name   string                        `json:"name"`
	Input  json.RawMessage               `json:"input"`
	Marked map[readiness.Reason][]string `json:"marked"`
	Left   map[readiness.Reason][]string `json:"left"`
}

func readReleased[T any](t *testing.T, path string) []T {
	var all []T
	testkit.Must(t, yaml.UnmarshalStrict([]byte(testkit.ReadFile(t, path)), &all))
	if len(all) == 0 {
		t.Fatalf("%s is empty", path)
	}
	return all
}

// eachReleasedInput also passes the path of the objects that the input is about.
func eachReleasedInput(t *testing.T, test func(t *testing.T, in releasedInput, objects string)) {
	for _, path := range append(testkit.Glob(t, "testdata/released/*/inputs.yaml"), "testdata/released/inputs.yaml") {
		dir := filepath.Dir(path)
		for _, in := range readReleased[releasedInput](t, path) {
			t.Run(filepath.Base(dir)+"/"+in.Name, func(t *testing.T) { test(t, in, filepath.Join(dir, "objects.yaml")) })
		}
	}
}

func TestTheServerStillMarksWhatWasMarked(t *testing.T) {
	eachReleasedInput(t, func(t *testing.T, in releasedInput, path string) {
		objects := calls.Resources{}
		for item := range object.Items(testkit.Object(testkit.ReadFile(t, path)), "items") {
			objects[object.Name(item.Object())] = object.FlowYAML(item)
		}
		got := call(t, calls.NewRequest(string(in.Input), objects)).GetDesired().GetResources()
		for _, names := range in.Marked {
			for _, name := range names {
				if got[name].GetReady() != fnv1.Ready_READY_TRUE {
					t.Errorf("%s is no longer marked", name)
				}
			}
		}
	})
}

func TestReleasedReasonsStay(t *testing.T) {
	eachReleasedInput(t, func(t *testing.T, in releasedInput, objects string) {
		cmd := testkit.Command(t, nil, "explain", "--output", "json", "--input", "-", objects)
		cmd.Stdin = strings.NewReader(string(in.Input))
		var rows []diagnosis.Row
		testkit.Must(t, json.Unmarshal([]byte(testkit.Run(t, cmd)), &rows))
		got := map[string]readiness.Reason{}
		for _, row := range rows {
			got[row.Name] = row.Reason
		}
		for _, byReason := range []map[readiness.Reason][]string{in.Marked, in.Left} {
			for want, names := range byReason {
				for _, name := range names {
					if got[name] != want {
						t.Errorf("%s: got %q, want %s", name, got[name], want)
					}
				}
			}
		}
	})
}

// A jsonRow is one element of what a command prints with -o json.
type jsonRow map[string]json.RawMessage

// keeps is true if the row has each released key, with the same value unless that is prose.
func (r jsonRow) keeps(t *testing.T, released jsonRow) bool {
	for key, value := range released {
		if r[key] == nil {
			return false
		}
		var got, want structpb.Value
		testkit.Must(t, errors.Join(got.UnmarshalJSON(r[key]), want.UnmarshalJSON(value)))
		if isProse := want.GetStringValue() == "..." && object.IsString(object.ValueOf(&got)); !isProse && !proto.Equal(&got, &want) {
			return false
		}
	}
	return true
}

func TestReleasedCommandsKeepTheirKeysReasonsAndExitCodes(t *testing.T) {
	const dir = "testdata/released/00d5092"
	server := testkit.NewAPIServer(t, testkit.ReadFile(t, dir+"/cluster.yaml"),
		testkit.Refuse("/forbidden$", http.StatusForbidden), testkit.Refuse("/broken$", http.StatusInternalServerError))
	type run struct {
		Args string    `json:"args"`
		Exit int       `json:"exit"`
		Rows []jsonRow `json:"rows"`
	}
	for _, released := range readReleased[run](t, dir+"/commands.yaml") {
		t.Run(released.Args, func(t *testing.T) {
			cmd := testkit.Command(t, []string{"KUBECONFIG=" + server.Kubeconfig}, strings.Fields(released.Args)...)
			cmd.Dir = dir
			got := testkit.Finish(t, cmd)
			var rows []jsonRow
			if got.Stdout != "" {
				testkit.Must(t, json.Unmarshal([]byte(got.Stdout), &rows))
			}
			if got.Code != released.Exit || len(rows) != len(released.Rows) {
				t.Errorf("want exit %d and %d rows, got %+v", released.Exit, len(released.Rows), got)
			}
			for _, want := range released.Rows {
				if !slices.ContainsFunc(rows, func(r jsonRow) bool { return r.keeps(t, want) }) {
					t.Errorf("no row keeps %s", want)
				}
			}
		})
	}
}

func TestReleasedReasonsOfExplainAloneStay(t *testing.T) {
	for reason, tc := range map[string]struct{ input, object string }{
		"Composite":   {"{}", "{apiVersion: a/v1, kind: A, spec: {resourceRefs: []}}"},
		"NeedsSchema": {"autoDetect: Schema", calls.Widget},
		"AutoReady":   {"autoDetect: None", calls.Secret},
	} {
		t.Run(reason, func(t *testing.T) {
			cmd := testkit.Command(t, nil, "explain", "-o", "json", "--check", "--input", testkit.WriteFile(t, tc.input), testkit.WriteFile(t, tc.object))
			var rows []map[string]json.RawMessage
			testkit.Must(t, json.Unmarshal([]byte(testkit.Run(t, cmd)), &rows))
			for _, key := range []string{"name", "apiVersion", "kind", "namespace", "metadataName", "marked", "reason", "message"} {
				if rows[0][key] == nil {
					t.Errorf("the key %s is gone", key)
				}
			}
			if got := string(rows[0]["reason"]); got != `"`+reason+`"` {
				t.Errorf("got %s", got)
			}
		})
	}
}

// Every released flag is given, with no subcommand, as a DeploymentRuntimeConfig would.
func TestReleasedFlagsAndLogsStay(t *testing.T) {
	address := testkit.FreeAddress(t)
	process := testkit.Serve(t, testkit.Command(t, nil, "--debug", "--network=tcp", "--address="+address, "--tls-certs-dir=unused", "--insecure",
		"--metrics-address=", "--max-recv-message-size=4"), address)

	req := calls.NewRequest("", calls.Resources{"a": calls.Secret, "b": calls.Secret})
	req.Desired.Resources["a"].Ready = fnv1.Ready_READY_FALSE
	delete(req.Observed.Resources, "b")
	_, err := send(t, testkit.Dial(t, address, insecure.NewCredentials()), req)
	testkit.Must(t, err)
	for _, want := range []string{"resource=a kind=Secret marked=false reason=EarlierVerdict detail=", "resource=b kind=Secret marked=false reason=NotObserved detail="} {
		if log := process.Output(t); !strings.Contains(log, want) {
			t.Errorf("want %s in:\n%s", want, log)
		}
	}
}

func TestTheSDKDecodesTheInputType(t *testing.T) {
	var got v1beta1.Input
	testkit.Must(t, request.GetInput(calls.NewRequest("resources: [{kind: Role, when: Exists}]", nil), &got))
	want := v1beta1.Input{Resources: []v1beta1.Rule{{Selector: v1beta1.Selector{Kind: "Role"}, When: v1beta1.WhenExists}}}
	if diff := cmp.Diff(&want, got.DeepCopy()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
