//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// No provider or controller runs here, so these tests write the conditions and events that real ones do.

const (
	podTemplate = "template: {metadata: {labels: {a: b} }, spec: {restartPolicy: %s, containers: [{name: web, image: web}]} }"

	denied   = "create failed: AccessDenied"
	noConfig = `cannot get ProviderConfig: "default" not found`
)

func condition(conditionType, status, reason, message string) string {
	return fmt.Sprintf("{conditions: [{type: %s, status: %q, reason: %s, message: %q}]}", conditionType, status, reason, message)
}

// composed waits for a composed resource to exist, and returns it.
func (u *onCall) composed(t *testing.T, fields, namespace, name string) (o *unstructured.Unstructured) {
	apiVersionAndKind, _, _ := strings.Cut(fields, ", spec")
	testkit.Eventually(t, func() (err error) {
		o, err = u.refresh(t, object(fmt.Sprintf("{%s, metadata: {namespace: %s, name: %s}}", apiVersionAndKind, namespace, name)))
		return err
	})
	return o
}

func (u *onCall) providersErrorsThreeXRsDeep(t *testing.T) {
	nested := func(composition string) string {
		return "apiVersion: example.org/v1, kind: App, spec: {crossplane: {compositionRef: {name: " + composition + "} } }"
	}
	// With no auto-ready here, this rule stands in for it: it marks a Bucket or an XR on Ready=True.
	marksOnReady := ourStep("always-ready", `autoDetect: KnownKinds, resources: [{name: "*"}]`)
	u.newAppComposition(t, "deep", resources{"denied": bucket, "no-config": bucket, "paused": bucket}.template("deep"), marksOnReady)
	u.createComposition(t, "deep-middle", "App", testkit.TemplateStep("compose", resources{"inner": nested("deep")}.template("deep")), marksOnReady)
	u.createComposition(t, "deep-outer", "XLegacy", testkit.TemplateStep("compose", resources{"middle": nested("deep-middle")}.template("deep")), marksOnReady)
	claim := u.create(t, "{apiVersion: example.org/v1, kind: Legacy, metadata: {name: claim, namespace: deep}, spec: {compositionRef: {name: deep-outer}}}")

	u.patchStatus(t, u.composed(t, bucket, "deep", "denied"), condition("Synced", "False", "ReconcileError", denied))
	u.patchStatus(t, u.composed(t, bucket, "deep", "no-config"), condition("Synced", "False", "ReconcileError", noConfig))
	paused := u.composed(t, bucket, "deep", "paused")
	testkit.Must(t, u.Patch(t.Context(), paused, mergePatch(t, `metadata: {annotations: {crossplane.io/paused: "true"}}`)))
	u.patchStatus(t, paused, condition("Synced", "False", "ReconcilePaused", ""))

	failing := []string{"App/inner denied Waiting failing", "App/inner no-config Waiting failing", "App/inner paused Waiting"}
	says := []string{`FAILING Bucket "deep/denied"`, denied, noConfig, "ReconcilePaused", "remove its annotation crossplane.io/paused"}
	u.expect(t, u.composed(t, nested(""), "deep", "inner"), "app/inner -n deep", answer{
		ready: "denied, no-config, and paused", code: 2, rows: append([]string{"inner Waiting"}, failing...), says: says,
	})
	u.expect(t, claim, "legacy/claim -n deep", answer{
		ready: "Claim is waiting for composite resource to become Ready", code: 2, says: says, lacks: []string{"no cause"},
		rows: append([]string{"claim Waiting", "Legacy/claim claim-* Waiting", "XLegacy/claim-* middle Waiting", "App/middle inner Waiting"}, failing...),
	})

	// The claim's XR is cluster-scoped, so every later scan would find it.
	for _, name := range []string{"denied", "no-config", "paused"} {
		u.patchStatus(t, u.composed(t, bucket, "deep", name), isReady)
	}
	u.await(t, claim, "Ready")
}

func (u *onCall) workloads(t *testing.T) {
	composed := resources{
		"web":     "apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {a: b} }, " + fmt.Sprintf(podTemplate, "Always") + " }",
		"migrate": "apiVersion: batch/v1, kind: Job, spec: {" + fmt.Sprintf(podTemplate, "Never") + " }",
		"data":    "apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi} } }",
	}
	xr := u.newApp(t, "workloads", composed, ourStep("always-ready", `autoDetect: KnownKinds, resources: [{name: "*", readyConditions: [Available]}]`))
	live := func(name string) *unstructured.Unstructured { return u.composed(t, composed[name], "workloads", name) }

	const noAccount, tooLong, noClass = `serviceaccount "absent" not found`, "Job was active longer than specified deadline", `storageclass.storage.k8s.io "absent" not found`
	u.patchStatus(t, live("web"), condition("ReplicaFailure", "True", "FailedCreate", noAccount))
	u.patchStatus(t, live("migrate"), fmt.Sprintf(`{startTime: "2026-01-01T00:00:00Z", conditions: [{type: FailureTarget, status: "True"}, `+
		`{type: Failed, status: "True", reason: DeadlineExceeded, message: %s}]}`, tooLong))
	u.create(t, fmt.Sprintf("{apiVersion: v1, kind: Event, metadata: {name: data, namespace: workloads}, type: Warning, reason: ProvisioningFailed, message: %q, "+
		"involvedObject: {namespace: workloads, uid: %q}}", noClass, live("data").GetUID()))

	u.expect(t, xr, "app/workloads -n workloads", answer{
		ready: "data, migrate, and web", code: 2, says: []string{noAccount, tooLong, noClass},
		rows: []string{"workloads Waiting", "App/workloads migrate Waiting failing", "App/workloads web Waiting failing", "App/workloads data Waiting"},
	})
}

