package explain

import (
	"slices"
	"strings"
	"testing"
)

const (
	autoReadyStep = "{step: auto, functionRef: {name: crossplane-contrib-function-auto-ready}}"
	sequencerStep = "{step: order, functionRef: {name: order}, input: {apiVersion: sequencer.fn.crossplane.io/v1beta1, kind: Input}}"
	bareStep      = "{step: bare, functionRef: {name: acme-function-always-ready}}"

	marksWidget = "resources: [{kind: Widget}]"
)

func ourStep(fields string) string {
	return "{step: ours, functionRef: {name: renamed}, input: " + input(fields) + "}"
}

func composition(steps ...string) string {
	return "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: c}, spec: {compositeTypeRef: {}, pipeline: [" + strings.Join(steps, ", ") + "]}}"
}

func TestFindsTheInput(t *testing.T) {
	ours := ourStep(marksWidget)
	for name, tc := range map[string]struct {
		file   string
		marked bool
	}{
		"a bare Input":             {input(marksWidget), true},
		"an Input without a type":  {marksWidget, true},
		"by its group":             {composition(autoReadyStep, ours), true},
		"by its function's name":   {composition(autoReadyStep, bareStep), false},
		"among other documents":    {docs(secret, "a: b", "text", "", composition(autoReadyStep), composition(ours)), true},
		"in a List":                {"{apiVersion: v1, kind: List, items: [" + composition(ours) + "]}", true},
		"in a CompositionRevision": {strings.Replace(composition(ours), "Composition", "CompositionRevision", 1), true},
		"repeated":                 {composition(ours, ours), true},
		"repeated in other words":  {composition(bareStep, ourStep("metadata: {name: a}, autoDetect: KnownKinds, resources: []")), false},
	} {
		t.Run(name, func(t *testing.T) {
			if rows := explain(t, "json", tc.file, widget).rows(t); rows[0].Marked != tc.marked {
				t.Errorf("got %+v", rows)
			}
		})
	}
}

func TestSaysWhatIsWrongWithTheInput(t *testing.T) {
	const where = `"input.yaml": document 1, Composition "c"`
	for name, tc := range map[string]struct{ file, want string }{
		"another object":           {secret, `"input.yaml": holds no Composition and no Input`},
		"nothing":                  {"# nothing", `"input.yaml": holds no Composition and no Input`},
		"bad YAML":                 {"a: [", `"input.yaml": document 1: yaml: line`},
		"no step of ours":          {composition(autoReadyStep), where + ": no step has an input in the group"},
		"a legacy Composition":     {strings.Replace(composition(), "pipeline", "resources", 1), where + ": is a legacy Composition whose mode is Resources"},
		"an invalid Input":         {docs(secret, input("t: 1")), `"input.yaml": document 2: invalid input: t: unknown field`},
		"another function's Input": {"{apiVersion: autoready.fn.crossplane.io/v1beta1, kind: Input}", "use alwaysready.fn.crossplane.io/v1beta1"},
		"an invalid step":          {composition(ourStep("resources: [{namespace: no}]")), where + `, step "ours": invalid input: resources[0].namespace: must be a string, not a boolean`},
		"an input that is text":    {composition("{step: s, functionRef: {name: always-ready}, input: a}"), where + `, step "s": input must be an object`},
		"too many steps":           {composition(slices.Repeat([]string{bareStep}, 100)...), "is too large, as it has more than 99 steps"},
		"inputs that differ":       {composition(bareStep, ourStep(marksWidget)), where + `: the steps "bare" and "ours" have different inputs`},
	} {
		t.Run(name, func(t *testing.T) {
			explain(t, "table", tc.file, widget).expectError(t, tc.want)
		})
	}
}
