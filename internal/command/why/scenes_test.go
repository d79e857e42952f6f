package why

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// A scene is the XR "shop", whose one resource is named "it". The cluster's clock stands at 00:31.
type scene struct {
	// object holds the resource's fields, which may start with some of its metadata.
	object string
	others []string

	// xrStatus is Ready by default, and pipeline the usual one. newest is that of a revision which the XR doesn't run.
	xrStatus, pipeline, newest string

	// absent are more references of the XR.
	absent string

	has, lacks []string
}

const (
	halfPast  = `"2026-01-01T00:30:00Z"`
	midnight  = `"2026-01-01T00:00:00Z"`
	waitsOnIt = `status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "False", message: "Unready resources: it"}]}`
)

// named puts an object in the scene's namespace, with its name as its uid.
func named(name, fields string) string {
	if !strings.Contains(fields, "metadata: {") {
		fields += ", metadata: {}"
	}
	metadata := "metadata: {namespace: default, name: " + name + ", uid: " + name + ", "
	return "---\n{" + strings.Replace(fields, "metadata: {", metadata, 1) + "}\n"
}

func revision(number int, pipeline string) string {
	return fmt.Sprintf("---\n{apiVersion: apiextensions.crossplane.io/v1, kind: CompositionRevision, "+
		"metadata: {name: app-%d, creationTimestamp: %s, labels: {crossplane.io/composition-name: app}}, "+
		"spec: {revision: %[1]d, compositeTypeRef: {}, pipeline: [%[3]s]}}\n", number, halfPast, pipeline)
}

func (s scene) manifests() string {
	typeFields := strings.Join(strings.SplitN(s.object, ", ", 3)[:2], ", ")
	all := named("shop", "apiVersion: example.org/v1, kind: App, spec: {crossplane: {compositionRef: {name: app}, "+
		"compositionRevisionRef: {name: app-1}, resourceRefs: [{"+typeFields+", name: it}, "+s.absent+"]}}, "+cmp.Or(s.xrStatus, has("Synced=True", "Ready=True")))
	all += named("it", s.object) + strings.Join(s.others, "") + revision(1, cmp.Or(s.pipeline, steps.Compose+", "+steps.Auto+", "+steps.Ours))
	if s.newest != "" {
		all += revision(2, s.newest)
	}
	return all
}

var has = testkit.Conditions

func runScenes(t *testing.T, scenes map[string]scene) {
	for name, s := range scenes {
		t.Run(name, func(t *testing.T) {
			printed := transcript(t, testkit.NewAPIServer(t, s.manifests()), "app/shop")
			words := testkit.Unwrap(printed)
			for _, want := range s.has {
				if !strings.Contains(words, want) {
					t.Errorf("want %q in:\n%s", want, printed)
				}
			}
			for _, unwanted := range s.lacks {
				if strings.Contains(words, unwanted) {
					t.Errorf("want no %q in:\n%s", unwanted, printed)
				}
			}
		})
	}
}

const (
	widget  = "apiVersion: example.org/v1, kind: Widget, "
	isReady = `"default/shop" is Ready.`
)

