package main

import (
	"bytes"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	fnv1beta1 "github.com/crossplane/function-sdk-go/proto/v1beta1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

var (
	binary string
	build  = sync.OnceValues(func() ([]byte, error) {
		return exec.Command("go", "build", "-ldflags=-X main.version=v1.2.3", "-o", binary, ".").CombinedOutput()
	})
)

func TestMain(m *testing.M) {
	// These are defaults: the command line is parsed later.
	err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "1000"))
	dir, errDir := os.MkdirTemp("", program)
	if err = errors.Join(err, errDir); err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir) //nolint:errcheck // It is a temporary directory.
	binary = filepath.Join(dir, program)
	m.Run()
}

// command runs the built binary with only the given environment.
func command(t testing.TB, env []string, args ...string) *exec.Cmd {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	cmd := exec.Command(binary, args...)
	cmd.Env = append([]string{}, env...)
	return cmd
}

type outcome struct {
	Code           int
	Stdout, Stderr string
}

func finish(t *testing.T, cmd *exec.Cmd) outcome {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func serve(t testing.TB, env []string, args ...string) (*testkit.Process, string) {
	t.Helper()
	address := testkit.FreeAddress(t)
	args = append([]string{"--address", address, "--metrics-address="}, args...)
	return testkit.Serve(t, command(t, env, args...), address), address
}

func send(t testing.TB, conn *grpc.ClientConn, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), req)
}

func TestServesBothProtocolsOverMTLS(t *testing.T) {
	certs := testkit.Certificates(t)
	server, address := serve(t, []string{"TLS_SERVER_CERTS_DIR=" + certs})
	conn := testkit.Dial(t, address, testkit.ClientTLS(t, certs, certs))
	req := newRequest("", resources{"a": secret})

	// The two versions' messages are the same on the wire.
	for _, method := range []string{fnv1.FunctionRunnerService_RunFunction_FullMethodName, fnv1beta1.FunctionRunnerService_RunFunction_FullMethodName} {
		rsp := &fnv1.RunFunctionResponse{}
		testkit.Must(t, conn.Invoke(t.Context(), method, req, rsp))
		expect(t, unchanged(req, "a"), rsp)
	}

	for name, c := range map[string]credentials.TransportCredentials{
		"no certificate":           testkit.ClientTLS(t, certs, ""),
		"another CA's certificate": testkit.ClientTLS(t, certs, testkit.Certificates(t)),
		"no TLS":                   insecure.NewCredentials(),
	} {
		if _, err := send(t, testkit.Dial(t, address, c), req); status.Code(err) != codes.Unavailable {
			t.Errorf("a client with %s: got %v, want it turned away", name, err)
		}
	}

	if log := server.Output(t); strings.Count(log, "\n") != 1 || !strings.Contains(log, "version=v1.2.3") {
		t.Errorf("want one log line with the version, got:\n%s", log)
	}
}

func TestInsecureDebugAndMetrics(t *testing.T) {
	metrics := testkit.FreeAddress(t)
	server, address := serve(t, []string{"TLS_SERVER_CERTS_DIR=/nonexistent"}, "--insecure", "-d", "--metrics-address", metrics)
	_, err := send(t, testkit.Dial(t, address, insecure.NewCredentials()), newRequest("", resources{"a": secret}))
	testkit.Must(t, err)

	if log := server.Output(t); !strings.Contains(log, "resource=a kind=Secret marked=true") {
		t.Errorf("want the verdict in the log, got:\n%s", log)
	}
	want := `grpc_server_handled_total{grpc_code="OK",grpc_method="RunFunction",grpc_service="apiextensions.fn.proto.v1.FunctionRunnerService",grpc_type="unary"} 1`
	if !strings.Contains(testkit.Metrics(t, metrics), want) {
		t.Errorf("the metrics lack %s", want)
	}
}

