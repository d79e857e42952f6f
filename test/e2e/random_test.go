//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A form is a kind of resource, and what to patch it with to make it healthy or failing. One with no patches can't fail.
type form struct {
	apiVersion, kind, spec string
	healthy, failing       string

	// rule is one that an author might write for it, less its name.
	rule string

	// check is a readiness check that tells the two apart, for function-patch-and-transform.
	check string
}

const failedPhase = "status: {phase: Failed}"

const deploymentSpec = "{selector: {matchLabels: {a: b} }, template: {metadata: {labels: {a: b} }, spec: {containers: [{name: web, image: web}] } } }"

var (
	has = testkit.Conditions

	// formsWithACheck are a kind whose data why doesn't read, and one whose data it does.
	formsWithACheck = []form{
		{apiVersion: "v1", kind: "Secret", healthy: "data: {token: YQ==}", failing: "data: null", check: waitsForToken},
		{apiVersion: "v1", kind: "ConfigMap", healthy: "data: {token: a}", failing: "data: null", check: waitsForToken},
	}

	forms = []form{
		{apiVersion: "rbac.authorization.k8s.io/v1", kind: "Role"},
		{apiVersion: "standin.m.crossplane.io/v1", kind: "ProviderConfig"},
		{apiVersion: "example.org/v1", kind: "Plain"},
		{"standin.m.crossplane.io/v1", "Bucket", "{forProvider: {region: here} }", has("Ready=True", "Synced=True"), has("Ready=False", "Synced=False"), "when: Exists", ""},
	}

	// autoReadyForms are types that the real function-auto-ready has a check for.
	autoReadyForms = []form{
		{apiVersion: "v1", kind: "ConfigMap"},
		{
			"apps/v1", "Deployment", deploymentSpec,
			`status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1, conditions: [{type: Available, status: "True"}]}`,
			`status: {replicas: 1, updatedReplicas: 1, readyReplicas: 0, availableReplicas: 0, conditions: [{type: Available, status: "False"}]}`,
			"readyConditions: [Available]", "",
		},
		{"v1", "PersistentVolumeClaim", "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi} } }", "status: {phase: Bound}", "status: {phase: Pending}", "when: Exists", ""},
	}

	// An XR uses one of these for the kind Reporting, as a kind has one controller.
	reportingForms = []form{
		{healthy: has("Available=True", "Synced=True"), failing: has("Available=True", "Synced=False"), rule: "readyConditions: [Available, Synced]"},
		{healthy: has("Installed=True", "Healthy=True"), failing: has("Installed=False"), rule: "readyConditions: [Installed, Healthy]"},
		{healthy: has("Available=True", "Degraded=False"), failing: has("Available=True", "Degraded=True"), rule: "when: Exists"},
		{healthy: has("Ready=True"), failing: has("Ready=False")},
		{healthy: "status: {phase: Running}", failing: failedPhase, rule: "when: Exists"},
	}
)

// A randomResource has the same name in the Composition and in the cluster.
type randomResource struct {
	form

	name          string
	startsFailing bool
}

// A dice makes up XRs. With hasAll it also uses the functions that FUNCTIONS_DIR has.
type dice struct {
	*rand.Rand

	hasAll bool
}

func (d dice) percent(n int) bool { return d.IntN(100) < n }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

// composition returns 6 to 13 resources, and a pipeline that composes them in up to three steps.
func (d dice) composition() ([]randomResource, []testkit.Step) {
	own := pick(d, reportingForms...)
	own.apiVersion, own.kind = "example.org/v1", "Reporting"
	from := append(slices.Clone(forms), own, own)
	if d.hasAll {
		from = append(from, autoReadyForms...)
	}
	groups, failures := make([][]randomResource, 1+d.IntN(3)), pick(d, 0, 30, 70)
	for i := range 6 + d.IntN(8) {
		r, group := randomResource{form: pick(d, from...), name: fmt.Sprintf("r%c", 'a'+i)}, d.IntN(len(groups))
		r.startsFailing = r.failing != "" && d.percent(failures)
		groups[group] = append(groups[group], r)
	}

	var steps []testkit.Step
	for i, group := range groups {
		if name := fmt.Sprintf("compose-%d", i); d.hasAll && d.percent(35) {
			groups[i] = append(group, randomResource{pick(d, formsWithACheck...), fmt.Sprintf("r%c-checked", 'c'+3*i), d.percent(failures)})
			steps = append(steps, d.patching(name, groups[i], true))
		} else {
			steps = append(steps, d.template(name, group))
		}
	}
	all := slices.Concat(groups...)
	if again := []randomResource{pick(d, all...)}; d.hasAll && d.percent(20) {
		steps = append(steps, d.patching("patch", again, false))
	} else if d.percent(15) {
		steps = append(steps, d.template("again", again))
	}
	// This drops the mark of a check that passes.
	if i := slices.IndexFunc(all, func(r randomResource) bool { return r.check != "" }); i >= 0 && d.percent(40) {
		steps = append(steps, d.template("after-check", all[i:i+1]))
	}
	return all, d.withMarkingSteps(steps, all)
}