func TestOnlyKnownBadNewsRaisesAnAlarm(t *testing.T) {
	const cooling = `{type: Cooling, status: "False", message: the fan is off}`
	quiet, alarmed := []string{isReady}, []string{"TROUBLE Widget"}
	runScenes(t, map[string]scene{
		"unknown words":             {object: widget + has("Cooling=False"), has: quiet, lacks: []string{"Cooling"}},
		"those with a message":      {object: widget + "status: {conditions: [" + cooling + "]}", has: []string{isReady, "the fan is off"}},
		"those of an unready one":   {object: widget + has("Cooling=False"), xrStatus: waitsOnIt, has: []string{"Cooling=False"}},
		"good news that is False":   {object: widget + has("Available=False"), has: alarmed},
		"a part that is False":      {object: widget + has("CacheAvailable=False"), has: alarmed},
		"a part of a Ready whole":   {object: widget + has("Ready=True", "CacheAvailable=False"), has: quiet},
		"scaled to zero":            {object: widget + "spec: {replicas: 0}, " + has("Available=False"), has: quiet},
		"no replica is wanted":      {object: widget + `status: {replicas: 0, unavailableReplicas: 0, conditions: [{type: Available, status: "False"}]}`, has: quiet},
		"a paused resource":         {object: widget + `metadata: {generation: 2, annotations: {crossplane.io/paused: "true"}}, status: {observedGeneration: 1, conditions: [{type: Synced, status: "False", reason: ReconcilePaused}]}`, has: []string{isReady, "It is paused"}},
		"an old entry of a route":   {object: widget + `status: {observedGeneration: 2, parents: [{conditions: [{type: Accepted, status: "False", observedGeneration: 1}]}]}`, has: quiet},
		"a current entry":           {object: widget + `status: {observedGeneration: 2, parents: [{conditions: [{type: Accepted, status: "False", observedGeneration: 2}]}]}`, has: alarmed},
		"True, while being deleted": {object: widget + "metadata: {deletionTimestamp: " + midnight + `}, status: {conditions: [{type: Held, status: "True", message: a disk remains}]}`, has: []string{"a disk remains"}},
		"a known kind that is out of date": {
			object: "apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {generation: 2}, status: {observedGeneration: 1}",
			has:    []string{"TROUBLE", "It counts as ready all the same, by autoDetect as a known kind."},
		},
		"True, otherwise": {object: widget + `status: {conditions: [{type: Held, status: "True", message: a disk remains}]}`, lacks: []string{"a disk remains"}},
	})
}

func pod(name, owner, created, fields string) string {
	return named(name, "apiVersion: v1, kind: Pod, metadata: {creationTimestamp: "+created+", ownerReferences: [{controller: true, "+owner+"}]}, "+fields)
}

func TestWhatPodsShow(t *testing.T) {
	const (
		ofSet, ofRun = "kind: ReplicaSet, name: it-1a", "kind: Job, name: it-29453760"

		deployment = "apiVersion: apps/v1, kind: Deployment, status: {replicas: 2, availableReplicas: 1"
		rollingOut = deployment + `, conditions: [{type: Available, status: "False"}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]}`
		settled    = deployment + "}"
		cronJob    = "apiVersion: batch/v1, kind: CronJob, status: {lastScheduleTime: " + halfPast

		creating   = "status: {containerStatuses: [{name: app, state: {waiting: {reason: ContainerCreating}}}]}"
		unready    = "status: {phase: Running}"
		crashing   = "status: {containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}}]}"
		killed     = "{name: app, state: {terminated: {reason: OOMKilled, exitCode: 137}}}"
		hasSidecar = "spec: {initContainers: [{name: mesh, restartPolicy: Always}]}, "
	)
	ended := func(name, reason string) string {
		return pod(name, ofSet, midnight, "status: {phase: Failed, reason: "+reason+"}")
	}
	only := func(owner, created, fields string) []string { return []string{pod("a", owner, created, fields)} }
	quiet := []string{isReady}
	runScenes(t, map[string]scene{
		"an ordinary rollout": {object: rollingOut, others: only(ofSet, midnight, creating), has: quiet, lacks: []string{"Pod"}},
		"one whose old Pod is available": {
			object: deployment + `, updatedReplicas: 1, conditions: [{type: Available, status: "True"}]}`, others: only(ofSet, halfPast, crashing),
			has: []string{"TROUBLE", "It counts as ready all the same, by function-auto-ready."}, lacks: []string{"all replicas"},
		},
		"a rollout that crashes":  {object: rollingOut, others: only(ofSet, halfPast, crashing), has: []string{"TROUBLE", "CrashLoopBackOff"}},
		"a Pod that is starting":  {object: settled, others: only(ofSet, halfPast, unready), has: quiet},
		"one that takes too long": {object: settled, others: only(ofSet, midnight, unready), has: []string{"TROUBLE", "Running, and not Ready"}},
		"one that was replaced":   {object: settled, others: []string{ended("a", "Evicted")}, has: quiet},
		"ended Pods come last": {
			object: settled, others: []string{ended("a", "A"), ended("b", "B"), ended("c", "C"), ended("d", "C"), pod("e", ofSet, halfPast, crashing)},
			has: []string{`CrashLoopBackOff Pod "a": A Pod "b": B And 2 more Pods`},
		},
		"an init container that runs on": {
			object: settled, others: only(ofSet, midnight, "status: {initContainerStatuses: [{name: seed, state: {running: {}}}]}"),
			has: []string{`init container "seed" has not finished`},
		},
		"a sidecar that runs on": {
			object: settled, others: only(ofSet, midnight, hasSidecar+"status: {initContainerStatuses: [{name: mesh, state: {running: {}}}]}"),
			has: []string{"not Ready"}, lacks: []string{"mesh"},
		},
		"a sidecar that crashes": {
			object: settled, others: only(ofSet, halfPast, hasSidecar+"status: {initContainerStatuses: [{name: mesh, state: {waiting: {reason: CrashLoopBackOff}}}]}"),
			has: []string{`"mesh" waits with CrashLoopBackOff`},
		},
		"a sidecar that ended with its Pod": {
			object: cronJob + "}", others: only(ofRun, halfPast, hasSidecar+"status: {phase: Failed, initContainerStatuses: [{name: mesh, state: {terminated: {exitCode: 1}}}]}"),
			has: []string{"Failed, and not Ready"}, lacks: []string{"mesh"},
		},
		"a CronJob whose run failed": {
			object: cronJob + "}", others: only(ofRun, halfPast, "status: {phase: Failed, containerStatuses: ["+killed+"]}"),
			has: []string{"TROUBLE CronJob", "OOMKilled"},
		},
		"one that has stopped succeeding": {object: cronJob + ", lastSuccessfulTime: " + midnight + "}", has: []string{"TROUBLE CronJob", "The last was 31m ago"}},
		"one that records no success":     {object: cronJob + "}", has: []string{isReady, "records no success"}},
		"one that is suspended":           {object: cronJob + ", lastSuccessfulTime: " + midnight + "}, spec: {suspend: true}", has: quiet},
		"one that has succeeded since": {
			object: cronJob + ", active: [{uid: b}], lastSuccessfulTime: " + halfPast + "}",
			others: only(ofRun, midnight, "status: {phase: Failed, containerStatuses: ["+killed+"]}"), has: quiet,
		},
	})
}

