// Package steps writes the steps of a pipeline for tests, in YAML's flow style.
package steps

import (
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// These steps have no input.
const (
	Auto     = "{step: auto, functionRef: {name: crossplane-contrib-function-auto-ready}}"
	Ours     = "{step: ours, functionRef: {name: function-always-ready}}"
	Sequence = "{step: sequence, functionRef: {name: function-sequencer}}"
	Custom   = "{step: custom, functionRef: {name: function-of-our-own}}"
	LoadEnv  = "{step: env, functionRef: {name: function-environment-configs}}"
)

// These are pieces of a Go template.
const (
	NameLine  = "gotemplating.fn.crossplane.io/composition-resource-name: "
	ReadyLine = "\ngotemplating.fn.crossplane.io/ready: \"True\"\n"
)

// Document is a resource in a template. It takes its type in flow style, and more lines of annotations.
func Document(name, typeFields, annotations string) string {
	return "---\n" + strings.ReplaceAll(typeFields, ", ", "\n") + "\nmetadata:\n  annotations:\n    " + NameLine + name + "\n" + annotations
}

// These are annotations for a Document.
const (
	AlwaysTrue  = "    gotemplating.fn.crossplane.io/ready: \"True\"\n"
	TrueOrNone  = "{{- if .a }}\n" + AlwaysTrue + "{{- end }}\n"
	TrueOrFalse = "{{- if .a }}\n" + AlwaysTrue + "{{- else }}\n    gotemplating.fn.crossplane.io/ready: \"False\"\n{{- end }}\n"
)

// Compose composes a resource named "it", of a type that it doesn't show.
var Compose = Template(NameLine + "it\n")

// Gate composes "folder" once an earlier step has marked "it".
var Gate = strings.Replace(Template(`{{ if eq .desired.resources.it.ready "READY_TRUE" }}`+NameLine+"folder\n{{ end }}"), "compose", "gate", 1)

// Step is one whose function is known only by the API group of its input.
func Step(name, group, fields string) string {
	return "{step: " + name + ", functionRef: {name: renamed}, input: {apiVersion: " + group + "/v1beta1, " + fields + "}}"
}

// OursWith is our step with an input.
func OursWith(fields string) string {
	return Step("ours", "alwaysready.fn.crossplane.io", fields)
}

// Template is a step of function-go-templating.
func Template(text string) string {
	return Step("compose", "gotemplating.fn.crossplane.io", "source: Inline, inline: {template: "+strconv.Quote(text)+"}")
}

// KCL is a step of function-kcl.
func KCL(source string) string {
	return Step("kcl", "krm.kcl.dev", "spec: {source: "+strconv.Quote(source)+"}")
}

// Patches is a step of function-patch-and-transform.
func Patches(resources string) string {
	return Step("patch", "pt.fn.crossplane.io", "resources: ["+resources+"]")
}

// Checked gives the resource "it" a readiness check of its own.
func Checked(fields string) string {
	return Patches("{name: it, readinessChecks: [{type: NonEmpty, fieldPath: data.token}], " + fields + "}")
}

// Composition returns one named "c" with these steps.
func Composition(steps ...string) *object.Object {
	return testkit.Object("{metadata: {name: c}, spec: {compositeTypeRef: {}, pipeline: [" + strings.Join(steps, ", ") + "]}}")
}
