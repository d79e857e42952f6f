//go:build e2e

package e2e

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const toPaste = "In Composition"

func TestLiveWhy(t *testing.T) {
	p, _ := startPlane(t)
	u := p.newOnCall(t)
	u.withoutOurFunction(t)
	u.startReal(t, testkit.AutoReady)

	t.Run("the README", u.readme)
	t.Run("the example with a claim", u.claimExample)
	t.Run("the preview of a cluster-scoped XR", u.previewClusterScoped)
	t.Run("no status, and a silent controller", u.noStatus)
	t.Run("a claim", u.claim)
	t.Run("a nested XR", u.nested)
	t.Run("a pinned XR", u.pinned)
	t.Run("a rejected resource", u.rejected)
	t.Run("deleted under a Ready XR", u.deletedUnderReady)
	t.Run("a Secret, and a forbidden resource", u.secretAndForbidden)
	t.Run("ready annotations", u.readyAnnotations)
	t.Run("a paused XR", u.paused)
	t.Run("no Composition", u.noComposition)
	t.Run("invalid input", u.invalidInput)
	t.Run("our step in the wrong place", u.misplaced)
	t.Run("a cycle, and another XR's resource", u.cycle)
	t.Run("providers' errors, three XRs deep and under a claim", u.providersErrorsThreeXRsDeep)
	t.Run("failing workloads", u.workloads)
	t.Run("failing under a Ready XR", u.failingUnderReady)
	t.Run("a finalizer", u.finalizer)
	t.Run("a status, but no condition yet", u.mayBeStarting)
	t.Run("a list that is cut short", u.listCutShort)
	t.Run("a revision selector", u.revisionSelector)
	t.Run("a function that is down", u.functionDown)
	t.Run("names of types", u.typeNames)
	t.Run("a scan", u.scan)
	// This comes last, as Crossplane then stalls for minutes on its watch of the kind.
	t.Run("a CRD that is gone", u.crdGone)
}

// newApp creates a namespace, a Composition and a namespaced XR, all with one name.
func (u *onCall) newApp(t testing.TB, name string, r resources, steps ...testkit.Step) *unstructured.Unstructured {
	u.newAppComposition(t, name, r.template(name), steps...)
	return u.createApp(t, name, name, "")
}

func (u *onCall) newAppComposition(t testing.TB, name, template string, steps ...testkit.Step) *unstructured.Unstructured {
	u.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	return u.createComposition(t, name, "App", append([]testkit.Step{testkit.TemplateStep("compose", template)}, steps...)...)
}

// createApp creates an XR in the namespace of its Composition's name.
func (u *onCall) createApp(t testing.TB, name, composition, moreFields string) *unstructured.Unstructured {
	return u.create(t, fmt.Sprintf("{apiVersion: example.org/v1, kind: App, metadata: {name: %s, namespace: %s}, "+
		"spec: {crossplane: {compositionRef: {name: %[2]s}, %s}}}", name, composition, moreFields))
}

// pauseAt pauses an XR while its Ready condition is as given, in the form of answer.ready. A reconcile
// that is under way can still write an older condition back, and the pause would then keep that one.
// Once Crossplane reports the pause no such reconcile is left, so this checks then, and else tries again.
func (u *onCall) pauseAt(t *testing.T, xr *unstructured.Unstructured, ready string) {
	setPaused := func(paused bool) {
		testkit.Must(t, u.Patch(t.Context(), xr, mergePatch(t, fmt.Sprintf(`metadata: {annotations: {crossplane.io/paused: "%t"}}`, paused))))
		testkit.Eventually(t, func() error {
			current, err := u.refresh(t, xr)
			if c := testkit.Condition(current, "Synced"); err == nil && strings.Contains(c.Message, "paused") != paused {
				err = fmt.Errorf("got %+v", c)
			}
			return err
		})
	}
	testkit.Eventually(t, func() error {
		if err := u.checkReady(t, xr, ready); err != nil {
			return err
		}
		setPaused(true)
		err := u.checkReady(t, xr, ready)
		if err != nil {
			t.Logf("Pausing again: %v", err)
			setPaused(false)
		}
		return err
	})
}

