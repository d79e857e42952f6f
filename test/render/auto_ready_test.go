//go:build render

package render

import (
	"strings"
	"testing"

	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/structpb"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

// healthyForms holds a healthy object's spec and status, for types with health and no Ready condition.
var healthyForms = map[string]string{
	"v1 Pod":                   "status: {phase: Succeeded}",
	"v1 PersistentVolumeClaim": "status: {phase: Bound}",
	"v1 PersistentVolume":      "status: {phase: Bound}",
	"v1 ReplicationController": "spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 1, availableReplicas: 1}",
	"apps/v1 Deployment":       `spec: {replicas: 1}, status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}]}`,
	"apps/v1 StatefulSet":      "spec: {replicas: 1}, status: {replicas: 1, readyReplicas: 1, currentReplicas: 1, updatedReplicas: 1, currentRevision: a, updateRevision: a}",
	"apps/v1 DaemonSet":        "status: {desiredNumberScheduled: 1, numberReady: 1, updatedNumberScheduled: 1, numberAvailable: 1}",
	"apps/v1 ReplicaSet":       "spec: {replicas: 1}, status: {replicas: 1, availableReplicas: 1}",
	"batch/v1 Job":             `status: {conditions: [{type: Complete, status: "True"}]}`,
	"batch/v1 CronJob":         `status: {lastScheduleTime: "2026-01-01T00:00:00Z", lastSuccessfulTime: "2026-01-01T00:01:00Z"}`,

	"networking.k8s.io/v1 Ingress":           "status: {loadBalancer: {ingress: [{ip: 192.0.2.1}]}}",
	"autoscaling/v2 HorizontalPodAutoscaler": `status: {conditions: [{type: ScalingActive, status: "True"}]}`,
	"autoscaling/v1 HorizontalPodAutoscaler": `status: {conditions: [{type: ScalingActive, status: "True"}]}`,

	"pkg.crossplane.io/v1 Provider":                    `status: {conditions: [{type: Installed, status: "True"}, {type: Healthy, status: "True"}]}`,
	"apiextensions.k8s.io/v1 CustomResourceDefinition": `status: {conditions: [{type: Established, status: "True"}]}`,
	"gateway.networking.k8s.io/v1 Gateway":             `status: {conditions: [{type: Accepted, status: "True"}, {type: Programmed, status: "True"}]}`,
	"argoproj.io/v1alpha1 Application":                 "status: {health: {status: Healthy}}",
}

// requestAbout is for another function, and has one live object named "it".
func requestAbout(input, object string) *fnv1.RunFunctionRequest {
	state := func(it *structpb.Struct) *fnv1.State {
		xr := testkit.Struct("{apiVersion: example.org/v1, kind: App}")
		return &fnv1.State{Composite: &fnv1.Resource{Resource: xr}, Resources: map[string]*fnv1.Resource{"it": {Resource: it}}}
	}
	return &fnv1.RunFunctionRequest{Observed: state(testkit.Struct(object)), Desired: state(calls.AsDesired(object)), Input: testkit.Struct(input)}
}

// marker returns a function that asks a real function whether it marks an object.
func (running functions) marker(t *testing.T, name string) func(t *testing.T, input, object string) bool {
	running.need(t, name)
	client := fnv1.NewFunctionRunnerServiceClient(testkit.Dial(t, running[name], insecure.NewCredentials()))
	return func(t *testing.T, input, object string) bool {
		rsp, err := client.RunFunction(t.Context(), requestAbout(input, object))
		if err != nil || len(rsp.GetResults()) > 0 {
			t.Fatalf("got error %v and results %v", err, rsp.GetResults())
		}
		return rsp.GetDesired().GetResources()["it"].GetReady() == fnv1.Ready_READY_TRUE
	}
}

// TestOurAccountOfAutoReady asks the real function about each type, as new, as healthy and with Ready=True.
func TestOurAccountOfAutoReady(t *testing.T) {
	marks := startFunctions(t).marker(t, autoReady)

	type form struct{ typ, fresh, healthy string }
	forms := map[string]form{"a LoadBalancer": {"v1 Service", "spec: {type: LoadBalancer}", "spec: {type: LoadBalancer}, " + healthyForms["networking.k8s.io/v1 Ingress"]}}
	for typ, healthy := range healthyForms {
		forms[typ] = form{typ, "spec: {replicas: 1}", healthy}
	}
	for _, typ := range []string{"v1 ConfigMap", "v1 Secret", "v1 ServiceAccount", "v1 Namespace", "v1 Service", "v1 LimitRange", "rbac.authorization.k8s.io/v1 Role", "policy/v1 PodDisruptionBudget"} {
		forms[typ] = form{typ, "spec: {}", "spec: {}"}
	}
	for name, f := range forms {
		t.Run(name, func(t *testing.T) {
			apiVersion, kind, _ := strings.Cut(f.typ, " ")
			with := func(fields string) string {
				return "{apiVersion: " + apiVersion + ", kind: " + kind + ", " + fields + "}"
			}

			got := pipeline.NoAction
			switch {
			case marks(t, "", with(f.fresh)):
				got = pipeline.MarksOnExistence
			case marks(t, "", with(f.healthy)):
				got = pipeline.JudgesHealth
			case marks(t, "", with(`status: {conditions: [{type: Ready, status: "True"}]}`)):
				got = pipeline.MarksOnReadyTrue
			}
			if want := pipeline.AutoReadyAction(readiness.Resource{Observed: testkit.Object(with(f.fresh))}); got != want {
				t.Errorf("its action is %d, and we say %d", got, want)
			}
		})
	}

	for _, c := range testkit.HealthCases() {
		if got := marks(t, "", c.Object); got != c.Passes {
			t.Errorf("got marked=%v for %s", got, c.Object)
		}
	}
	for name, o := range testkit.EndlessWaits {
		if marks(t, "", o.Object(o.Healthy)) {
			t.Errorf("it passes %s", name)
		}
	}
}

func TestTheManualsCELRules(t *testing.T) {
	marks := startFunctions(t).marker(t, autoReady)
	step := testkit.Decode[[]testkit.Step](t, strings.NewReader(testkit.CodeBlocks(t, "../../docs/troubleshooting.md", "yaml")[1]))[0]
	input := string((*step)[0].Input.Raw)
	p := pipeline.Read(testkit.Object("spec: {pipeline: [{input: "+input+"}]}"), nil)

	const route, application = "apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute", "apiVersion: argoproj.io/v1alpha1, kind: Application"
	parent := func(conditions ...string) string {
		return strings.TrimPrefix(testkit.Conditions(conditions...), "status: ") + ", "
	}
	good := parent("Accepted=True", "ResolvedRefs=True")
	for name, tc := range map[string]struct {
		object string
		marked bool
	}{
		"a route with two parents":       {route + ", status: {parents: [" + good + good + "]}", true},
		"a new route":                    {route, false},
		"a route with no parent":         {route + ", status: {parents: []}", false},
		"a route that a parent refuses":  {route + ", status: {parents: [" + good + parent("Accepted=False", "ResolvedRefs=True") + "]}", false},
		"a route with a missing backend": {route + ", status: {parents: [" + parent("Accepted=True", "ResolvedRefs=False") + "]}", false},
		"a healthy Application":          {application + ", status: {health: {status: Healthy}}", true},
		"a degraded one":                 {application + ", status: {health: {status: Degraded}}", false},
		"a new one":                      {application, false},
	} {
		t.Run(name, func(t *testing.T) {
			object := "{" + tc.object + "}"
			if got := marks(t, input, object); got != tc.marked {
				t.Errorf("got marked=%v", got)
			}
			g := diagnosis.Group{Pipeline: p, Resources: []diagnosis.Resource{{Resource: readiness.Resource{Observed: testkit.Object(object)}}}}
			if d := diagnosis.Assess(diagnosis.Knowledge{}, g)[0][0]; d.Cause != diagnosis.AwaitsCEL {
				t.Errorf("we say %s: %s", d.State(), d.Message())
			}
		})
	}
}
