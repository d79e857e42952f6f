//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestLiveChecks(t *testing.T) {
	// Otherwise Crossplane would stop reconciling an XR that is poked this often.
	p, _ := startPlane(t, "--circuit-breaker-burst=1000000")
	p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	isReal := p.startReal(t, testkit.PatchAndTransform)
	if !isReal {
		p.startStandIn(t, testkit.PatchAndTransform)
	}
	t.Run("a v2 XRD", func(t *testing.T) { p.checkHasTheLastWord(t, "Stack", "{crossplane: {%s}}", isReal) })
	t.Run("a v1 XRD", func(t *testing.T) { p.checkHasTheLastWord(t, "XLegacy", "{%s}", isReal) })
	t.Run("a template after a check", p.templateAfterACheck)
	t.Run("a deleted revision", func(t *testing.T) { p.losingRevisions(t, "revision") })
	t.Run("a deleted Composition", func(t *testing.T) { p.losingRevisions(t, "composition") })
}

// checkHasTheLastWord takes the kind of XR, and the form of a spec with Crossplane's fields.
func (p *plane) checkHasTheLastWord(t *testing.T, kind, spec string, isReal bool) {
	name := strings.ToLower(kind)
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	steps := func(checks string) []testkit.Step {
		template := resources{"token": "apiVersion: v1, kind: Secret", "map": configMap}.template(name)
		return []testkit.Step{
			testkit.TemplateStep("compose", strings.NewReplacer("{name: token,", `{name: "{{ $xr }}-token",`, "{name: map,", `{name: "{{ $xr }}-map",`).
				Replace("{{ $xr := .observed.composite.resource.metadata.name }}\n"+template)),
			testkit.NewStep("check", testkit.PatchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: token, readinessChecks: ["+checks+"]}]}"),
			defaults,
		}
	}
	composition := p.createComposition(t, name, kind, steps("")...)
	createXR := func(xr, policy string) *unstructured.Unstructured {
		return p.create(t, fmt.Sprintf("{apiVersion: example.org/v1, kind: %s, metadata: {name: %s}, spec: "+spec+"}",
			kind, xr, "compositionRef: {name: "+name+"}, compositionUpdatePolicy: "+policy))
	}
	expect := func(xr *unstructured.Unstructured, ready string) {
		t.Helper()
		testkit.Eventually(t, func() error { return p.checkReady(t, xr, ready) })
	}
	latest, pinned := createXR("latest", "Automatic"), createXR("pinned", "Manual")
	expect(latest, "True")
	expect(pinned, "True")

	p.setPipeline(t, composition, steps("{type: NonEmpty, fieldPath: data.token}")...)
	expect(latest, "token")

	// The pinned XR reconciles after the check has come, and its own revision has none.
	held := object("{" + configMap + ", metadata: {name: pinned-map, namespace: " + name + "}}")
	testkit.Must(t, p.Patch(t.Context(), held, mergePatch(t, `metadata: {annotations: {alwaysready.fn.crossplane.io/ready: "false"}}`)))
	expect(pinned, "map")

	t.Run("filled and emptied", func(t *testing.T) {
		if !isReal {
			t.Skip("not run: FUNCTIONS_DIR has no " + testkit.PatchAndTransform)
		}
		token := object("{apiVersion: v1, kind: Secret, metadata: {name: latest-token, namespace: " + name + "}}")
		for _, step := range []struct{ data, ready string }{{"{token: YQ==}", "True"}, {"null", "token"}} {
			testkit.Must(t, p.Patch(t.Context(), token, mergePatch(t, "data: "+step.data)))
			testkit.Eventually(t, func() error { return p.checkReady(t, latest, step.ready) })
		}
	})
}

// checkedToken composes a ConfigMap named after the XR, with a check unless that is empty. A later template drops its mark.
func checkedToken(check string) []testkit.Step {
	const template = `{apiVersion: v1, kind: ConfigMap, metadata: {name: "{{ .observed.composite.resource.metadata.name }}", labels: {step: %s}, ` +
		"annotations: {gotemplating.fn.crossplane.io/composition-resource-name: token} } }"
	return []testkit.Step{
		testkit.TemplateStep("compose", fmt.Sprintf(template, "first")),
		testkit.NewStep("check", testkit.PatchAndTransform,
			"{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: [{name: token, readinessChecks: ["+check+"]}]}"),
		testkit.TemplateStep("add-labels", fmt.Sprintf(template, "second")),
		defaults,
	}
}

const waitsForToken = "{type: NonEmpty, fieldPath: data.token}"

// setToken gives the ConfigMap of checkedToken its data, once it exists.
func (p *plane) setToken(t *testing.T, xr *unstructured.Unstructured, data string) {
	token := object("{" + configMap + ", metadata: {name: " + xr.GetName() + ", namespace: " + xr.GetNamespace() + "}}")
	testkit.Eventually(t, func() error { return p.Patch(t.Context(), token, mergePatch(t, "data: "+data)) })
}

func (p *plane) createPinnedApp(t *testing.T, name, composition string) *unstructured.Unstructured {
	return p.create(t, fmt.Sprintf("{apiVersion: example.org/v1, kind: App, metadata: {name: %s, namespace: %s}, "+
		"spec: {crossplane: {compositionRef: {name: %[2]s}, compositionUpdatePolicy: Manual}}}", name, composition))
}