// withoutOurFunction starts our function halfway, for all the tests after it.
func (u *onCall) withoutOurFunction(t *testing.T) {
	s := u.newStack(t, "first", resources{"map": configMap, "plain": plain}).start(accepted)
	table := u.expect(t, s.xr, "stack/first", answer{
		ready: "map, plain", code: 2, rows: []string{"first Waiting", "Stack/first map Stuck", "Stack/first plain Stuck fix"},
		says: []string{`Stack "first" is NOT READY`, "First install function-always-ready"},
	})
	u.ours = u.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	u.paste(t, table)
	u.expect(t, s.xr, "stack/first", answer{
		ready: "True", rows: []string{"first Ready", "Stack/first map Ready", "Stack/first plain Ready"}, says: []string{`Stack "first" is Ready`}, lacks: []string{toPaste},
	})
}

func (u *onCall) noStatus(t *testing.T) {
	xr := u.newApp(t, "silent", resources{"plain": plain, "reporting": reporting, "loose": "apiVersion: example.org/v1, kind: Loose"}, defaults)
	u.paste(t, u.expect(t, xr, "app silent -n silent", answer{
		ready: "loose, plain, and reporting", code: 2,
		rows: []string{"silent Waiting", "App/silent plain Stuck fix", "App/silent loose Unknown", "App/silent reporting Waiting"},
		says: []string{"Is its controller running?", "It was created"}, lacks: []string{`kind: "Reporting"`, `kind: "Loose"`},
	}))
	u.expect(t, xr, "app silent -n silent", answer{
		ready: "loose, reporting", code: 2,
		rows: []string{"silent Waiting", "App/silent loose Unknown", "App/silent reporting Waiting", "App/silent plain Ready"}, lacks: []string{toPaste},
	})
}

func (u *onCall) claim(t *testing.T) {
	u.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: claim}}")
	u.createComposition(t, "claim", "XLegacy", testkit.TemplateStep("compose", resources{"plain": plain}.template("claim")), defaults)
	claim := u.create(t, "{apiVersion: example.org/v1, kind: Legacy, metadata: {name: claim, namespace: claim}, spec: {compositionRef: {name: claim}}}")
	u.paste(t, u.expect(t, claim, "legacy/claim -n claim", answer{
		ready: "Claim is waiting for composite resource to become Ready", code: 2,
		rows: []string{"claim Waiting", "Legacy/claim claim-* Waiting", "XLegacy/claim-* plain Stuck fix"}, says: []string{`"Unready resources: plain"`},
	}))
	u.expect(t, claim, "legacy/claim -n claim", answer{ready: "True", rows: []string{"claim Ready", "Legacy/claim claim-* Ready", "XLegacy/claim-* plain Ready"}})
}

func (u *onCall) nested(t *testing.T) {
	u.createComposition(t, "inner", "App", testkit.TemplateStep("compose", resources{"inner-map": configMap}.template("outer")),
		ourStep("always-ready", "resources: [{kind: Role}]"))
	xr := u.newApp(t, "outer", resources{"outer-map": configMap, "inner": "apiVersion: example.org/v1, kind: App, spec: {crossplane: {compositionRef: {name: inner} } }"},
		ourStep("always-ready", "resources: [{kind: App}, {kind: ConfigMap}]"))
	want := answer{
		ready: "inner", code: 2, rows: []string{"outer Waiting", "App/outer inner Waiting", "App/inner inner-map Stuck", "App/outer outer-map Ready"},
		says: []string{`In Composition "inner"`, `autoDetect: KnownKinds resources: - {kind: "Role"}`},
	}
	// A scan finds the inner XR twice, and must show it once.
	u.expect(t, xr, "-n outer", want)
	u.paste(t, u.expect(t, xr, "app/outer -n outer", want))
	u.expect(t, xr, "app/outer -n outer", answer{
		ready: "True", rows: []string{"outer Ready", "App/outer inner Ready", "App/inner inner-map Ready", "App/outer outer-map Ready"},
	})
}

