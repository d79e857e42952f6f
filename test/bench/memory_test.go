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

// costlyShapes return a request of about this many bytes, all where we read, in pieces that take far more memory than that.
var costlyShapes = map[string]func(bytes int) *fnv1.RunFunctionRequest{
	"tiny resources": func(bytes int) *fnv1.RunFunctionRequest {
		return filledWith("{apiVersion: v1, kind: Secret}", bytes, false)
	},
	"stuck resources": func(bytes int) *fnv1.RunFunctionRequest {
		return filledWith("{apiVersion: a.io/v1, kind: A, "+testkit.Conditions("Valid=True")+"}", bytes, false)
	},
	"annotations": func(bytes int) *fnv1.RunFunctionRequest {
		var annotations strings.Builder
		for i := range 1000 {
			fmt.Fprintf(&annotations, `a%d: "", `, i)
		}
		return filledWith("{apiVersion: v1, kind: Secret, metadata: {annotations: {"+annotations.String()+"}}}", bytes, false)
	},
	"many lists": func(bytes int) *fnv1.RunFunctionRequest {
		return filledWith("{apiVersion: a.io/v1, kind: A, status: {conditions: ["+strings.Repeat("{}, ", object.MaxConditions)+"]}}", bytes, false)
	},
	"one list": func(bytes int) *fnv1.RunFunctionRequest {
		req := calls.NewRequest("", calls.Resources{"a": calls.Secret})
		req.Observed.Resources["a"].Resource = testkit.Struct("{apiVersion: v1, kind: Secret, status: {conditions: [" + strings.Repeat("{},", bytes/4) + "]}}")
		return req
	},
}

// BenchmarkProductionManifest sends bursts to the server, and fails if that goes over the memory limit of the manual's manifest.
func BenchmarkProductionManifest(b *testing.B) {
	config := testkit.Decode[structpb.Struct](b, strings.NewReader(testkit.CodeBlocks(b, "docs/operating.md", "yaml")[1]))[0]
	container := object.Field(object.From(config), "spec", "deploymentTemplate", "spec", "template", "spec", "containers").Item(0).Object()
	limit, err := strconv.ParseFloat(strings.TrimSuffix(object.String(container, "resources", "limits", "memory"), "Mi"), 64)
	testkit.Must(b, err)
	burst := func(name string, req *fnv1.RunFunctionRequest) {
		b.Run(name, func(b *testing.B) {
			server, address := testkit.ServeProgram(b, nil, "--insecure")
			if peak := measure(b, server, address, req, 24); peak > limit {
				b.Errorf("the peak is %.0f MiB, and the limit %.0f", peak, limit)
			}
		})
	}

	for kind, o := range smallFieldObjects {
		burst("MiB=4/live "+kind, filledWith(o, 4<<20, false))
		burst("MiB=4/new "+kind, filledWith(o, 4<<20, true))
	}
	for name, shape := range costlyShapes {
		burst("MiB=4/"+name, shape(4<<20))
	}
	burst("MiB=32/revisions", withRevisions(500))
	burst("MiB=32/live NetworkPolicy", filledWith(smallFieldObjects["NetworkPolicy"], 32<<20, false))
}

// BenchmarkBurstOfHugeXRs finds the size of request at which the manifest's limit is too little. Four calls are all that run at once.
func BenchmarkBurstOfHugeXRs(b *testing.B) {
	var keys strings.Builder
	for i := range 600 {
		fmt.Fprintf(&keys, `%q: "", `, strconv.FormatInt(int64(i), 36))
	}
	const configMap = "{apiVersion: v1, kind: ConfigMap, "
	for _, shape := range []struct {
		name, object string
		hasCheck     bool

		// sizes are those of the resources, in MiB.
		sizes []int
	}{
		{"keys", configMap + "data: {" + keys.String() + "}}", false, []int{24}},
		{"keys and a check", configMap + "data: {" + keys.String() + "}}", true, []int{16, 24}},
		{"annotations", configMap + "metadata: {annotations: {" + keys.String() + "}}}", false, []int{8, 16}},
		{"only a name", configMap + "metadata: {name: a}}", false, []int{8, 12}},
		{"only a name and a check", configMap + "metadata: {name: a}}", true, []int{8, 12}},
	} {
		for _, mib := range shape.sizes {
			b.Run(fmt.Sprintf("%s/MiB of resources=%d", shape.name, mib), func(b *testing.B) {
				req := filledWith(shape.object, mib<<20, false)
				if shape.hasCheck {
					addChecks(req)
				}
				server, address := testkit.ServeProgram(b, nil, "--insecure")
				measure(b, server, address, req, 4)
				b.ReportMetric(float64(proto.Size(req))/(1<<20), "request-MiB")
				b.ReportMetric(float64(len(req.GetDesired().GetResources())), "resources")
			})
		}
	}
}

// addChecks gives each resource a readiness check on one key of its data.
func addChecks(req *fnv1.RunFunctionRequest) {
	var entries strings.Builder
	for name := range req.GetDesired().GetResources() {
		fmt.Fprintf(&entries, "{name: %q, readinessChecks: [{type: NonEmpty, fieldPath: data.a}]}, ", name)
	}
	addRevisions(req, "resources: ["+entries.String()+"]", 1)
}

// withRevisions is the answer to our request for all of a Composition's revisions.
func withRevisions(count int) *fnv1.RunFunctionRequest {
	req := calls.NewRequest("", calls.Resources{"a": calls.Secret})
	addRevisions(req, "template: "+strings.Repeat("a", 64<<10), count)
	return req
}

// addRevisions makes a request one after patch-and-transform, with revisions whose one step has an input.
func addRevisions(req *fnv1.RunFunctionRequest, input string, count int) {
	req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}
	req.Context = testkit.Struct("apiextensions.crossplane.io/environment: {}")
	req.Observed.Composite.Resource = testkit.Struct("spec: {compositionRef: {name: app}}")
	revision := &fnv1.Resource{Resource: testkit.Struct("spec: {pipeline: [{input: {" + input + "}}]}")}
	req.RequiredResources = map[string]*fnv1.Resources{"revisions of app": {Items: slices.Repeat([]*fnv1.Resource{revision}, count)}}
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