func TestWhatTheNewestRevisionWouldDo(t *testing.T) {
	const mended = "Nothing is stuck under the newest revision"
	stuck := widget + "metadata: {annotations: {crossplane.io/composition-resource-name: it}}, " + has("Valid=True")
	both := steps.Template(steps.NameLine + "it\n---\n" + steps.NameLine + "role\n")
	withRule := func(compose, fields string) string {
		return compose + ", " + steps.OursWith(fields+"resources: [{kind: Widget, readyConditions: [Valid]}]")
	}
	for name, tc := range map[string]struct {
		newest, want string
		faults       []testkit.Fault
	}{
		"it mends all":                    {withRule(both, "autoDetect: KnownKinds, "), mended, nil},
		"it turns the known kinds off":    {withRule(both, ""), `"role" would be stuck`, nil},
		"the paste turns them on again":   {withRule(both, ""), "autoDetect: KnownKinds\n    resources:\n    - {kind", nil},
		"it no longer composes that kind": {withRule(steps.Compose, ""), mended, nil},
		"that resource can't be read":     {withRule(both, ""), "cannot be read", []testkit.Fault{testkit.Refuse("/role$", http.StatusBadGateway)}},
	} {
		t.Run(name, func(t *testing.T) {
			const role = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role"
			s := scene{object: stuck, xrStatus: waitsOnIt, pipeline: both + ", " + steps.Ours, newest: tc.newest, others: []string{named("role", role)}}
			manifests := strings.Replace(s.manifests(), "resourceRefs: [", "resourceRefs: [{"+role+", name: role}, ", 1)
			printed := transcript(t, testkit.NewAPIServer(t, manifests, tc.faults...), "app/shop")
			if !strings.Contains(printed, tc.want) || tc.want != mended && strings.Contains(printed, mended) {
				t.Errorf("want %q in:\n%s", tc.want, printed)
			}
		})
	}
}

