//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestLiveChecks(t *testing.T) {
	p, _ := startPlane(t)
	p.startFunction(t, testkit.AlwaysReady, "--metrics-address=")
	isReal := p.startReal(t, testkit.PatchAndTransform)
	if !isReal {
		p.startStandIn(t, testkit.PatchAndTransform)
	}
	t.Run("a v2 XRD", func(t *testing.T) { p.checkHasTheLastWord(t, "Stack", "{crossplane: {%s}}", isReal) })
	t.Run("a v1 XRD", func(t *testing.T) { p.checkHasTheLastWord(t, "XLegacy", "{%s}", isReal) })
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
