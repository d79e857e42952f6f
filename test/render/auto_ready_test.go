//go:build render

package render

import (
	"strings"
	"testing"

	"google.golang.org/grpc/credentials/insecure"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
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

// TestOurAccountOfAutoReady asks the real function about each type, as new, as healthy and with Ready=True.
func TestOurAccountOfAutoReady(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	client := fnv1.NewFunctionRunnerServiceClient(testkit.Dial(t, running[autoReady], insecure.NewCredentials()))
	marks := func(t *testing.T, input, object string) bool {
		state := &fnv1.State{
			Composite: &fnv1.Resource{Resource: testkit.Object("{apiVersion: example.org/v1, kind: App}")},
			Resources: map[string]*fnv1.Resource{"it": {Resource: testkit.Object(object)}},
		}
		rsp, err := client.RunFunction(t.Context(), &fnv1.RunFunctionRequest{Observed: state, Desired: state, Input: testkit.Object(input)})
		if err != nil || len(rsp.GetResults()) > 0 {
			t.Fatalf("got error %v and results %v", err, rsp.GetResults())
		}
		return rsp.GetDesired().GetResources()["it"].GetReady() == fnv1.Ready_READY_TRUE
	}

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

			got := diagnosis.NoAction
			switch {
			case marks(t, "", with(f.fresh)):
				got = diagnosis.MarksOnExistence
			case marks(t, "", with(f.healthy)):
				got = diagnosis.JudgesHealth
			case marks(t, "", with(`status: {conditions: [{type: Ready, status: "True"}]}`)):
				got = diagnosis.MarksOnReadyTrue
			}
			if want := diagnosis.AfterAutoReady(readiness.Resource{Observed: testkit.Object(with(f.fresh))}).Action; got != want {
				t.Errorf("its action is %d, and we say %d", got, want)
			}
		})
	}

	// The manual's CEL rule, which is also the advice for health that we can't judge.
	t.Run("a CEL rule", func(t *testing.T) {
		step := testkit.Decode[[]testkit.Step](t, strings.NewReader(testkit.CodeBlocks(t, "../../docs/troubleshooting.md", "yaml")[1]))[0]
		input := string((*step)[0].Input.Raw)
		const application = "{apiVersion: argoproj.io/v1alpha1, kind: Application, status: {health: {status: Healthy}}}"
		if !marks(t, input, application) || marks(t, input, strings.Replace(application, "Healthy", "Degraded", 1)) {
			t.Error("it must mark the healthy Application, and not the degraded one")
		}
		p := pipeline.Read(testkit.Object("spec: {pipeline: [{input: "+input+"}]}"), nil)
		if a := p.Diagnose(readiness.Resource{Observed: testkit.Object(application)}, diagnosis.Evidence{View: diagnosis.FromFiles}); a.Cause != diagnosis.AwaitsCELRule {
			t.Errorf("we say %s: %s", a.State(), a.Message())
		}
	})
}
