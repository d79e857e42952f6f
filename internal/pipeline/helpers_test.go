package pipeline

import (
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const (
	auto     = "{step: auto, functionRef: {name: crossplane-contrib-function-auto-ready}}"
	ours     = "{step: ours, functionRef: {name: function-always-ready}}"
	sequence = "{step: sequence, functionRef: {name: function-sequencer}}"
	custom   = "{step: custom, functionRef: {name: function-of-our-own}}"
	loadEnv  = "{step: env, functionRef: {name: function-environment-configs}}"

	widget      = "{apiVersion: example.org/v1, kind: Widget}"
	role        = "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role}"
	secret      = "{apiVersion: v1, kind: Secret}"
	deployment  = "{apiVersion: apps/v1, kind: Deployment}"
	readyBucket = `{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, status: {conditions: [{type: Ready, status: "True"}]}}`

	nameLine  = "gotemplating.fn.crossplane.io/composition-resource-name: "
	readyLine = "\ngotemplating.fn.crossplane.io/ready: \"True\"\n"
)

var compose = template(nameLine + "it\n")

func step(name, group, fields string) string {
	return "{step: " + name + ", functionRef: {name: renamed}, input: {apiVersion: " + group + "/v1beta1, " + fields + "}}"
}

func oursWith(fields string) string {
	return step("ours", "alwaysready.fn.crossplane.io", fields)
}

func template(text string) string {
	return step("compose", "gotemplating.fn.crossplane.io", "inline: {template: "+strconv.Quote(text)+"}")
}

func kclStep(source string) string {
	return step("kcl", "krm.kcl.dev", "spec: {source: "+strconv.Quote(source)+"}")
}

func patches(resource string) string {
	return step("patch", "pt.fn.crossplane.io", "resources: ["+resource+"]")
}

// checked is a resource of patch-and-transform with a check of its own.
func checked(fields string) string {
	return patches("{name: it, readinessChecks: [{type: NonEmpty, fieldPath: data.token}], " + fields + "}")
}

func read(steps ...string) *Pipeline {
	return Read(testkit.Object("{metadata: {name: c}, spec: {compositeTypeRef: {}, pipeline: ["+strings.Join(steps, ", ")+"]}}"), nil)
}

// diagnose diagnoses objects that are all named "it".
func diagnose(p *Pipeline, objects ...string) []*diagnosis.Diagnosis {
	var all []*diagnosis.Diagnosis
	for _, o := range objects {
		all = append(all, p.Diagnose(readiness.Resource{Name: "it", Observed: testkit.Object(o)}, diagnosis.Evidence{View: diagnosis.FromFiles}))
	}
	return all
}