// withMarkingSteps leaves out a step now and then, and gets the order wrong half of the time.
func (d dice) withMarkingSteps(steps []testkit.Step, all []randomResource) []testkit.Step {
	lastComposing, inOrder := steps[len(steps)-1].Step, d.percent(50)
	add := func(s testkit.Step, earliest int) {
		if inOrder {
			earliest = len(steps)
		}
		steps = slices.Insert(steps, earliest+d.IntN(len(steps)-earliest+1), s)
	}
	if d.percent(80) {
		add(testkit.NewStep("auto-ready", testkit.AutoReady, ""), 1)
	}
	if d.percent(90) {
		add(ourStep("always-ready", d.input(all)), 1)
	}
	if first, second := pick(d, all...).name, pick(d, all...).name; d.hasAll && d.percent(25) && first != second {
		input := "{apiVersion: sequencer.fn.crossplane.io/v1beta1, kind: Input, rules: [{sequence: [" + first + ", " + second + "]}]}"
		add(testkit.NewStep("sequence", testkit.Sequencer, input), 1+slices.IndexFunc(steps, func(s testkit.Step) bool { return s.Step == lastComposing }))
	}
	return steps
}

func (d dice) input(all []randomResource) string {
	r := pick(d, all...)
	rules := "resources: [" + pick(d, "{kind: Plain}", `{name: "*"}`, "{name: "+r.name+", "+r.rule+"}") + "]"
	return pick(d, "", "", rules, "autoDetect: KnownKinds, "+rules, "autoDetect: None", "autoDetect: Schema", "exclude: [{name: "+r.name+"}]")
}

func (r randomResource) fields(separator string) string {
	fields := "apiVersion: " + r.apiVersion + separator + "kind: " + r.kind + separator
	if r.spec != "" {
		fields += "spec: " + r.spec + separator
	}
	return fields
}

// template computes the names half of the time, as a loop does.
func (d dice) template(name string, group []randomResource) testkit.Step {
	source, computes, annotates := "", d.percent(50), d.percent(20)
	for _, r := range group {
		argument, ready := fmt.Sprintf("%q", r.name), ""
		if computes {
			argument = "."
		}
		if annotates && d.percent(30) {
			ready = "\n    gotemplating.fn.crossplane.io/ready: " + pick(d, `"True"`, `"False"`, `{{ quote "True" }}`, `{{ quote "False" }}`)
		}
		source += fmt.Sprintf("---\n{{- range list %q }}\n%smetadata:\n  name: {{ . }}\n  annotations:\n    {{ setResourceNameAnnotation %s }}%s\n{{- end }}\n",
			r.name, r.fields("\n"), argument, ready)
	}
	return testkit.TemplateStep(name, source+"---\n{apiVersion: example.org/v1, kind: App}\n")
}

func (d dice) patching(name string, group []randomResource, withBase bool) testkit.Step {
	var entries []string
	for _, r := range group {
		entry := "{name: " + r.name
		if withBase {
			entry += ", base: {" + r.fields(", ") + "metadata: {name: " + r.name + "}}"
		}
		if r.check != "" {
			entry += ", readinessChecks: [" + r.check + "]"
		} else if d.percent(10) {
			entry += ", readinessChecks: [{type: None}]"
		}
		entries = append(entries, entry+"}")
	}
	return testkit.NewStep(name, testkit.PatchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: ["+strings.Join(entries, ", ")+"]}")
}
