package testkit

// An EndlessWait is a healthy object that function-auto-ready does not pass. The strings are fields in YAML's flow style.
type EndlessWait struct {
	Type, Healthy string

	// Failing is set if the rule that we advise still tells a failing object from a healthy one.
	Failing string
}

// Object returns the whole object, named "it", with one of its forms.
func (w EndlessWait) Object(form string) string {
	return "{metadata: {name: it}, " + w.Type + ", " + form + "}"
}

// EndlessWaits has one case for each rule that we advise for a type that function-auto-ready checks.
var EndlessWaits = map[string]EndlessWait{
	"an Ingress with no address":     {Type: "apiVersion: networking.k8s.io/v1, kind: Ingress", Healthy: "status: {loadBalancer: {}}"},
	"a LoadBalancer with no address": {Type: "apiVersion: v1, kind: Service", Healthy: "spec: {type: LoadBalancer}, status: {loadBalancer: {}}"},
	"a claim that no Pod uses":       {Type: "apiVersion: v1, kind: PersistentVolumeClaim", Healthy: "status: {phase: Pending}"},
	"a StatefulSet at zero":          {Type: "apiVersion: apps/v1, kind: StatefulSet", Healthy: "spec: {replicas: 0}, status: {replicas: 0, availableReplicas: 0, currentRevision: a, updateRevision: a}"},
	"a DaemonSet with no node":       {Type: "apiVersion: apps/v1, kind: DaemonSet", Healthy: "status: {observedGeneration: 1, desiredNumberScheduled: 0, numberReady: 0}"},
	"a new CronJob":                  {Type: "apiVersion: batch/v1, kind: CronJob", Healthy: "spec: {suspend: false}, status: {}"},
	"a suspended Job":                {Type: "apiVersion: batch/v1, kind: Job", Healthy: "spec: {suspend: true}, " + Conditions("Suspended=True")},
	"a Deployment at zero": {
		"apiVersion: apps/v1, kind: Deployment", "spec: {replicas: 0}, " + Conditions("Available=True", "Progressing=True"), "spec: {replicas: 1}, " + Conditions("Available=False"),
	},
	"an autoscaler of a target at zero": {
		"apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler", Conditions("AbleToScale=True", "ScalingActive=False=ScalingDisabled"), Conditions("AbleToScale=False"),
	},
}
