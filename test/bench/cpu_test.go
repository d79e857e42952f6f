//go:build linux

// Package bench measures the built program. Run it with make bench.
package bench

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

func TestMain(m *testing.M) {
	testkit.WithProgram(m)
}

// workload is a Ready XR whose resources have no verdict yet, which is the most
// work. One in four is a ProviderConfig, which only the last rule selects.
func workload(size, rules int) *fnv1.RunFunctionRequest {
	var settings strings.Builder
	for i := range 20 {
		fmt.Fprintf(&settings, "setting%d: value-of-setting-%[1]d, ", i)
	}
	const metadata = "metadata: {name: shop-x7k2p, namespace: web, labels: {app: shop}, annotations: {team: web}}"
	config := testkit.Struct("{apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig, " + metadata + ", spec: {credentials: {source: IRSA}}, status: {users: 3}}")
	bucket := testkit.Struct(fmt.Sprintf("{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, %s, spec: {forProvider: {%s}}, "+
		`status: {atProvider: {%[2]s}, conditions: [{type: Synced, status: "True"}, {type: Ready, status: "True"}]}}`, metadata, &settings))

	misses := []string{`{name: "other-%d-*"}`, `{apiVersion: "*.example%d.org", kind: "*"}`, "{labelSelector: {matchLabels: {app: other%d}}}", "{annotations: {team: other%d}}"}
	var list strings.Builder
	for i := range rules - 1 {
		fmt.Fprintf(&list, misses[i%len(misses)]+", ", i)
	}
	req := calls.NewRequest("resources: ["+list.String()+"{kind: ProviderConfig}]", nil)
	req.Observed.Composite.Resource = testkit.Struct(calls.ReadyXR)
	for i := range size {
		live := bucket
		if i%4 == 0 {
			live = config
		}
		desired := proto.CloneOf(live)
		delete(desired.Fields, "status")
		name := "resource-" + strconv.Itoa(i)
		req.Observed.Resources[name], req.Desired.Resources[name] = &fnv1.Resource{Resource: proto.CloneOf(live)}, &fnv1.Resource{Resource: desired}
	}
	return req
}

// stuckWorkload is an unready XR after function-auto-ready, with one more resource that nothing marks.
func stuckWorkload(size int) *fnv1.RunFunctionRequest {
	req := workload(size, 1)
	req.Observed.Composite.Resource = nil
	for _, r := range req.GetDesired().GetResources() {
		if object.TypeOf(object.From(r.GetResource())).Kind == "Bucket" {
			r.Ready = fnv1.Ready_READY_TRUE
		}
	}
	req.Observed.Resources["stuck"], req.Desired.Resources["stuck"] = &fnv1.Resource{Resource: testkit.Struct(calls.Widget)}, &fnv1.Resource{}
	return req
}

func eachWorkload(b *testing.B, run func(b *testing.B, req *fnv1.RunFunctionRequest)) {
	for _, size := range []int{24, 240} {
		for _, rules := range []int{1, 1000} {
			b.Run(fmt.Sprintf("resources=%d/rules=%d", size, rules), func(b *testing.B) { run(b, workload(size, rules)) })
		}
	}
	b.Run("resources=240/stuck", func(b *testing.B) { run(b, stuckWorkload(240)) })
}

// doNothingServer returns a function that starts the baseline, at the default GOGC.
func doNothingServer(b *testing.B) func(*testing.B) (*testkit.Process, string) {
	path := filepath.Join(b.TempDir(), "donothing")
	testkit.Run(b, exec.Command("go", "build", "-o", path, "./test/bench/donothing"))
	return func(b *testing.B) (*testkit.Process, string) {
		address := testkit.FreeAddress(b)
		return testkit.Serve(b, exec.Command(path, address), address), address
	}
}

// BenchmarkGRPC calls both servers in turn, so that a drift in the machine's speed affects them alike.
func BenchmarkGRPC(b *testing.B) {
	doNothing := doNothingServer(b)
	eachWorkload(b, func(b *testing.B, req *fnv1.RunFunctionRequest) {
		baseline, baselineAddress := doNothing(b)
		ours, ourAddress := testkit.ServeProgram(b, nil, "--insecure")
		callBaseline, callOurs := caller(b, baselineAddress, req), caller(b, ourAddress, req)
		for b.Loop() {
			testkit.Must(b, errors.Join(callBaseline(), callOurs()))
		}
		cpu := cpuTimeAtExit(ours)
		b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "server-cpu-ms/call")
		b.ReportMetric(float64(cpu)/float64(cpuTimeAtExit(baseline)), "x-donothing")
	})
}

// caller returns a function that sends a request over one connection. The messages travel as
// unknown fields, so the client spends no time decoding.
func caller(b *testing.B, address string, req *fnv1.RunFunctionRequest) func() error {
	wire, err := proto.Marshal(req)
	testkit.Must(b, err)
	raw, conn := &emptypb.Empty{}, testkit.Dial(b, address, insecure.NewCredentials())
	raw.ProtoReflect().SetUnknown(wire)
	return func() error {
		return conn.Invoke(b.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, raw, &emptypb.Empty{})
	}
}

func cpuTimeAtExit(server *testkit.Process) time.Duration {
	server.Kill()
	return server.Cmd.ProcessState.UserTime() + server.Cmd.ProcessState.SystemTime()
}
