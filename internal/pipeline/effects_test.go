package pipeline

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestWhatOtherStepsMark(t *testing.T) {
	cel := func(fields string) string { return step("auto", "autoready.fn.crossplane.io", fields) }
	for name, tc := range map[string]struct {
		pipeline *Pipeline
		object   string
		want     *diagnosis.Cause
	}{
		"auto-ready on Ready=True":         {read(compose, auto, ours), readyBucket, diagnosis.MarkedOnReadyTrue},
		"auto-ready on existence":          {read(compose, auto), "{apiVersion: v1, kind: Service}", diagnosis.MarkedOnExistence},
		"auto-ready on a LoadBalancer":     {read(compose, auto), "{apiVersion: v1, kind: Service, spec: {type: LoadBalancer}}", diagnosis.AwaitsAutoReady},
		"auto-ready on a workload":         {read(compose, auto, ours), deployment, diagnosis.AwaitsAutoReady},
		"a version that it does not check": {read(compose, auto, ours), "{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler}", diagnosis.HealthNotJudged},
		"no auto-ready for Ready=True":     {read(loadEnv, compose, ours, sequence), readyBucket, diagnosis.AutoReadyAbsent},
		"no auto-ready for a workload":     {read(compose, ours), deployment, diagnosis.AutoReadyAbsent},
		"a CEL rule for its type":          {read(compose, cel("celHealthCheckCustomization: {example.org_v1_Widget: x}"), ours), widget, diagnosis.AwaitsCELRule},
		"a CEL rule for another version":   {read(compose, cel("celHealthCheckCustomization: {example.org_v2_Widget: x}"), ours), widget, diagnosis.NoStatusYet},
		"CEL rules from the context":       {read(compose, cel("celHealthCheckCustomizationFrom: a.b"), ours), widget, diagnosis.UnknownStepMayMark},

		"patch-and-transform by default":   {read(patches("{name: it}"), ours), readyBucket, diagnosis.MarkedOnReadyTrue},
		"its default on no status":         {read(patches("{name: it}"), ours), widget, diagnosis.NoStatusYet},
		"its None check":                   {read(patches("{name: it, readinessChecks: [{type: None}]}"), ours), widget, diagnosis.MarkedOnExistence},
		"its other checks":                 {read(patches("{name: it, readinessChecks: [{type: None}, {type: MatchString}]}"), ours), widget, diagnosis.AwaitsCheck},
		"its default, written out":         {read(patches(`{name: it, readinessChecks: [{type: MatchCondition, matchCondition: {type: Ready, status: "True"}}]}`)), role, diagnosis.StepAbsent},
		"another condition":                {read(patches(`{name: it, readinessChecks: [{type: MatchCondition, matchCondition: {type: Ready, status: "False"}}]}`)), readyBucket, diagnosis.AwaitsCheck},
		"a check that existence passes":    {read(patches("{name: it, readinessChecks: [{type: NonEmpty, fieldPath: metadata.uid}]}")), role, diagnosis.MarkedOnExistence},
		"a check before our step":          {read(checked("base: {}"), ours), secret, diagnosis.AwaitsCheck},
		"auto-ready's mark over a check":   {read(checked("base: {}"), auto), secret, diagnosis.MarkedOnExistence},
		"a check after both":               {read(compose, auto, ours, checked("")), secret, diagnosis.AwaitsCheck},
		"a patch after our mark":           {read(compose, auto, ours, patches("{name: it}")), role, diagnosis.MarkDropped},
		"a patch after auto-ready's check": {read(compose, auto, ours, patches("{name: it}")), deployment, diagnosis.AutoReadyMarkDropped},
		"a patch of what reports Ready":    {read(compose, auto, ours, patches("{name: it}")), readyBucket, diagnosis.MarkedOnReadyTrue},
		"a patch between two of our steps": {read(compose, oursWith("resources: [{kind: Widget}]"), patches("{name: it}"), ours), widget, diagnosis.NoStatusYet},
		"a template after our step":        {read(template(nameLine+"other\n"), ours, compose), role, diagnosis.MarkDropped},
		"one that may only repeat it":      {read(compose, ours, compose), role, diagnosis.MarkedByThisStep},
		"a mode that runs no function":     {Read(testkit.Object("spec: {resources: [{name: it}], pipeline: ["+ours+"]}"), nil), role, diagnosis.RunsNoFunction},
		"another step's resource":          {read(patches("{name: other}"), compose, ours), readyBucket, diagnosis.AutoReadyAbsent},

		"an annotation on it":           {read(template(nameLine+"it"+readyLine), ours), widget, diagnosis.AnnotationMayMark},
		"one on a name from a function": {read(template(`{{ setResourceNameAnnotation "it" }}`+readyLine), ours), widget, diagnosis.AnnotationMayMark},
		"one on a computed name":        {read(template(nameLine+"i{{ .x }}"+readyLine), ours), widget, diagnosis.AnnotationMayMark},
		"one on a wholly computed name": {read(template(nameLine+`"{{ .x }}"`+readyLine), ours), widget, diagnosis.AnnotationMayMark},
		"one in a helper":               {read(template(`{{ define "ready" }}`+readyLine+"{{ end }}\n"+nameLine+"other\n"), ours), widget, diagnosis.AnnotationMayMark},
		"one on another resource":       {read(template(nameLine+"i"+readyLine+"---\n"+nameLine+"it\n"), ours), widget, diagnosis.NoStatusYet},
		"one on other computed names":   {read(template(nameLine+"config-{{ .x }}"+readyLine), ours), widget, diagnosis.NoStatusYet},
		"one that is only ever False":   {read(template(nameLine+"it"+strings.Replace(readyLine, "True", "False", 1)), ours), widget, diagnosis.NoStatusYet},
		"one in a comment":              {read(template(nameLine+"it\n# "+readyLine[1:]), ours), widget, diagnosis.NoStatusYet},
		"templates that we cannot see":  {read(step("compose", "gotemplating.fn.crossplane.io", "source: FileSystem"), ours), widget, diagnosis.UnknownStepMayMark},
		"KCL with an annotation":        {read(kclStep(`a = {"krm.kcl.dev/ready" = "True"}`), ours), widget, diagnosis.AnnotationMayMark},
		"KCL without one":               {read(kclStep("items = []"), ours), widget, diagnosis.NoStatusYet},
		"KCL from a registry":           {read(kclStep("oci://example.org/module?tag=1"), ours), widget, diagnosis.UnknownStepMayMark},
		"an unknown function":           {read(custom, ours), readyBucket, diagnosis.UnknownStepMayMark},

		"the first of our steps marks it":  {read(compose, oursWith("resources: [{kind: Widget}]"), ours), widget, diagnosis.MarkedByThisStep},
		"the first of our steps awaits it": {read(compose, oursWith("resources: [{kind: Widget, readyConditions: [A]}]"), ours), widget, diagnosis.AwaitsRuleConditions},
		"none of our steps":                {read(compose, auto), role, diagnosis.StepAbsent},
	} {
		t.Run(name, func(t *testing.T) {
			if got := diagnose(tc.pipeline, tc.object)[0]; got.Cause != tc.want {
				t.Errorf("got %s: %s", got.State(), got.Message())
			}
		})
	}
}