func (u *onCall) pinned(t *testing.T) {
	template := resources{"map": configMap, "plain": plain}.template("pinned")
	composition := u.newAppComposition(t, "pinned", template)
	xr := u.createApp(t, "pinned", "pinned", "compositionUpdatePolicy: Manual")
	stuck := answer{ready: "map, plain", code: 2, rows: []string{"pinned Waiting", "App/pinned map Stuck", "App/pinned plain Stuck fix"}}
	u.expect(t, xr, "app/pinned -n pinned", stuck)

	// What is pasted must keep the newest revision's rule, and not add a second step.
	u.setPipeline(t, composition, testkit.TemplateStep("compose", template), ourStep("always-ready", "resources: [{kind: ConfigMap}]"))
	stuck.says = []string{"It runs revision 1 of Composition \"pinned\", but the newest is 2", "compositionUpdatePolicy is Manual", `replace step "always-ready"`, `{kind: "ConfigMap"}`}
	u.paste(t, u.expect(t, xr, "app/pinned -n pinned", stuck))

	stuck.says, stuck.lacks = []string{"the newest is 3", "Nothing is stuck under the newest revision"}, []string{toPaste}
	_, rest, _ := strings.Cut(testkit.Unwrap(u.expect(t, xr, "app/pinned -n pinned", stuck)), "the newest is 3, ")
	newest, err := strconv.QuotedPrefix(rest)
	testkit.Must(t, err)
	testkit.Must(t, u.Patch(t.Context(), xr, mergePatch(t, "spec: {crossplane: {compositionRevisionRef: {name: "+newest+"}}}")))
	u.expect(t, xr, "app/pinned -n pinned", answer{ready: "True", rows: []string{"pinned Ready", "App/pinned map Ready", "App/pinned plain Ready"}})
}

func (u *onCall) rejected(t *testing.T) {
	s := u.newStack(t, "rejected", resources{"config": providerConfig}, defaults).start(rejected)
	u.expect(t, s.xr, "stack/rejected", answer{
		ready: "config", code: 2, rows: []string{"rejected Waiting failing", "Stack/rejected config Missing failing"},
		says: []string{`"Unsynced resources: config"`, "The XR's Warning", `Unsupported value: "Nowhere"`}, lacks: []string{toPaste},
	})
}

func (u *onCall) crdGone(t *testing.T) {
	crd := u.createStandIn(t, "example.org/v1", "Fleeting", "Namespaced")
	xr := u.newApp(t, "gone", resources{"it": "apiVersion: example.org/v1, kind: Fleeting"}, ourStep("always-ready", "resources: [{name: it}]"))
	// Paused, the XR is sure to keep its Ready condition.
	u.pauseAt(t, xr, "True")
	testkit.Must(t, u.Delete(t.Context(), crd))
	u.expect(t, xr, "app/gone -n gone", answer{ready: "True", code: 2, rows: []string{"gone Ready", "App/gone it Missing"}, says: []string{"install its CRD"}})
}

func (u *onCall) deletedUnderReady(t *testing.T) {
	xr := u.newApp(t, "deleted", resources{"map": configMap}, defaults)
	u.pauseAt(t, xr, "True")
	testkit.Must(t, u.Delete(t.Context(), object("{"+configMap+", metadata: {name: map, namespace: deleted}}")))
	u.expect(t, xr, "app/deleted -n deleted", answer{
		ready: "True", code: 2, rows: []string{"deleted Ready", "App/deleted map Missing"}, says: []string{"is Ready, but a resource is MISSING", "It does not exist"},
	})
}

