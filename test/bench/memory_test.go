//go:build linux

package bench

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
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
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
		server, address := testkit.ServeProgram(b, nil, "--insecure")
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
	req, resource := calls.NewRequest("", nil), &fnv1.Resource{Resource: testkit.Struct(o)}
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
	container := object.Field(object.From(config), "spec", "deploymentTemplate", "spec", "template", "spec", "containers").Item(0).Object()
	args, env := []string{"--insecure"}, []string{}
	for arg := range object.Items(container, "args") {
		args = append(args, arg.Text())
	}
	for v := range object.Items(container, "env") {
		env = append(env, object.String(v.Object(), "name")+"="+object.String(v.Object(), "value"))
	}
	limit, err := strconv.ParseFloat(strings.TrimSuffix(object.String(container, "resources", "limits", "memory"), "Mi"), 64)
	testkit.Must(b, err)

	for kind, o := range smallFieldObjects {
		for _, isNew := range []bool{false, true} {
			b.Run(fmt.Sprintf("kind=%s/new=%t", kind, isNew), func(b *testing.B) {
				server, address := testkit.ServeProgram(b, env, args...)
				if peak := measure(b, server, address, filledWith(o, 4<<20, isNew), 24); peak > limit {
					b.Errorf("the peak is %.0f MiB, and the limit %.0f", peak, limit)
				}
			})
		}
	}
}

// costlyShapes return a request of about this many bytes. The first has ordinary objects. The
// others put all the bytes where we read, in pieces that take far more memory than that.
var costlyShapes = map[string]func(bytes int) *fnv1.RunFunctionRequest{
	"policies": func(bytes int) *fnv1.RunFunctionRequest {
		return filledWith(smallFieldObjects["NetworkPolicy"], bytes, false)
	},
	"resources": func(bytes int) *fnv1.RunFunctionRequest {
		return filledWith("{apiVersion: v1, kind: Secret}", bytes, false)
	},
	"annotations": func(bytes int) *fnv1.RunFunctionRequest {
		var annotations strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&annotations, `a%d: "", `, i)
		}
		return filledWith("{apiVersion: v1, kind: Secret, metadata: {annotations: {"+annotations.String()+"}}}", bytes, false)
	},
	"conditions": func(bytes int) *fnv1.RunFunctionRequest {
		req, empty := calls.NewRequest("", calls.Resources{"a": calls.Secret}), structpb.NewStructValue(&structpb.Struct{})
		conditions := structpb.NewListValue(&structpb.ListValue{Values: slices.Repeat([]*structpb.Value{empty}, bytes/4)})
		req.Observed.Resources["a"].Resource.Fields["status"] = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{"conditions": conditions}})
		return req
	},
}

// BenchmarkLargestRequest finds the memory that a burst takes with no flag, at the manifest's limit of size and at the default one.
func BenchmarkLargestRequest(b *testing.B) {
	// At 32 MiB, the conditions would take more memory than many machines have.
	for mib, names := range map[int]string{4: "policies annotations resources conditions", 32: "policies resources"} {
		for name := range strings.FieldsSeq(names) {
			b.Run(fmt.Sprintf("MiB=%d/%s", mib, name), func(b *testing.B) {
				server, address := testkit.ServeProgram(b, nil, "--insecure")
				measure(b, server, address, costlyShapes[name](mib<<20-1<<16), 8)
			})
		}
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