func (u *onCall) failingUnderReady(t *testing.T) {
	xr := u.newApp(t, "drifting", resources{"bucket": bucket}, ourStep("always-ready", "resources: [{kind: Bucket}]"))
	u.patchStatus(t, u.composed(t, bucket, "drifting", "bucket"), `{conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False", message: update failed}]}`)
	u.expect(t, xr, "app/drifting -n drifting", answer{
		ready: "True", rows: []string{"drifting Ready", "App/drifting bucket Ready failing"}, says: []string{"is Ready, but a resource is FAILING", "update failed"},
	})
}

func (u *onCall) finalizer(t *testing.T) {
	xr := u.newApp(t, "held", resources{"map": configMap}, defaults)
	held := u.composed(t, configMap, "held", "map")
	testkit.Must(t, u.Patch(t.Context(), held, mergePatch(t, "metadata: {finalizers: [example.org/hold]}")))
	testkit.Must(t, u.Delete(t.Context(), held))
	u.expect(t, xr, "app/held -n held", answer{
		ready: "map", code: 2, rows: []string{"held Waiting", "App/held map Waiting"}, says: []string{`these finalizers hold it: "example.org/hold"`},
	})
}

func (u *onCall) mayBeStarting(t *testing.T) {
	xr := u.newApp(t, "starting", resources{"source": reporting}, defaults)
	u.patchStatus(t, u.composed(t, reporting, "starting", "source"), "{observedGeneration: -1}")
	u.expect(t, xr, "app/starting -n starting", answer{
		ready: "source", code: 2, rows: []string{"starting Waiting", "App/starting source Unknown"},
		says: []string{"If its kind never gets one", "CELHealthcheckCustomizations=true"}, lacks: []string{toPaste},
	})
}

func (u *onCall) listCutShort(t *testing.T) {
	template := strings.Replace(resources{"a": bucket, "b": bucket, "c": bucket, "held": configMap}.template("cut"),
		"resource-name: held}", `resource-name: held, gotemplating.fn.crossplane.io/ready: "False"}`, 1)
	u.newAppComposition(t, "cut", template, ourStep("always-ready", "autoDetect: KnownKinds, resources: [{kind: Bucket}]"))
	u.expect(t, u.createApp(t, "cut", "cut", ""), "app/cut -n cut", answer{
		ready: "a, b, c, and 1 more", code: 2, says: []string{"may hold it at False"},
		rows: []string{"cut Waiting", "App/cut held Unknown", "App/cut a Waiting", "App/cut b Waiting", "App/cut c Waiting"},
	})
}

func (u *onCall) revisionSelector(t *testing.T) {
	composition := u.newAppComposition(t, "selector", resources{"plain": plain}.template("selector"), defaults)
	setChannel := func(channel string) {
		testkit.Must(t, u.Patch(t.Context(), composition, mergePatch(t, "metadata: {labels: {channel: "+channel+"}}")))
	}
	setChannel("stable")
	xr := u.createApp(t, "selector", "selector", "compositionRevisionSelector: {matchLabels: {channel: stable}}")
	stuck := answer{ready: "plain", code: 2, rows: []string{"selector Waiting", "App/selector plain Stuck fix"}, says: []string{"only in a revision with those labels"}}
	table := u.expect(t, xr, "app/selector -n selector", stuck)

	setChannel("beta")
	u.paste(t, table)
	stuck.says, stuck.lacks = append(stuck.says, "Nothing is stuck under the newest revision"), []string{toPaste}
	u.expect(t, xr, "app/selector -n selector", stuck)

	setChannel("stable")
	u.expect(t, xr, "app/selector -n selector", answer{ready: "True", rows: []string{"selector Ready", "App/selector plain Ready"}})
}

func (u *onCall) functionDown(t *testing.T) {
	s := u.newStack(t, "down", resources{"config": providerConfig}, defaults).start(accepted)
	s.expect("")
	live := s.live()["config"]
	u.patchStatus(t, live, isUnready)
	s.expect("config")

	// A call that was cut off would fail the pipeline, and we want Crossplane to wait.
	u.ours.Stop(t, syscall.SIGTERM)
	defer u.ours.restart()
	u.patchStatus(t, live, "{conditions: []}")
	u.expect(t, s.xr, "stack/down", answer{
		ready: "config", code: 2, rows: []string{"down Waiting", "Stack/down config Unknown"}, says: []string{"a function may be down"},
	})
}