func TestAScan(t *testing.T) {
	other := func(kind, name, fields string) string {
		return named(name, "apiVersion: example.org/v1, kind: "+kind+", spec: {crossplane: {}}, "+fields)
	}
	paused := func(ready string) string {
		return other("App", "resting", `metadata: {annotations: {crossplane.io/paused: "true"}}, `+has("Ready="+ready, "Synced=False=ReconcilePaused"))
	}
	scan := func(s scene, faults ...testkit.Fault) testkit.Outcome {
		s.object = cmp.Or(s.object, widget+has("Ready=False"))
		got := runWith(t, testkit.NewAPIServer(t, s.manifests(), faults...), "-A")
		got.Stdout = strings.Join(strings.Fields(got.Stdout), " ")
		return got
	}

	if got := scan(scene{others: []string{paused("True")}}); got.Code != 0 || !strings.HasPrefix(got.Stdout, "Not Ready: 0 of 2 XRs in the whole cluster. Ready, and paused: 1 XR.") {
		t.Errorf("with a paused Ready XR, got %+v", got)
	}
	got := scan(scene{xrStatus: waitsOnIt, others: []string{paused("False")}})
	if !strings.HasPrefix(got.Stdout, "WAITING Widget") || !strings.Contains(got.Stdout, "NOT READY App") || strings.Contains(got.Stdout, "FAILING") {
		t.Errorf("a paused unready XR must come after a real cause, but got %+v", got)
	}

	hidden, down := []string{other("Tower", "a", "status: {}")}, testkit.Refuse("/towers$", http.StatusBadGateway)
	for xrStatus, code := range map[string]int{has("Ready=True"): 1, has("Ready=True", "Synced=False"): 1, waitsOnIt: 2} {
		if got := scan(scene{xrStatus: xrStatus, others: hidden}, down); got.Code != code || strings.Contains(got.Stderr, "Bad Gateway") != (code == 1) {
			t.Errorf("with a kind unlisted and %s, got %+v", xrStatus, got)
		}
	}
}

func TestAPausedXRShowsNoRoutineEvents(t *testing.T) {
	runScenes(t, map[string]scene{"unready": {
		object:   "apiVersion: v1, kind: ConfigMap, data: {}",
		xrStatus: `metadata: {annotations: {crossplane.io/paused: "true"}}, ` + has("Ready=False", "Synced=False=ReconcilePaused"),
		others:   []string{named("e", "apiVersion: v1, kind: Event, type: Normal, involvedObject: {uid: shop}, message: routine, lastTimestamp: "+halfPast)},
		has:      []string{"It is paused"}, lacks: []string{"routine", "FAILING"},
	}})
}

func TestAFailingCheckUnderAReadyXRIsTrouble(t *testing.T) {
	checked := steps.Checked("base: {}") + ", " + steps.Ours
	runScenes(t, map[string]scene{
		"it fails":  {object: widget + "data: {other: a-canary}", pipeline: checked, has: []string{"TROUBLE Widget", "data.token"}},
		"it passes": {object: widget + "data: {token: a-canary}", pipeline: checked, has: []string{isReady}, lacks: []string{"data.token"}},
		"a Secret":  {object: "apiVersion: v1, kind: Secret, data: {}", pipeline: checked, has: []string{isReady}},
	})
}

func TestJSONHasNoConditionsForAHealthyResource(t *testing.T) {
	const remark = `status: {conditions: [{type: Cooling, status: "False", message: the fan is off}]}`
	for xrStatus, want := range map[string]int{"": 0, waitsOnIt: 1} {
		s := scene{object: widget + "metadata: {annotations: {crossplane.io/composition-resource-name: it}}, " + remark, xrStatus: xrStatus}
		var rows []row
		testkit.Must(t, json.Unmarshal([]byte(runWith(t, testkit.NewAPIServer(t, s.manifests()), "app/shop", "-o", "json").Stdout), &rows))
		if len(rows[1].Conditions) != want {
			t.Errorf("want %d, got %+v", want, rows[1])
		}
	}
}