func (u *onCall) secretAndForbidden(t *testing.T) {
	xr := u.newApp(t, "private", resources{"secret": someSecret, "account": "apiVersion: v1, kind: ServiceAccount"}, defaults)
	u.expect(t, xr, "app/private -n private", answer{
		ready: "True", rows: []string{"private Ready", "App/private account Unknown", "App/private secret Ready"}, says: []string{"You may not read it"},
	})
	secret, err := u.refresh(t, object("{apiVersion: v1, kind: Secret, metadata: {name: secret, namespace: private}}"))
	if err != nil || !strings.Contains(toJSON(t, secret), canary) {
		t.Errorf("the Secret does not hold the canary (error: %v)", err)
	}
}

func (u *onCall) readyAnnotations(t *testing.T) {
	template := strings.NewReplacer(
		"resource-name: marked}", `resource-name: marked, gotemplating.fn.crossplane.io/ready: "True"}`,
		"resource-name: held}", `resource-name: held, gotemplating.fn.crossplane.io/ready: "False"}`,
	).Replace(resources{"marked": plain, "held": configMap, "other": plain}.template("annotated"))
	u.newAppComposition(t, "annotated", template, defaults)
	u.expect(t, u.createApp(t, "annotated", "annotated", ""), "app/annotated -n annotated", answer{
		ready: "held, other", code: 2, rows: []string{"annotated Waiting", "App/annotated other Stuck fix", "App/annotated held Unknown", "App/annotated marked Ready"},
		says: []string{`a ready annotation in step "compose" may hold it at False`},
	})
}

func (u *onCall) paused(t *testing.T) {
	xr := u.newApp(t, "paused", resources{"bucket": bucket}, ourStep("always-ready", "resources: [{kind: Bucket}]"))
	u.expect(t, xr, "app/paused -n paused", answer{ready: "bucket", code: 2, rows: []string{"paused Waiting", "App/paused bucket Waiting"}})
	u.pauseAt(t, xr, "bucket")
	u.patchStatus(t, object("{"+bucket+", metadata: {name: bucket, namespace: paused}}"), isReady)
	u.expect(t, xr, "app/paused -n paused", answer{
		ready: "bucket", code: 2, rows: []string{"paused Unknown", "App/paused bucket Ready"}, says: []string{"NOT READY", "It is paused"},
	})
}

func (u *onCall) noComposition(t *testing.T) {
	xr := u.create(t, "{apiVersion: example.org/v1, kind: App, metadata: {name: alone, namespace: default}, spec: {crossplane: {compositionSelector: {matchLabels: {a: b}}}}}")
	u.expect(t, xr, "app/alone", answer{code: 2, rows: []string{"alone Unknown failing"}, says: []string{"It has no Composition.", "Synced=False"}, lacks: []string{"no cause"}})
}

func (u *onCall) invalidInput(t *testing.T) {
	s := u.newStack(t, "invalid", resources{"plain": plain}, defaults).start(accepted)
	s.expect("plain")
	s.setSteps(ourStep("always-ready", "resources: [{knd: Plain}]"))
	u.expect(t, s.xr, "stack/invalid", answer{
		ready: "plain", code: 2, rows: []string{"invalid Waiting failing", "Stack/invalid plain Unknown"},
		says: []string{"Synced=False", "invalid input: resources[0].knd"}, lacks: []string{toPaste},
	})
}

func (u *onCall) misplaced(t *testing.T) {
	xr := u.newApp(t, "misplaced", resources{"early": configMap}, defaults, testkit.TemplateStep("more", resources{"late": configMap}.template("misplaced")))
	u.paste(t, u.expect(t, xr, "app/misplaced -n misplaced", answer{
		ready: "late", code: 2, rows: []string{"misplaced Waiting", "App/misplaced late Stuck", "App/misplaced early Ready"},
		says: []string{`step "more" comes later`, "add this at the end of the pipeline", "always-ready-2"},
	}))
	u.expect(t, xr, "app/misplaced -n misplaced", answer{ready: "True", rows: []string{"misplaced Ready", "App/misplaced early Ready", "App/misplaced late Ready"}})
}

