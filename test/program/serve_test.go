package program

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

func send(t testing.TB, conn *grpc.ClientConn, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return fnv1.NewFunctionRunnerServiceClient(conn).RunFunction(t.Context(), req)
}

func TestServesBothProtocolsOverMTLS(t *testing.T) {
	certs := testkit.Certificates(t)
	server, address := testkit.ServeProgram(t, []string{"TLS_SERVER_CERTS_DIR=" + certs})
	conn := testkit.Dial(t, address, testkit.ClientTLS(t, certs, certs))
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret})

	rsp, err := send(t, conn, req)
	testkit.Must(t, err)
	calls.Expect(t, calls.Unchanged(req, "a"), rsp)

	for name, c := range map[string]credentials.TransportCredentials{
		"no certificate":           testkit.ClientTLS(t, certs, ""),
		"another CA's certificate": testkit.ClientTLS(t, certs, testkit.Certificates(t)),
		"no TLS":                   insecure.NewCredentials(),
	} {
		t.Run("a client with "+name, func(t *testing.T) {
			if _, err := send(t, testkit.Dial(t, address, c), req); status.Code(err) != codes.Unavailable {
				t.Errorf("got %v, want it turned away", err)
			}
		})
	}

	if log := server.Output(t); strings.Count(log, "\n") != 1 || !strings.Contains(log, "version=v1.2.3") {
		t.Errorf("want one log line with the version, got:\n%s", log)
	}
}

func TestInsecureDebugAndMetrics(t *testing.T) {
	metrics := testkit.FreeAddress(t)
	server, address := testkit.ServeProgram(t, []string{"TLS_SERVER_CERTS_DIR=/nonexistent"}, "--insecure", "-d", "--metrics-address", metrics)
	_, err := send(t, testkit.Dial(t, address, insecure.NewCredentials()), calls.NewRequest("", calls.Resources{"a": calls.Secret, "b": calls.LongAgo(calls.Widget)}))
	testkit.Must(t, err)

	if log := server.Output(t); !strings.Contains(log, "resource=a kind=Secret marked=true") {
		t.Errorf("want the verdict in the log, got:\n%s", log)
	}
	for _, want := range []string{
		`grpc_server_handled_total{grpc_code="OK",grpc_method="RunFunction",grpc_service="apiextensions.fn.proto.v1.FunctionRunnerService",grpc_type="unary"} 1`,
		`function_always_ready_stuck_resources_total{group="example.org",kind="Widget"} 1`,
		"process_resident_memory_bytes",
	} {
		if !strings.Contains(testkit.Metrics(t, metrics), want) {
			t.Errorf("the metrics lack %s", want)
		}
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
		t.Run(name, func(t *testing.T) {
			_, address := testkit.ServeProgram(t, tc.env, append(tc.args, "--insecure")...)
			conn := testkit.Dial(t, address, insecure.NewCredentials())
			for size, want := range map[int]codes.Code{tc.limit << 20: codes.ResourceExhausted, tc.limit<<20 - 1024: codes.OK} {
				req := calls.NewRequest("", nil)
				req.Observed.Composite.ConnectionDetails = map[string][]byte{"blob": make([]byte, size)}
				if _, err := send(t, conn, req); status.Code(err) != want {
					t.Errorf("%d bytes: got %v, want %v", size, err, want)
				}
			}
		})
	}
}

// The protobuf library refuses more than 10,000 levels of messages, and we read only the first few.
func TestPassesOnDeeplyNestedObjects(t *testing.T) {
	_, address := testkit.ServeProgram(t, nil, "--insecure")
	conn := testkit.Dial(t, address, insecure.NewCredentials())
	nested := structpb.NewNullValue()
	for range 50_000 {
		nested = structpb.NewListValue(&structpb.ListValue{Values: []*structpb.Value{nested}})
	}
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret})
	req.Desired.Resources["a"].Resource.Fields["data"] = nested
	req.Observed.Resources["a"].Resource.Fields["spec"] = nested
	raw, rsp := &emptypb.Empty{}, &fnv1.RunFunctionResponse{}
	testkit.Must(t, conn.Invoke(t.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, req, raw))
	testkit.Must(t, proto.UnmarshalOptions{RecursionLimit: 200_000}.Unmarshal(raw.ProtoReflect().GetUnknown(), rsp))
	if !proto.Equal(rsp, calls.Unchanged(req, "a")) {
		t.Error("want the resource back, and marked")
	}
}

func TestRefusesDeeplyNestedGroups(t *testing.T) {
	_, address := testkit.ServeProgram(t, nil, "--insecure")
	conn := testkit.Dial(t, address, insecure.NewCredentials())
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret})
	req.Observed.Resources["a"].Resource.ProtoReflect().SetUnknown(bytes.Repeat(protowire.AppendTag(nil, 9, protowire.StartGroupType), 1<<22))
	if _, err := send(t, conn, req); status.Code(err) != codes.InvalidArgument {
		t.Errorf("got %v", err)
	}
	_, err := send(t, conn, calls.NewRequest("", nil))
	testkit.Must(t, err)
}

