package readiness

import (
	"strings"
	"testing"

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

func joinObject(pieces ...string) *object.Object {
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

var hasConditions = testkit.Conditions

func decide(t *testing.T, input string, r Resource) Verdict {
	t.Helper()
	return policy(t, input).Decide(r, nil)
}

// name is the path of a selection's rule, or else its source.
func (s Selection) name() string {
	if s.Source == ByRule {
		return s.Rule.Path
	}
	return map[Source]string{ByAnnotation: "annotation", ByKnownKind: "known kind", BySchema: "schema"}[s.Source]
}