func TestRequestSizeLimit(t *testing.T) {
	for name, tc := range map[string]struct {
		env, args []string
		limit     int
	}{
		"default":     {limit: 32},
		"flag":        {args: []string{"--max-recv-message-size=2"}, limit: 2},
		"environment": {env: []string{"MAX_RECV_MESSAGE_SIZE=1"}, limit: 1},
	} {
		_, address := serve(t, tc.env, append(tc.args, "--insecure")...)
		conn := testkit.Dial(t, address, insecure.NewCredentials())
		for size, want := range map[int]codes.Code{tc.limit << 20: codes.ResourceExhausted, tc.limit<<20 - 1024: codes.OK} {
			req := newRequest("", nil)
			req.Observed.Composite.ConnectionDetails = map[string][]byte{"blob": make([]byte, size)}
			if _, err := send(t, conn, req); status.Code(err) != want {
				t.Errorf("%s, %d bytes: got %v, want %v", name, size, err, want)
			}
		}
	}
}

func TestRefusesToStart(t *testing.T) {
	for args, want := range map[string]string{
		"":                                     "pass --tls-certs-dir or set TLS_SERVER_CERTS_DIR, or pass --insecure",
		"--tls-certs-dir=/nonexistent":         "/nonexistent/tls.crt",
		"--insecure --max-recv-message-size=0": "from 1 to 2047",
		"--insecure --max-recv-message-size=2048": "from 1 to 2047",
		"--insecure --network=pigeon":             "pigeon",
	} {
		got := finish(t, command(t, nil, strings.Fields("--address=127.0.0.1:0 --metrics-address= "+args)...))
		if got.Code != 1 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%q: got %+v, want exit 1 and %q", args, got, want)
		}
	}
}

func TestVersion(t *testing.T) {
	if got, want := finish(t, command(t, nil, "--version")), (outcome{Stdout: "v1.2.3\n"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestExplainExitCodes(t *testing.T) {
	for _, tc := range []struct {
		args, stdin string
		code        int
		stderr      string
	}{
		{"-", widget, 0, ""},
		{"--check -", secret, 0, ""},
		{"--check -", widget, 2, ""},
		{"--check --input - example/schema/observed.yaml", "resources: [{kind: TraefikService}, {kind: Role}]", 0, ""},
		{"--check absent.yaml", "", 1, `"absent.yaml": no such file`},
		{"--output xml -", "", 1, "--output must be one of"},
		{"", "", 1, "explain --help"},
	} {
		// The server's settings are no concern of explain.
		cmd := command(t, []string{"MAX_RECV_MESSAGE_SIZE=large"}, strings.Fields("explain "+tc.args)...)
		cmd.Stdin = strings.NewReader(tc.stdin)
		if got := finish(t, cmd); got.Code != tc.code || !strings.Contains(got.Stderr, tc.stderr) || (got.Stdout == "") != (tc.code == 1) {
			t.Errorf("%q: got %+v, want exit %d and %q", tc.args, got, tc.code, tc.stderr)
		}
	}
}

func TestGOGCDefaultsTo200(t *testing.T) {
	for env, want := range map[string]string{"GOGC=": "200", "GOGC=50": "50"} {
		metrics := testkit.FreeAddress(t)
		serve(t, []string{env}, "--insecure", "--metrics-address", metrics)
		if !strings.Contains(testkit.Metrics(t, metrics), "\ngo_gc_gogc_percent "+want+"\n") {
			t.Errorf("%s: want a GC percentage of %s", env, want)
		}
	}
}

func TestSurvivesDeeplyNestedObjects(t *testing.T) {
	_, address := serve(t, nil, "--insecure")
	conn := testkit.Dial(t, address, insecure.NewCredentials())
	// The protobuf library refuses more than 10,000 levels of messages.
	for _, tc := range []struct {
		depth int
		want  codes.Code
	}{{50_000, codes.Internal}, {2000, codes.OK}} {
		nested := structpb.NewNullValue()
		for range tc.depth {
			nested = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{nested}})
		}
		req := newRequest("", resources{"a": secret})
		req.Desired.Resources["a"].Resource.Fields["data"] = nested
		rsp, err := send(t, conn, req)
		if status.Code(err) != tc.want || err == nil && !proto.Equal(rsp, unchanged(req, "a")) {
			t.Errorf("depth %d: got error %v, want %v and the resource marked if OK", tc.depth, err, tc.want)
		}
	}
}
