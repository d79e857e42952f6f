package main

import (
	"fmt"
	"log/slog"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"google.golang.org/protobuf/proto"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/server"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

const (
	checked   = "{name: token, readinessChecks: [{type: NonEmpty, fieldPath: data.filled}]}"
	passing   = "{name: token, readinessChecks: [{type: NonEmpty, fieldPath: data.token}]}"
	unchecked = "{name: token}"

	named = "compositionRef: {name: app}, compositionRevisionRef: {name: app-1}"
)

// revision has one patch-and-transform step for each entry.
func revision(entries ...string) string {
	steps := ""
	for _, e := range entries {
		steps += "{input: {apiVersion: pt.fn.crossplane.io/v1beta1, resources: [" + e + "]}}, "
	}
	return "pipeline: [" + steps + "]"
}

// A crossplane answers a function's requirements as the real one does. Its revisions are app-1, app-2 and so on.
type crossplane struct {
	revisions []string

	// before22 has no capabilities. late finds nothing by name at the first try. In render, a revision has no uid.
	before22, late, render, newestFirst bool
}

// reconcile returns the last response, and the number of calls.
func (c crossplane) reconcile(t *testing.T, f *Function, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, int) {
	if !c.before22 {
		req.Meta.Capabilities = []fnv1.Capability{fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES, fnv1.Capability_CAPABILITY_REQUIRED_SCHEMAS}
	}
	var asked *fnv1.Requirements
	for count := 1; count <= 6; count++ {
		rsp := call(t, f, req)
		if proto.Equal(rsp.GetRequirements(), asked) {
			return rsp, count
		}
		asked = rsp.GetRequirements()
		current, old := asked.GetResources(), asked.GetExtraResources() //nolint:staticcheck // Crossplane has only this before 2.2.
		if c.before22 && len(current) > 0 || !c.before22 && len(old) > 0 {
			t.Fatalf("asked in the wrong field: %v", asked)
		}
		if len(req.GetRequiredResources())+len(old) == 0 && rsp.GetMeta().GetTtl().AsDuration() > 0 || len(rsp.GetResults()) > 0 {
			t.Errorf("call %d is not the last, but has a TTL or a hint: %v", count, rsp)
		}
		req.RequiredResources, req.ExtraResources = c.answer(current, count), c.answer(old, count) //nolint:staticcheck // As above.
		req.RequiredSchemas = map[string]*fnv1.Schema{}
		for key := range asked.GetSchemas() {
			req.RequiredSchemas[key] = &fnv1.Schema{}
		}
	}
	t.Fatal("the requirements did not settle")
	return nil, 0
}

func (c crossplane) answer(asked map[string]*fnv1.ResourceSelector, count int) map[string]*fnv1.Resources {
	answers := map[string]*fnv1.Resources{}
	for key, s := range asked {
		answers[key] = &fnv1.Resources{}
		for i, spec := range c.revisions {
			byName := s.GetMatchName() == fmt.Sprint("app-", i+1) && (!c.late || count > 1)
			if s.GetKind() == "CompositionRevision" && (byName || s.GetMatchLabels().GetLabels()["crossplane.io/composition-name"] == "app") {
				found := testkit.Struct(fmt.Sprintf("{metadata: {uid: a}, spec: {revision: %d, %s}}", i+1, spec))
				if c.render {
					delete(found.Fields, "metadata")
				}
				answers[key].Items = append(answers[key].Items, &fnv1.Resource{Resource: found})
			}
		}
		if c.newestFirst {
			slices.Reverse(answers[key].Items)
		}
	}
	return answers
}

// afterPatchAndTransform has a Secret that may have a check, one that has none, and a stuck resource.
func afterPatchAndTransform(input, spec string) *fnv1.RunFunctionRequest {
	req := calls.NewRequest(input, calls.Resources{"token": calls.Secret, "other": calls.Secret, "stuck": calls.LongAgo(calls.Widget)})
	req.Context = testkit.Struct(environmentKey + ": {}")
	req.Observed.Composite.Resource = testkit.Struct("spec: {" + spec + "}")
	return req
}

func markedIn(rsp *fnv1.RunFunctionResponse) string {
	desired := rsp.GetDesired().GetResources()
	isLeft := func(name string) bool { return desired[name].GetReady() != fnv1.Ready_READY_TRUE }
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(desired)), isLeft), " ")
}