func TestAFunctionIsKnownByItsPackage(t *testing.T) {
	composition := testkit.Object("spec: {pipeline: [{step: a, functionRef: {name: readiness}}]}")
	if got := diagnose(Read(composition, Installed{"readiness": "function-auto-ready:v0.7.0"}), readyBucket)[0]; got.State() != diagnosis.Ready {
		t.Errorf("got %s: %s", got.State(), got.Message())
	}
}

func TestAnOldAutoReadyHasNoChecks(t *testing.T) {
	const celRule = ", input: {celHealthCheckCustomization: {example.org_v1_Widget: x}}"
	for name, tc := range map[string]struct {
		tag, input, object string
		want               *diagnosis.Cause
	}{
		"v0.5":                {":v0.5.2", "", deployment, diagnosis.AutoReadyTooOld},
		"with a digest":       {":v0.2.1@sha256:abc", "", secret, diagnosis.AutoReadyTooOld},
		"on Ready=True":       {":v0.5.2", "", readyBucket, diagnosis.MarkedOnReadyTrue},
		"v0.6":                {":v0.6.0", "", deployment, diagnosis.AwaitsAutoReady},
		"v0.10":               {":v0.10.0", "", deployment, diagnosis.AwaitsAutoReady},
		"v1":                  {":v1.0.0", "", deployment, diagnosis.AwaitsAutoReady},
		"a digest alone":      {"@sha256:abc", "", deployment, diagnosis.AwaitsAutoReady},
		"a build of a branch": {":v0.0.0-20260101-abc", "", deployment, diagnosis.AwaitsAutoReady},
		"CEL on v0.6":         {":v0.6.7", celRule, widget, diagnosis.AutoReadyTooOld},
		"CEL on v0.7":         {":v0.7.0", celRule, widget, diagnosis.AwaitsCELRule},
	} {
		t.Run(name, func(t *testing.T) {
			p := Read(testkit.Object("spec: {pipeline: [{functionRef: {name: a}"+tc.input+"}]}"), Installed{"a": "function-auto-ready" + tc.tag})
			if got := diagnose(p, tc.object)[0]; got.Cause != tc.want {
				t.Errorf("got %s: %s", got.State(), got.Message())
			}
		})
	}
}
