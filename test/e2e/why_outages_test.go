//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// inSpec is a value that only specs hold, so that no output may.
const inSpec = "spec-canary"

// TestLiveOutages has outages that an XR's Ready condition hides or doesn't explain. It writes what the controllers and the kubelet would.
func TestLiveOutages(t *testing.T) {
	p, _ := startPlane(t)
	p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	u := p.newOnCall(t)
	t.Run("a bad image", u.badImage)
	t.Run("Pods that don't run", u.podsThatDontRun)
	t.Run("statuses", u.troubleInStatuses)
	t.Run("a provider that is down", u.providerDown)
	t.Run("a template error", u.templateError)
}

// newWebApp composes a Deployment with this status, and gives it a Pod with each of the other statuses.
func (u *onCall) newWebApp(t *testing.T, name, status string, podStatuses ...string) *unstructured.Unstructured {
	deployment := "apiVersion: apps/v1, kind: Deployment, spec: " + deploymentSpec
	xr := u.newApp(t, name, resources{"web": deployment}, ourStep("always-ready", "resources: [{name: web, readyConditions: [Available]}]"))
	u.patchStatus(t, u.composed(t, deployment, name, "web"), status)
	for i, status := range podStatuses {
		pod := u.create(t, fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: web-new-%d, namespace: %s, labels: {a: b}, "+
			"ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: web-new, uid: a, controller: true}]}, spec: {containers: [{name: web, image: web, args: [%s]}]}}", i, name, inSpec))
		u.patchStatus(t, pod, status)
	}
	return xr
}

const cannotPull = `{containerStatuses: [{name: web, state: {waiting: {reason: ImagePullBackOff, message: Back-off pulling image "web"}}}]}`

func (u *onCall) badImage(t *testing.T) {
	xr := u.newWebApp(t, "image", `{replicas: 2, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}, `+
		`{type: Progressing, status: "False", reason: ProgressDeadlineExceeded, message: ReplicaSet "web-new" has timed out progressing.}]}`, cannotPull)
	u.expect(t, xr, "app/image -n image", answer{
		ready: "True", rows: []string{"image Ready", "App/image web Ready failing"},
		says: []string{"a resource is FAILING", "ProgressDeadlineExceeded", "Pods: 2 in all, 1 updated, 1 available", "ImagePullBackOff"},
	})
}

func (u *onCall) podsThatDontRun(t *testing.T) {
	xr := u.newWebApp(t, "pods", `{replicas: 3, updatedReplicas: 3, conditions: [{type: Available, status: "False", reason: MinimumReplicasUnavailable}]}`,
		condition("PodScheduled", "False", "Unschedulable", "0/3 nodes are available: 3 Insufficient memory."), cannotPull,
		"{phase: Running, containerStatuses: [{name: web, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {reason: OOMKilled, exitCode: 137}}}]}")
	u.expect(t, xr, "app/pods -n pods", answer{
		ready: "web", code: 2, rows: []string{"pods Waiting", "App/pods web Waiting"}, says: []string{"Insufficient memory", "ImagePullBackOff", "OOMKilled"},
	})
}

func (u *onCall) troubleInStatuses(t *testing.T) {
	const ready, cause = `{type: Ready, status: "True"}`, "the real cause"
	for name, tc := range map[string]struct{ status, ready, state string }{
		"async": {`{conditions: [` + ready + `, {type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure, message: ` + cause + `}]}`, "True", "Ready failing"},
		"object": {
			`{conditions: [` + ready + `], atProvider: {manifest: {spec: {message: ` + inSpec + `}, data: {message: ` + inSpec + `}, status: ` + condition("Ready", "False", "Waiting", cause) + `}}}`,
			"True", "Ready",
		},
		"route":   {`{parents: [` + condition("ResolvedRefs", "False", "BackendNotFound", cause) + `]}`, "it", "Waiting"},
		"release": {`{conditions: [{type: Ready, status: "False", reason: Unavailable}], atProvider: {state: failed, releaseDescription: ` + cause + `, values: ` + inSpec + `}}`, "it", "Waiting"},
	} {
		t.Run(name, func(t *testing.T) {
			xr := u.newApp(t, name, resources{"it": bucket}, ourStep("always-ready", `resources: [{name: "*"}]`))
			u.patchStatus(t, u.composed(t, bucket, name, "it"), tc.status)
			want := answer{ready: tc.ready, rows: []string{name + " Ready", "App/" + name + " it " + tc.state}, says: []string{cause}, lacks: []string{"is Ready."}}
			if tc.ready != "True" {
				want.code, want.rows[0] = 2, name+" Waiting"
			}
			u.expect(t, xr, "app/"+name+" -n "+name, want)
		})
	}
}

func (u *onCall) providerDown(t *testing.T) {
	xr := u.newApp(t, "down", resources{"it": bucket}, ourStep("always-ready", `resources: [{name: "*"}]`))
	live := u.composed(t, bucket, "down", "it")
	u.patchStatus(t, live, `{conditions: [{type: Ready, status: "True", observedGeneration: 1}, {type: Synced, status: "True", observedGeneration: 1}]}`)
	want := answer{ready: "True", rows: []string{"down Ready", "App/down it Ready"}, says: []string{"is Ready."}}
	u.expect(t, xr, "app/down -n down", want)

	testkit.Must(t, u.Patch(t.Context(), live, mergePatch(t, "spec: {forProvider: {password: "+inSpec+"}}")))
	want.says = []string{"a resource is in TROUBLE", "from generation 1, and it is at 2"}
	u.expect(t, xr, "app/down -n down", want)
}

func (u *onCall) templateError(t *testing.T) {
	template := strings.ReplaceAll(resources{"map": configMap}.template("typo"), "{name: map, ", "{")
	composition := u.newAppComposition(t, "typo", template, defaults)
	want := answer{ready: "True", says: []string{"In 12 XRs", "Ready, but not Synced: 12 XRs", `function "nonesuch" not defined`}}
	var xr *unstructured.Unstructured
	for i := range 12 {
		name := fmt.Sprintf("app-%02d", i)
		xr = u.createApp(t, name, "typo", "")
		u.await(t, xr, "Ready")
		want.rows = append(want.rows, name+" Ready failing", "App/"+name+" map Ready")
	}
	u.setPipeline(t, composition, testkit.TemplateStep("compose", template+"{{ nonesuch }}"), defaults)
	if table := testkit.Unwrap(u.expect(t, xr, "-n typo", want)); strings.Count(table, "nonesuch") != 1 {
		t.Errorf("the message is printed more than once: %s", table)
	}
}