func TestACheckHasTheLastWord(t *testing.T) {
	const v2, left, both = "crossplane: {" + named + "}", "other", "other token"
	one, later, earlier := []string{revision(checked)}, []string{revision(unchecked), revision(checked)}, []string{revision(checked), revision(unchecked)}
	for name, tc := range map[string]struct {
		crossplane  crossplane
		spec, input string
		marked      string
		count       int
	}{
		"a check":                           {crossplane{revisions: one}, v2, "", left, 2},
		"before 2.2":                        {crossplane{revisions: one, before22: true}, named, "", left, 2},
		"a v1 XRD with its own crossplane":  {crossplane{revisions: earlier}, named + ", crossplane: {compositionRef: {name: inner}}", "", left, 2},
		"over a rule":                       {crossplane{revisions: one}, v2, "resources: [{kind: Secret, when: Exists}], ", left, 2},
		"with schemas":                      {crossplane{revisions: one}, v2, "autoDetect: Schema, ", left, 3},
		"the default check":                 {crossplane{revisions: []string{revision("{name: token, readinessChecks: [{type: MatchCondition, matchCondition: {type: Ready, status: 'True'}}]}")}}, v2, "", both, 2},
		"a later step that only patches":    {crossplane{revisions: []string{revision(checked, unchecked)}}, v2, "", left, 2},
		"a later step with a base":          {crossplane{revisions: []string{revision(checked, "{name: token, base: {}}")}}, v2, "", both, 2},
		"the newest, if the XR names none":  {crossplane{revisions: later}, "crossplane: {compositionRef: {name: app}}", "", left, 2},
		"the newest, wherever it is listed": {crossplane{revisions: later, newestFirst: true}, "crossplane: {compositionRef: {name: app}}", "", left, 2},
		"a later step with it":              {crossplane{revisions: []string{revision(unchecked, checked)}}, v2, "", left, 2},
		"an XR pinned to before the check":  {crossplane{revisions: later}, v2, "", both, 2},
		"render, which names no revision":   {crossplane{revisions: one, render: true}, "crossplane: {compositionRef: {name: app}}", "", left, 2},
		"a check that passes":               {crossplane{revisions: []string{revision(passing)}}, v2, "", both, 2},
		"render of an exported XR":          {crossplane{revisions: one, render: true}, strings.Replace(v2, "app-1", "app-9", 1), "", left, 3},
		"one that is found on a second try": {crossplane{revisions: earlier, late: true}, v2, "", left, 4},
		"an old render, which has none":     {crossplane{before22: true}, "compositionRef: {name: app}", "", both, 2},
		"an XR that names no Composition":   {crossplane{revisions: one}, "", "", both, 1},
	} {
		t.Run(name, func(t *testing.T) {
			registry := prometheus.NewRegistry()
			f := &Function{log: slog.New(slog.DiscardHandler), stuck: server.NewStuckCounter(registry)}
			rsp, count := tc.crossplane.reconcile(t, f, afterPatchAndTransform("{"+tc.input+"ttl: 1m}", tc.spec))
			if got := markedIn(rsp); got != tc.marked || count != tc.count || rsp.GetMeta().GetTtl().AsDuration() != time.Minute {
				t.Errorf("%q are marked after %d calls, with %v", got, count, rsp.GetMeta())
			}
			counted, hint := testkit.Counters(t, registry), rsp.GetResults()[0].GetMessage()
			if !maps.Equal(counted, map[string]float64{"example.org Widget": 1}) || strings.Contains(hint, "token") {
				t.Errorf("want only the Widget stuck, once; got %v and %s", counted, hint)
			}
		})
	}
}

func TestACheckIsTestedOnTheLiveObject(t *testing.T) {
	const empty = "{apiVersion: v1, kind: Secret}"
	for name, tc := range map[string]struct{ live, desired, marked, state string }{
		"a controller has filled it":    {calls.Secret, empty, "other token", "Ready"},
		"its data is yet to be applied": {empty, calls.Secret, "other", "Waiting"},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			req := afterPatchAndTransform("", named)
			req.Observed.Resources["token"].Resource, req.Desired.Resources["token"].Resource = testkit.Struct(tc.live), testkit.Struct(tc.desired)
			f := functionLoggingTo(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
			rsp, _ := crossplane{revisions: []string{revision(passing)}}.reconcile(t, f, req)
			if got := markedIn(rsp); got != tc.marked || !regexp.MustCompile(`resource=token .* state=`+tc.state).MatchString(log.String()) {
				t.Errorf("%q are marked, and the log has:\n%s", got, &log)
			}
		})
	}
}