func (p *plane) templateAfterACheck(t *testing.T) {
	const name = "relabelled"
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	composition := p.createComposition(t, name, "App", checkedToken(waitsForToken)...)
	xr := p.createPinnedApp(t, "shop", name)

	var preview func(testkit.Composition) string
	if os.Getenv("FUNCTIONS_DIR") != "" {
		preview = p.previewer(t, "app.example.org shop -n "+name)
	} else {
		t.Log("Not rendered: FUNCTIONS_DIR has no " + testkit.PatchAndTransform)
	}
	for _, step := range []struct{ data, live, rendered string }{{"{token: a}", "True", "True"}, {"null", "token", "False"}} {
		p.setToken(t, xr, step.data)
		testkit.Eventually(t, func() error { return p.checkReady(t, xr, step.live) })
		if preview == nil {
			continue
		}
		if got := preview(*testkit.Decode[testkit.Composition](t, strings.NewReader(toJSON(t, composition)))[0]); got != step.rendered {
			t.Errorf("with the data %s, the preview has Ready=%s", step.data, got)
		}
	}
}

// losingRevisions pins 30 Ready XRs and 30 unready ones to a revision. The newest one has the opposite check.
// It then deletes their revision or their Composition while they reconcile.
func (p *plane) losingRevisions(t *testing.T, what string) {
	name := "lost-" + what
	p.create(t, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
	composition := p.createComposition(t, name, "App", checkedToken(waitsForToken)...)
	var xrs []*unstructured.Unstructured
	for i := range 60 {
		xrs = append(xrs, p.createPinnedApp(t, fmt.Sprint("xr", i), name))
	}
	wasReady, histories := map[string]bool{}, map[string]func() []*unstructured.Unstructured{}
	for i, xr := range xrs {
		data, ready := "{other: a}", "token"
		if i%2 == 0 {
			data, ready = "{token: a}", "True"
		}
		p.setToken(t, xr, data)
		testkit.Eventually(t, func() error { return p.checkReady(t, xr, ready) })
		wasReady[xr.GetName()] = ready == "True"
	}

	revisions := list("apiextensions.crossplane.io/v1", "CompositionRevision")
	ofComposition := client.MatchingLabels{"crossplane.io/composition-name": name}
	testkit.Must(t, p.List(t.Context(), revisions, ofComposition))
	pinned := revisions.Items[0].DeepCopy()
	p.setPipeline(t, composition, checkedToken("{type: NonEmpty, fieldPath: data.other}")...)
	testkit.Eventually(t, func() error {
		if testkit.Must(t, p.List(t.Context(), revisions, ofComposition)); len(revisions.Items) < 2 {
			return errors.New("there is no second revision")
		}
		return nil
	})

	for _, xr := range xrs {
		histories[xr.GetName()] = p.record(t, xr)
	}
	hintsBefore := p.sumOfMetric(t, ourHints)

	// With the first step stopped, each reconcile has read its revision by the time that it is deleted.
	testkit.Must(t, p.templating.Cmd.Process.Signal(syscall.SIGSTOP))
	poke := func(round string) {
		for _, xr := range xrs {
			testkit.Must(t, p.Patch(t.Context(), xr, mergePatch(t, "metadata: {annotations: {poked: "+round+"}}")))
		}
	}
	poke("before")
	testkit.Eventually(t, func() error {
		if busy := p.sumOfMetric(t, appsBeingReconciled); busy < len(xrs) {
			return fmt.Errorf("%d reconciles are under way", busy)
		}
		return nil
	})
	if what == "composition" {
		// No garbage collector runs here, so its revisions are deleted for it.
		testkit.Must(t, p.Delete(t.Context(), composition))
		testkit.Must(t, p.DeleteAllOf(t.Context(), pinned, ofComposition))
	} else {
		testkit.Must(t, p.Delete(t.Context(), pinned))
	}
	testkit.Must(t, p.templating.Cmd.Process.Signal(syscall.SIGCONT))
	poke("after")

	for _, xr := range xrs {
		testkit.Eventually(t, func() error {
			current, err := p.refresh(t, xr)
			if err == nil && testkit.Condition(current, "Synced").Status != "False" {
				err = fmt.Errorf("%s still reconciles", xr.GetName())
			}
			return err
		})
		for _, version := range histories[xr.GetName()]() {
			if c := testkit.Condition(version, "Ready"); (c.Status == "True") != wasReady[xr.GetName()] {
				t.Errorf("%s changed to %+v", xr.GetName(), c)
			}
		}
	}
	// Kubernetes drops events after an object's first 25, so go by Crossplane's count of our hints.
	hints := p.sumOfMetric(t, ourHints) - hintsBefore
	t.Logf("%d calls for unready XRs missed their revision.", hints)
	if hints == 0 {
		t.Error("no reconcile missed its revision, so nothing was tested")
	}
}

// These match series of Crossplane's metrics.
const (
	appsBeingReconciled = `controller_runtime_active_workers\{controller="composite/apps.example.org"\}`
	ourHints            = `function_run_function_response_total\{.*function-always-ready.*result_severity="Normal".*\}`
)

func (p *plane) sumOfMetric(t *testing.T, series string) int {
	sum := 0
	for _, m := range regexp.MustCompile(`(?m)^`+series+` (\d+)$`).FindAllStringSubmatch(testkit.Metrics(t, p.metrics), -1) {
		n, err := strconv.Atoi(m[1])
		testkit.Must(t, err)
		sum += n
	}
	return sum
}
