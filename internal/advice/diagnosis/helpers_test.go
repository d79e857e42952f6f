package diagnosis

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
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

// These are what each caller knows before it looks at a pipeline.
var (
	ofServer  = evidence{Knowledge: Knowledge{EarlierStepsRan: true}}
	ofExplain = evidence{}
	ofWhy     = evidence{Knowledge: Knowledge{CanReadAnySchema: true}, reported: notReported}
)

// beside adds the evidence of a pipeline, whatever the resource.
func beside(e evidence, others pipeline.Treatment) evidence {
	e.others = others
	e.others.Marker.Actor = "another step"
	return e
}

func acting(action pipeline.Action) pipeline.Treatment {
	return pipeline.Treatment{Marker: pipeline.Marker{Action: action}}
}

func afterAutoReady(r readiness.Resource) pipeline.Treatment {
	return pipeline.Assumed(readiness.Defaults()).TreatmentOf(r, pipeline.NoWriter)
}

// inServer is the server's evidence, for types that auto-ready has no check for.
var inServer = beside(ofServer, acting(pipeline.MarksOnReadyTrue))

func (e evidence) withSchema(schema string) evidence {
	e.Schemas = func(object.Type) *object.Object { return testkit.Object(schema) }
	return e
}

func (e evidence) counted(r standing) evidence {
	e.reported = r
	return e
}

func withEvidence(t testing.TB, input string, e evidence, resources ...readiness.Resource) []*Diagnosis {
	t.Helper()
	policy, err := readiness.Parse(testkit.Object(input))
	testkit.Must(t, err)
	e.layout = Group{Pipeline: read(steps.Compose, steps.Ours), Resources: []Resource{{Resource: resources[0]}}}.layout()
	var all []*Diagnosis
	for _, r := range resources {
		all = append(all, diagnose(policy.Decide(r, e.Schemas), e).deferredToCrossplane())
	}
	makeFixesSafe(all)
	return all
}

func rulesOf(all ...*Diagnosis) string {
	var rules []string
	for _, d := range all {
		if d.Fix != nil {
			rules = append(rules, formatRule(*d.Fix))
		}
	}
	return strings.Join(slices.Compact(rules), ", ")
}

func read(each ...string) *pipeline.Pipeline {
	return pipeline.Read(steps.Composition(each...), nil)
}

// Whole objects, for fromFiles.
const (
	aWidget, aSecret, aDeployment = "{" + widget + "}", "{" + secret + "}", "{" + deployment + "}"

	aRole       = "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role}"
	readyBucket = `{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, status: {conditions: [{type: Ready, status: "True"}]}}`
)

// fromFiles assesses objects that are all named "it".
func fromFiles(p *pipeline.Pipeline, objects ...string) []*Diagnosis {
	g := Group{Pipeline: p}
	for _, o := range objects {
		g.Resources = append(g.Resources, Resource{Resource: readiness.Resource{Name: "it", Observed: testkit.Object(o)}})
	}
	return Assess(Knowledge{}, g)[0]
}
