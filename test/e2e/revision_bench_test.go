//go:build e2e

package e2e

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// BenchmarkRevision finds Crossplane's CPU for a reconcile, with a revision of 66 KiB. Our step asks for
// that only if it comes after patch-and-transform, so the two pipelines differ only in their order.
func BenchmarkRevision(b *testing.B) {
	p, _ := startPlane(b, "--circuit-breaker-burst=1000000")
	p.startFunction(b, testkit.AlwaysReady, "--metrics-address=")
	p.startStandIn(b, testkit.PatchAndTransform)
	patch := testkit.NewStep("patch", testkit.PatchAndTransform, "{apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, resources: ["+
		strings.Repeat("{name: other, patches: [{type: FromCompositeFieldPath, fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}]}, ", 500)+"]}")
	metric := func(pattern string) (sum float64) {
		for _, m := range regexp.MustCompile(`(?m)^`+pattern+` (\S+)$`).FindAllStringSubmatch(testkit.Metrics(b, p.metrics), -1) {
			value, err := strconv.ParseFloat(m[1], 64)
			testkit.Must(b, err)
			sum += value
		}
		return sum
	}
	const cpu, reconciles = "process_cpu_seconds_total", `controller_runtime_reconcile_total\{controller="composite/stacks.*\}`

	for name, steps := range map[string][]testkit.Step{"unread": {defaults, patch}, "read": {patch, defaults}} {
		p.create(b, "{apiVersion: v1, kind: Namespace, metadata: {name: "+name+"}}")
		p.createComposition(b, name, "Stack", append([]testkit.Step{testkit.TemplateStep("compose", resources{"map": configMap}.template(name))}, steps...)...)
		xr := p.create(b, fmt.Sprintf("{apiVersion: example.org/v1, kind: Stack, metadata: {name: %s}, spec: {crossplane: {compositionRef: {name: %[1]s}}}}", name))
		p.await(b, xr, "Ready")
		b.Run("revision="+name, func(b *testing.B) {
			seconds, count := metric(cpu), metric(reconciles)
			for b.Loop() {
				for range 50 {
					testkit.Must(b, p.Patch(b.Context(), xr, mergePatch(b, fmt.Sprintf("spec: {poke: %q}", time.Now()))))
					p.await(b, xr, "Ready")
				}
			}
			b.ReportMetric(1000*(metric(cpu)-seconds)/(metric(reconciles)-count), "crossplane-cpu-ms/reconcile")
		})
	}
}
