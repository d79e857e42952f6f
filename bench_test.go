//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// workload is a Ready XR whose resources have no verdict yet, which is the most
// work. One in four is a ProviderConfig, which only the last rule selects.
func workload(size, rules int) *fnv1.RunFunctionRequest {
	var settings strings.Builder
	for i := range 20 {
		fmt.Fprintf(&settings, "setting%d: value-of-setting-%[1]d, ", i)
	}
	const metadata = "metadata: {name: shop-x7k2p, namespace: web, labels: {app: shop}, annotations: {team: web}}"
	config := testkit.Object("{apiVersion: aws.m.upbound.io/v1beta1, kind: ProviderConfig, " + metadata + ", spec: {credentials: {source: IRSA}}, status: {users: 3}}")
	bucket := testkit.Object(fmt.Sprintf("{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, %s, spec: {forProvider: {%s}}, "+
		`status: {atProvider: {%[2]s}, conditions: [{type: Synced, status: "True"}, {type: Ready, status: "True"}]}}`, metadata, &settings))

	misses := []string{`{name: "other-%d-*"}`, `{apiVersion: "*.example%d.org", kind: "*"}`, "{labelSelector: {matchLabels: {app: other%d}}}", "{annotations: {team: other%d}}"}
	var list strings.Builder
	for i := range rules - 1 {
		fmt.Fprintf(&list, misses[i%len(misses)]+", ", i)
	}
	req := newRequest("resources: ["+list.String()+"{kind: ProviderConfig}]", nil)
	req.Observed.Composite.Resource = testkit.Object(readyXR)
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

func eachWorkload(b *testing.B, run func(b *testing.B, req *fnv1.RunFunctionRequest)) {
	for _, size := range []int{24, 240, 2400} {
		for _, rules := range []int{1, 100, 1000} {
			b.Run(fmt.Sprintf("resources=%d/rules=%d", size, rules), func(b *testing.B) { run(b, workload(size, rules)) })
		}
	}
}

func BenchmarkHandler(b *testing.B) {
	eachWorkload(b, func(b *testing.B, req *fnv1.RunFunctionRequest) {
		f, desired := quietFunction(), req.GetDesired().GetResources()
		for b.Loop() {
			_, err := f.RunFunction(b.Context(), req)
			marked := 0
			for _, r := range desired {
				if r.GetReady() == fnv1.Ready_READY_TRUE {
					marked++
				}
				r.Ready = fnv1.Ready_READY_UNSPECIFIED
			}
			if err != nil || marked != len(desired)/4 {
				b.Fatalf("marked %d of %d (error: %v)", marked, len(desired), err)
			}
		}
	})
}

func BenchmarkGRPC(b *testing.B) {
	doNothing := filepath.Join(b.TempDir(), "donothing")
	testkit.Run(b, exec.Command("go", "build", "-o", doNothing, "./test/donothing"))
	eachWorkload(b, func(b *testing.B, req *fnv1.RunFunctionRequest) {
		b.Run("server=donothing", func(b *testing.B) {
			address := testkit.FreeAddress(b)
			measure(b, testkit.Serve(b, exec.Command(doNothing, address), address), address, req)
		})
		b.Run("server=ours", func(b *testing.B) {
			server, address := serve(b, nil, "--insecure")
			measure(b, server, address, req)
		})
	})
}

// BenchmarkLargestRequest finds the memory that a request just under the default limit takes.
func BenchmarkLargestRequest(b *testing.B) {
	const size = 32<<20 - 1<<16
	// A one-entry object takes a few bytes on the wire, and a whole map in memory.
	tiny := structpb.NewStructValue(testkit.Object(`{"": null}`))
	tinyValues := newRequest("", resources{"a": secret})
	tinyValues.Desired.Resources["a"].Resource.Fields["data"] = structpb.NewListValue(&structpb.ListValue{
		Values: slices.Repeat([]*structpb.Value{tiny}, size/(proto.Size(tiny)+2)),
	})

	for name, req := range map[string]*fnv1.RunFunctionRequest{
		"resources":   workload(size/(proto.Size(workload(10_000, 1))/10_000+1), 1),
		"tiny-values": tinyValues,
	} {
		for _, limit := range []string{"off", "1600MiB"} {
			b.Run(name+"/GOMEMLIMIT="+limit, func(b *testing.B) {
				server, address := serve(b, []string{"GOMEMLIMIT=" + limit}, "--insecure")
				measure(b, server, address, req)
			})
		}
	}
}

// measure reports the server's CPU time per call and its peak memory. The
// messages travel as unknown fields, so the client spends no time decoding.
func measure(b *testing.B, server *testkit.Process, address string, req *fnv1.RunFunctionRequest) {
	wire, err := proto.Marshal(req)
	testkit.Must(b, err)
	raw, conn := &emptypb.Empty{}, testkit.Dial(b, address, insecure.NewCredentials())
	raw.ProtoReflect().SetUnknown(wire)
	for b.Loop() {
		testkit.Must(b, conn.Invoke(b.Context(), fnv1.FunctionRunnerService_RunFunction_FullMethodName, raw, &emptypb.Empty{}))
	}

	status := testkit.ReadFile(b, fmt.Sprintf("/proc/%d/status", server.Cmd.Process.Pid))
	peak, err := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(status)[1], 64)
	testkit.Must(b, err)
	server.Kill()
	cpu := server.Cmd.ProcessState.UserTime() + server.Cmd.ProcessState.SystemTime()
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "server-cpu-ms/op")
	b.ReportMetric(peak/1024, "server-peak-MiB")
	b.ReportMetric(float64(len(wire))/1024, "request-KiB")
}
