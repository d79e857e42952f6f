package readiness

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// Pieces of objects, for joinObject.
const (
	widget      = "apiVersion: example.org/v1, kind: Widget"
	secret      = "apiVersion: v1, kind: Secret"
	provider    = "apiVersion: pkg.crossplane.io/v1, kind: Provider"
	budget      = "apiVersion: policy/v1, kind: PodDisruptionBudget"
	backup      = "apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup"
	statefulSet = "apiVersion: apps/v1, kind: StatefulSet"
	bucket      = "apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, spec: {forProvider: {}}"

	isReady    = `status: {conditions: [{type: Synced, status: "True"}, {type: Ready, status: "True"}]}`
	isUnready  = `status: {conditions: [{type: Ready, status: "False"}]}`
	isSynced   = `status: {conditions: [{type: Synced, status: "True"}]}`
	isGarbled  = `status: {conditions: {Ready: "False"}}`
	isDeleting = `metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}`
)

func annotation(value string) string {
	return "metadata: {annotations: {alwaysready.fn.crossplane.io/ready: " + value + "}}"
}

func joinObject(pieces ...string) *structpb.Struct {
	return testkit.Object("{" + strings.Join(pieces, ", ") + "}")
}

// live is an existing resource named "it".
func live(pieces ...string) Resource {
	return Resource{Name: "it", Observed: joinObject(pieces...)}
}

func (r Resource) desiring(pieces ...string) Resource {
	r.Desired = joinObject(pieces...)
	return r
}

func (r Resource) called(name string) Resource {
	r.Name = name
	return r
}

func policy(t *testing.T, input string) *Policy {
	t.Helper()
	p, err := Parse(testkit.Object(input))
	testkit.Must(t, err)
	return p
}

func rules(list string) string {
	return "resources: [" + list + "]"
}

// hasConditions returns a status with conditions given as "Type=Status" or "Type=Status=Reason".
func hasConditions(each ...string) string {
	var items []string
	for _, c := range each {
		parts := append(strings.Split(c, "="), "")
		items = append(items, fmt.Sprintf("{type: %q, status: %q, reason: %q}", parts[0], parts[1], parts[2]))
	}
	return "status: {conditions: [" + strings.Join(items, ", ") + "]}"
}

// beside is an environment in which the other steps do the same with every resource.
func beside(view View, others OtherSteps) Environment {
	others.Actor = "another step"
	return Environment{View: view, OtherSteps: func(Resource) OtherSteps { return others }}
}

// afterAutoReady is the server's environment, for types that auto-ready has no check for.
var afterAutoReady = beside(FromRequest, OtherSteps{Action: MarksOnReadyTrue})

func (env Environment) withSchema(schema string) Environment {
	env.Schemas = func(object.Type) *structpb.Struct { return testkit.Object(schema) }
	return env
}

func assess(t *testing.T, input string, r Resource) Assessment {
	t.Helper()
	return policy(t, input).Assess([]Resource{r}, afterAutoReady)[0]
}