func (u *onCall) cycle(t *testing.T) {
	u.await(t, u.newApp(t, "cycle", resources{"taken": configMap}, defaults), "Ready")
	paused := func(name, other string) *unstructured.Unstructured {
		return u.create(t, fmt.Sprintf(`{apiVersion: example.org/v1, kind: App, metadata: {name: %s, namespace: cycle, annotations: {crossplane.io/paused: "true"}}, `+
			"spec: {crossplane: {resourceRefs: [{apiVersion: example.org/v1, kind: App, name: %s}, {apiVersion: v1, kind: ConfigMap, name: taken}]}}}", name, other))
	}
	xr := paused("a", "b")
	paused("b", "a")
	u.expect(t, xr, "app/a -n cycle", answer{
		code: 2, rows: []string{"a Waiting", "App/a taken Missing", "App/a b Unknown", "App/b taken Missing", "App/b a Unknown"},
		says: []string{"form a cycle", `"App/cycle" controls it`},
	})
	if got := u.why(t, "-n cycle"); got.Code != 2 || !strings.Contains(got.Stdout, `In 2 XRs: "App cycle/`) {
		t.Errorf("a scan: got %+v", got)
	}
}

func (u *onCall) typeNames(t *testing.T) {
	u.await(t, u.newApp(t, "named", resources{"map": configMap}, defaults), "Ready")
	for name, tc := range map[string]struct {
		args   string
		code   int
		prints string
	}{
		"a kind":             {"App/named -n named", 0, "is Ready"},
		"a plural":           {"apps named -n named", 0, "is Ready"},
		"a short name":       {"xapp/named -n named", 0, "is Ready"},
		"with its group":     {"apps.example.org/named -n named", 0, "is Ready"},
		"with its version":   {"App.v1.example.org/named -n named --context test", 0, "is Ready"},
		"an unknown type":    {"nonesuch/named", 1, `no type "nonesuch"`},
		"no XR":              {"configmap/map -n named", 1, "not a type of XR or claim"},
		"an unknown name":    {"stack/nonesuch", 1, `context "test" has no Stack "nonesuch"`},
		"another namespace":  {"app/named", 1, `in the namespace "default"; pass -n`},
		"an impossible name": {"app/a/b -n named", 1, `has no App "a/b"`},
		"a scan with none":   {"-n named", 0, "Not Ready: 0 of"},
	} {
		t.Run(name, func(t *testing.T) {
			testkit.Eventually(t, func() error {
				if got := u.why(t, tc.args); got.Code != tc.code || !strings.Contains(got.Stdout+got.Stderr, tc.prints) {
					return fmt.Errorf("got %+v", got)
				}
				return nil
			})
		})
	}
}

func (u *onCall) scan(t *testing.T) {
	u.newAppComposition(t, "fleet", strings.ReplaceAll(resources{"plain": plain}.template("fleet"), "{name: plain, ", "{"), defaults)
	want := answer{ready: "plain", code: 2, says: []string{`STUCK Plain "plain"`, "In 5 XRs"}}
	var xrs []*unstructured.Unstructured
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		xrs = append(xrs, u.createApp(t, name, "fleet", ""))
		want.rows = append(want.rows, name+" Waiting", "App/"+name+" plain Stuck fix")
	}
	table := u.expect(t, xrs[4], "-n fleet", want)
	if n := strings.Count(table, "STUCK"); n != 1 {
		t.Errorf("one cause reads as %d findings", n)
	}

	u.takeRequests()
	everywhere := u.why(t, "-A")
	t.Log(everywhere.Stdout)
	requests, seen := u.takeRequests(), map[string]bool{}
	for _, r := range requests {
		if seen[r] && (strings.Contains(r, "revisions") || strings.Contains(r, "openapi")) {
			t.Errorf("%s was fetched twice", r)
		}
		seen[r] = true
	}
	testkit.Must(t, answer{says: []string{`Composition "fleet"`, `Composition "annotated"`, fmt.Sprintf("That took %d requests", len(requests))}}.checkWords(everywhere.Stdout))

	u.paste(t, table)
	for _, xr := range xrs {
		u.await(t, xr, "Ready")
	}
}