func TestRefusesToStart(t *testing.T) {
	for name, tc := range map[string]struct{ args, want string }{
		"no certificates":     {"", "pass --tls-certs-dir or set TLS_SERVER_CERTS_DIR, or pass --insecure"},
		"a missing directory": {"--tls-certs-dir=/nonexistent", "/nonexistent/tls.crt"},
		"a size of 0":         {"--insecure --max-recv-message-size=0", "from 1 to 2047"},
		"a size of 2 GiB":     {"--insecure --max-recv-message-size=2048", "from 1 to 2047"},
		"a size with a unit":  {"--insecure --max-recv-message-size=32Mi", `is "32Mi"; give a number of MiB`},
		"no calls":            {"--insecure --max-concurrent-calls=0", "give 1 or more"},
		"an unknown network":  {"--insecure --network=pigeon", "pigeon"},
	} {
		t.Run(name, func(t *testing.T) {
			got := testkit.Finish(t, testkit.Command(t, nil, strings.Fields("--address=127.0.0.1:0 --metrics-address= "+tc.args)...))
			if got.Code != 1 || !strings.Contains(got.Stderr, tc.want) {
				t.Errorf("got %+v, want exit 1 and %q", got, tc.want)
			}
		})
	}
}

func awaitLog(t *testing.T, p *testkit.Process, want string) {
	t.Helper()
	testkit.Eventually(t, func() error {
		if log := p.Output(t); !strings.Contains(log, want) {
			return fmt.Errorf("want %q in:\n%s", want, log)
		}
		return nil
	})
}

func TestServesWithoutMetrics(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, taken.Close()) })
	for name, metrics := range map[string]string{"a taken address": taken.Addr().String(), "a malformed address": "127.0.0.1"} {
		t.Run(name, func(t *testing.T) {
			server, address := testkit.ServeProgram(t, nil, "--insecure", "--metrics-address", metrics)
			awaitLog(t, server, `level=WARN msg="Cannot serve metrics`)
			_, err := send(t, testkit.Dial(t, address, insecure.NewCredentials()), calls.NewRequest("", nil))
			testkit.Must(t, err)
		})
	}
}

func TestWarnsOfAnExpiredCertificate(t *testing.T) {
	for name, lifetime := range map[string]time.Duration{"at the start": -time.Hour, "while serving": 2 * time.Second} {
		t.Run(name, func(t *testing.T) {
			server, _ := testkit.ServeProgram(t, nil, "--tls-certs-dir", testkit.CertificatesUntil(t, time.Now().Add(lifetime)))
			awaitLog(t, server, `level=WARN msg="The certificate has expired`)
			if code := server.Stop(t, syscall.SIGTERM); code != 0 {
				t.Errorf("it did not go on serving: exit %d", code)
			}
		})
	}
}

func TestExitsCleanlyOnASignal(t *testing.T) {
	for name, signal := range map[string]os.Signal{"SIGTERM": syscall.SIGTERM, "SIGINT": os.Interrupt} {
		t.Run(name, func(t *testing.T) {
			server, _ := testkit.ServeProgram(t, nil, "--insecure")
			if code := server.Stop(t, signal); code != 0 || strings.Count(server.Output(t), "\n") != 1 {
				t.Errorf("got exit %d, and the log:\n%s", code, server.Output(t))
			}
		})
	}
}

// call starts the server for one request.
func call(t *testing.T, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	server, address := testkit.ServeProgram(t, nil, "--insecure")
	defer server.Kill()
	rsp, err := send(t, testkit.Dial(t, address, insecure.NewCredentials()), req)
	testkit.Must(t, err)
	return rsp
}

func TestTheSoftMemoryLimitFollowsTheFlags(t *testing.T) {
	for name, tc := range map[string]struct {
		env, args []string
		mib       float64
	}{
		"default":        {mib: 384},
		"small requests": {args: []string{"--max-recv-message-size=4"}, mib: 384},
		"more calls":     {args: []string{"--max-concurrent-calls=8"}, mib: 768},
		"the user's own": {env: []string{"GOMEMLIMIT=100MiB"}, mib: 100},
	} {
		t.Run(name, func(t *testing.T) {
			metrics := testkit.FreeAddress(t)
			testkit.ServeProgram(t, tc.env, append(tc.args, "--insecure", "--metrics-address", metrics)...)
			if want := fmt.Sprint("go_gc_gomemlimit_bytes ", tc.mib*(1<<20), "\n"); !strings.Contains(testkit.Metrics(t, metrics), want) {
				t.Errorf("the metrics lack %s", want)
			}
		})
	}
}
