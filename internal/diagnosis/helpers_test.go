package diagnosis

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// Pieces of objects, for live.
const (
	widget     = "apiVersion: example.org/v1, kind: Widget"
	bucket     = "apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, spec: {forProvider: {}}"
	secret     = "apiVersion: v1, kind: Secret"
	budget     = "apiVersion: policy/v1, kind: PodDisruptionBudget"
	provider   = "apiVersion: pkg.crossplane.io/v1, kind: Provider"
	deployment = "apiVersion: apps/v1, kind: Deployment"

	ruleForWidgets = `{apiVersion: "example.org", kind: "Widget"}`
)

var (
	has       = testkit.Conditions
	isReady   = has("Ready=True")
	isUnready = has("Ready=False")
)

func annotation(value string) string {
	return "metadata: {annotations: {alwaysready.fn.crossplane.io/ready: " + value + "}}"
}

// live is an existing resource named "it".
func live(pieces ...string) readiness.Resource {
	return readiness.Resource{Name: "it", Observed: testkit.Object("{" + strings.Join(pieces, ", ") + "}")}
}

// beside is the evidence of a pipeline, whatever the resource.
func beside(view View, others OtherSteps) Evidence {
	others.Actor = "another step"
	return Evidence{View: view, Others: others}
}

// inServer is the server's evidence, for types that auto-ready has no check for.
var inServer = beside(FromRequest, OtherSteps{Action: MarksOnReadyTrue})

func (e Evidence) withSchema(schema string) Evidence {
	e.Schemas = func(object.Type) *object.Object { return testkit.Object(schema) }
	return e
}

func (e Evidence) reported(report Report) Evidence {
	e.Reported = report
	return e
}

func diagnose(t testing.TB, input string, e Evidence, resources ...readiness.Resource) []*Diagnosis {
	t.Helper()
	policy, err := readiness.Parse(testkit.Object(input))
	testkit.Must(t, err)
	var all []*Diagnosis
	for _, r := range resources {
		e.Verdict = policy.Decide(r, e.Schemas)
		all = append(all, Diagnose(e))
	}
	MakeFixesSafe(all)
	return all
}

func fixesOf(all ...*Diagnosis) string {
	return strings.Join(FormatRules(Fixes(all)), ", ")
}
