//go:build render

package render

import (
	"slices"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// These hold what docs/pipelines.md warns of to the real functions.

func settled(t *testing.T, running functions, states map[string]string, steps ...testkit.Step) *world {
	w := &world{running: running, steps: steps, states: states}
	w.settle(t)
	return w
}

// holding composes some things, and holds the XR itself at False.
func holding(documents string) testkit.Step {
	return testkit.TemplateStep("compose", documents+
		"---\n{apiVersion: example.org/v1, kind: App, metadata: {annotations: {gotemplating.fn.crossplane.io/ready: \"False\"} } }\n")
}

func TestAGateDropsAHoldOnTheXR(t *testing.T) {
	running, held := startFunctions(t), holding(document("config", ""))
	if settled(t, running, nil, held, ours).isReady() {
		t.Error("the XR is not held without the gate")
	}
	if !settled(t, running, nil, held, ours, gate("config"), oursWith("again", "")).isReady() {
		t.Error("the hold outlasts the gate")
	}
}

func TestASequencerKeepsAHoldOnTheXR(t *testing.T) {
	running := startFunctions(t)
	running.need(t, sequencer)
	sequence := testkit.NewStep("sequence", sequencer, "{apiVersion: sequencer.fn.crossplane.io/v1beta1, kind: Input, rules: [{sequence: [config, folder]}]}")
	if w := settled(t, running, nil, holding(document("config", "")+document("folder", "")), ours, sequence); w.isReady() || len(w.exists) != 2 {
		t.Errorf("got Ready=%s with %q", w.last.ready, w.exists)
	}
}

func TestAMarkIsNotACondition(t *testing.T) {
	waiting := testkit.TemplateStep("wait",
		`{{ if eq (getResourceCondition "Ready" (dig "resources" "config" dict .observed)).Status "True" }}`+"\n"+document("folder", "")+"{{ end }}")
	w := settled(t, startFunctions(t), nil, template("compose", "config"), ours, waiting, oursWith("again", ""))
	if !w.isReady() || slices.Contains(w.exists, "folder") {
		t.Errorf("got Ready=%s with %q", w.last.ready, w.exists)
	}
}

func TestACELRuleThatCannotBeEvaluated(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady)
	for rule, wantsReady := range map[string]bool{`"token" in object.data`: true, `has(object.data) && "token" in object.data`: false} {
		judge := testkit.NewStep("auto", autoReady,
			"{apiVersion: autoready.fn.crossplane.io/v1beta1, kind: Input, celHealthCheckCustomization: {_v1_Secret: '"+rule+"'}}")
		if w := settled(t, running, map[string]string{"token": "type: Opaque"}, template("compose", "token"), judge, ours); w.isReady() != wantsReady {
			t.Errorf("with %s, an empty Secret gives Ready=%s", rule, w.last.ready)
		}
	}
}
