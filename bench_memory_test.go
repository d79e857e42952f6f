//go:build linux

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// BenchmarkBurst is what follows a restart: Crossplane's 100 workers all call at once.
func BenchmarkBurst(b *testing.B) {
	doNothing := doNothingServer(b)
	req := workload(240, 1)
	b.Run("server=donothing", func(b *testing.B) {
		server, address := doNothing(b)
		measure(b, server, address, req, 100)
	})
	b.Run("server=ours", func(b *testing.B) {
		server, address := serve(b, nil, "--insecure")
		measure(b, server, address, req, 100)
	})
}

// smallFieldObjects are ordinary objects with many small fields, each of which takes far more
// memory than it takes bytes in a request.
var smallFieldObjects = map[string]string{
	"NetworkPolicy": "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {egress: [" +
		strings.Repeat("{ports: [{port: 443, protocol: TCP}], to: [{ipBlock: {cidr: 192.0.2.1/32}}]}, ", 200) + "]}}",
	"Role": "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [" +
		strings.Repeat(`{apiGroups: [""], resources: [pods], verbs: [get, list, watch]}, `, 200) + "]}",
	"Deployment": "{apiVersion: apps/v1, kind: Deployment, spec: {template: {spec: {containers: [" +
		strings.Repeat("{name: web, image: web, ports: [{containerPort: 80}], resources: {limits: {cpu: 1}, requests: {cpu: 1}}, env: ["+
			strings.Repeat("{name: KEY, valueFrom: {secretKeyRef: {name: web, key: a}}}, ", 20)+"]}, ", 5) + "]}}}}",
}

// filledWith returns a request of just under this many bytes. If its objects are new, they are only
// desired, and the response is as large as the request.
func filledWith(o string, bytes int, isNew bool) *fnv1.RunFunctionRequest {
	req, resource := newRequest("", nil), &fnv1.Resource{Resource: testkit.Object(o)}
	const entryOverhead = 32
	size := proto.Size(resource) + entryOverhead
	if !isNew {
		size *= 2
	}
	for i := range (bytes - proto.Size(req)) / size {
		req.Desired.Resources[strconv.Itoa(i)] = resource
		if !isNew {
			req.Observed.Resources[strconv.Itoa(i)] = resource
		}
	}
	return req
}

// BenchmarkProductionManifest runs the server as the manual's manifest does, sends it the largest
// requests that it takes, and fails if it goes over the manifest's memory limit.
func BenchmarkProductionManifest(b *testing.B) {
	config := testkit.Decode[structpb.Struct](b, strings.NewReader(testkit.CodeBlocks(b, "docs/operating.md", "yaml")[1]))[0]
	container := object.List(config, "spec", "deploymentTemplate", "spec", "template", "spec", "containers")[0].GetStructValue()
	args, env := []string{"--insecure"}, []string{}
	for _, arg := range object.List(container, "args") {
		args = append(args, arg.GetStringValue())
	}
	for _, v := range object.List(container, "env") {
		env = append(env, object.String(v.GetStructValue(), "name")+"="+object.String(v.GetStructValue(), "value"))
	}
	limit, err := strconv.ParseFloat(strings.TrimSuffix(object.String(container, "resources", "limits", "memory"), "Mi"), 64)
	testkit.Must(b, err)

	for kind, o := range smallFieldObjects {
		for _, isNew := range []bool{false, true} {
			b.Run(fmt.Sprintf("kind=%s/new=%t", kind, isNew), func(b *testing.B) {
				server, address := serve(b, env, args...)
				if peak := measure(b, server, address, filledWith(o, 4<<20, isNew), 24); peak > limit {
					b.Errorf("the peak is %.0f MiB, and the limit %.0f", peak, limit)
				}
			})
		}
	}
}

// BenchmarkLargestRequest finds the memory that four requests just under the default limit take at once.
func BenchmarkLargestRequest(b *testing.B) {
	const size = 32<<20 - 1<<16
	// A one-entry object takes a few bytes on the wire, and a whole map in memory.
	tiny := structpb.NewStructValue(testkit.Object(`{"": null}`))
	tinyValues := newRequest("", resources{"a": secret})
	tinyValues.Desired.Resources["a"].Resource.Fields["data"] = structpb.NewListValue(&structpb.ListValue{
		Values: slices.Repeat([]*structpb.Value{tiny}, size/(proto.Size(tiny)+2)),
	})

	for name, req := range map[string]*fnv1.RunFunctionRequest{"policies": filledWith(smallFieldObjects["NetworkPolicy"], size, false), "tiny-values": tinyValues} {
		b.Run(name, func(b *testing.B) {
			server, address := serve(b, nil, "--insecure")
			measure(b, server, address, req, 4)
		})
	}
}

// measure makes some calls at once, and reports the server's peak memory in MiB.
func measure(b *testing.B, server *testkit.Process, address string, req *fnv1.RunFunctionRequest, callers int) float64 {
	call := caller(b, address, req)
	for b.Loop() {
		var calls errgroup.Group
		for range callers {
			calls.Go(call)
		}
		testkit.Must(b, calls.Wait())
	}

	status := testkit.ReadFile(b, fmt.Sprintf("/proc/%d/status", server.Cmd.Process.Pid))
	peak, err := strconv.ParseFloat(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindStringSubmatch(status)[1], 64)
	testkit.Must(b, err)
	b.ReportMetric(peak/1024, "server-peak-MiB")
	return peak / 1024
}