func TestAnXRWhoseRevisionIsGoneKeepsItsReadiness(t *testing.T) {
	const gone = "compositionRevisionRef: {name: app-9}"
	for name, tc := range map[string]struct {
		revisions []string
		spec      string
	}{
		"the newest has a check":  {[]string{revision(checked)}, gone + ", compositionRef: {name: app}"},
		"the newest has none":     {[]string{revision(unchecked)}, gone + ", compositionRef: {name: app}"},
		"its Composition is gone": {nil, gone + ", compositionRef: {name: app}"},
		"it names no Composition": {nil, gone},
	} {
		t.Run(name, func(t *testing.T) {
			c := crossplane{revisions: tc.revisions}
			rsp, _ := c.reconcile(t, quietFunction(), afterPatchAndTransform("ttl: 1m", tc.spec))
			if markedIn(rsp) != "" || len(rsp.GetResults()) != 1 || !strings.Contains(rsp.GetResults()[0].GetMessage(), "did not find the revision") {
				t.Errorf("under an unready XR, %q are marked, with the results %v", markedIn(rsp), rsp.GetResults())
			}

			req := afterPatchAndTransform("ttl: 1m", tc.spec)
			req.Observed.Composite.Resource = testkit.Struct("{spec: {" + tc.spec + "}, " + testkit.Conditions("Ready=True") + "}")
			rsp, _ = c.reconcile(t, quietFunction(), req)
			if markedIn(rsp) != "other token" || len(rsp.GetResults()) > 0 || rsp.GetMeta().GetTtl().AsDuration() > 0 {
				t.Errorf("under a Ready XR, %q are marked, with %v and the results %v", markedIn(rsp), rsp.GetMeta(), rsp.GetResults())
			}
		})
	}
}

func TestTheDebugLogAgreesWithTheResponse(t *testing.T) {
	var (
		readyBucket = "{apiVersion: s3.example.org/v1, kind: Bucket, spec: {forProvider: {}}, " + testkit.Conditions("Ready=True") + "}"
		afterUs     = strings.Replace(revision(passing), "[", "[{functionRef: {name: function-always-ready}}, ", 1)
	)
	const filledWidget = "{apiVersion: example.org/v1, kind: Widget, data: {token: " + calls.Canary + "}}"
	for name, tc := range map[string]struct{ revision, object, want string }{
		"Ready=True and a failing check":  {revision(checked), readyBucket, `marked=false reason=OwnCheck .* state=Waiting`},
		"Ready=True and no auto-ready":    {revision(unchecked), readyBucket, `marked=false reason=NotSelected .* state=Unknown`},
		"a passing check on a known kind": {revision(passing), calls.Secret, `marked=true reason=NoConditions .* state=Ready`},
		"one whose mark was dropped":      {revision(passing), filledWidget, `marked=false reason=NotSelected .*when: Exists.* state=Stuck`},
		"one that is yet to run":          {afterUs, filledWidget, `marked=false reason=NotSelected .* state=Unknown`},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			req := afterPatchAndTransform("", named)
			req.Observed.Resources["token"].Resource, req.Desired.Resources["token"].Resource = testkit.Struct(tc.object), calls.AsDesired(tc.object)
			f := functionLoggingTo(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
			crossplane{revisions: []string{tc.revision}}.reconcile(t, f, req)
			if !regexp.MustCompile(`resource=token kind=\w+ `+tc.want).MatchString(log.String()) || strings.Contains(log.String(), calls.Canary) {
				t.Errorf("got:\n%s", &log)
			}
		})
	}
}

func TestAsksForTheRevisionOnlyIfACheckMayHaveFailed(t *testing.T) {
	for name, change := range map[string]func(*fnv1.RunFunctionRequest){
		"no patch-and-transform": func(req *fnv1.RunFunctionRequest) { req.Context = nil },
		"nothing exists":         func(req *fnv1.RunFunctionRequest) { req.Observed.Resources = nil },
		"all are decided": func(req *fnv1.RunFunctionRequest) {
			for _, r := range req.GetDesired().GetResources() {
				r.Ready = fnv1.Ready_READY_FALSE
			}
		},
	} {
		req := afterPatchAndTransform("", named)
		change(req)
		if got := call(t, quietFunction(), req).GetRequirements(); got != nil {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestAnAnswerFromTheLastReconcileIsNotTakenForThisOne(t *testing.T) {
	c, req := crossplane{revisions: []string{revision(unchecked), revision(checked)}}, afterPatchAndTransform("", named)
	c.reconcile(t, quietFunction(), req)
	req.Observed.Composite.Resource = testkit.Struct("spec: {" + strings.Replace(named, "app-1", "app-2", 1) + "}")
	if got := markedIn(call(t, quietFunction(), req)); got != "" {
		t.Errorf("%q are marked by the old revision", got)
	}
	if rsp, _ := c.reconcile(t, quietFunction(), req); markedIn(rsp) != "other" {
		t.Errorf("%q are marked by the new one", markedIn(rsp))
	}
}
