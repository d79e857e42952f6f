package diagnosis

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestWhatOtherStepsMark(t *testing.T) {
	cel := func(fields string) string { return steps.Step("auto", "autoready.fn.crossplane.io", fields) }
	for name, tc := range map[string]struct {
		p      *pipeline.Pipeline
		object string
		want   *Cause
	}{
		"auto-ready on Ready=True":         {read(steps.Compose, steps.Auto, steps.Ours), readyBucket, MarkedByAnotherStep},
		"auto-ready on existence":          {read(steps.Compose, steps.Auto), "{apiVersion: v1, kind: Service}", MarkedByAnotherStep},
		"auto-ready on a LoadBalancer":     {read(steps.Compose, steps.Auto), "{apiVersion: v1, kind: Service, spec: {type: LoadBalancer}}", AwaitsAutoReady},
		"auto-ready on a workload":         {read(steps.Compose, steps.Auto, steps.Ours), aDeployment, AwaitsAutoReady},
		"a version that it does not check": {read(steps.Compose, steps.Auto, steps.Ours), "{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler}", HealthNotJudged},
		"no auto-ready for Ready=True":     {read(steps.LoadEnv, steps.Compose, steps.Ours, steps.Sequence), readyBucket, AutoReadyAbsent},
		"no auto-ready for a workload":     {read(steps.Compose, steps.Ours), aDeployment, AutoReadyAbsent},
		"a CEL rule for its type":          {read(steps.Compose, cel("celHealthCheckCustomization: {example.org_v1_Widget: x}"), steps.Ours), aWidget, AwaitsCEL},
		"a CEL rule for another version":   {read(steps.Compose, cel("celHealthCheckCustomization: {example.org_v2_Widget: x}"), steps.Ours), aWidget, MayNeverHaveStatus},
		"CEL rules from the context":       {read(steps.Compose, cel("celHealthCheckCustomizationFrom: a.b"), steps.Ours), aWidget, OtherStepMayMark},

		"patch-and-transform by default":   {read(steps.Patches("{name: it}"), steps.Ours), readyBucket, MarkedByAnotherStep},
		"its default on no status":         {read(steps.Patches("{name: it}"), steps.Ours), aWidget, MayNeverHaveStatus},
		"its None check":                   {read(steps.Patches("{name: it, readinessChecks: [{type: None}]}"), steps.Ours), aWidget, MarkedByAnotherStep},
		"its other checks":                 {read(steps.Patches("{name: it, readinessChecks: [{type: None}, {type: MatchString}]}"), steps.Ours), aWidget, AwaitsCheck},
		"its default, written out":         {read(steps.Patches(`{name: it, readinessChecks: [{type: MatchCondition, matchCondition: {type: Ready, status: "True"}}]}`)), aRole, StepAbsent},
		"another condition":                {read(steps.Patches(`{name: it, readinessChecks: [{type: MatchCondition, matchCondition: {type: Ready, status: "False"}}]}`)), readyBucket, AwaitsCheck},
		"a check that existence passes":    {read(steps.Patches("{name: it, readinessChecks: [{type: NonEmpty, fieldPath: metadata.uid}]}")), aRole, MarkedByAnotherStep},
		"a check before our step":          {read(steps.Checked("base: {}"), steps.Ours), aSecret, AwaitsCheck},
		"auto-ready's mark over a check":   {read(steps.Checked("base: {}"), steps.Auto), aSecret, MarkedByAnotherStep},
		"a check after both":               {read(steps.Compose, steps.Auto, steps.Ours, steps.Checked("")), aSecret, AwaitsCheck},
		"a patch after our mark":           {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")), aRole, MarkDropped},
		"a patch after auto-ready's check": {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")), aDeployment, AutoReadyMarkDropped},
		"a patch of what reports Ready":    {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")), readyBucket, MarkedByAnotherStep},
		"a patch between two of our steps": {read(steps.Compose, steps.OursWith("resources: [{kind: Widget}]"), steps.Patches("{name: it}"), steps.Ours), aWidget, MayNeverHaveStatus},
		"a template after our step":        {read(steps.Template(steps.NameLine+"other\n"), steps.Ours, steps.Compose), aRole, MarkDropped},
		"one that writes it again":         {read(steps.Compose, steps.Ours, steps.Compose), aRole, MarkDropped},
		"one that may write it again":      {read(steps.Compose, steps.Ours, steps.Template("{{ if .a }}"+steps.NameLine+"it\n{{ end }}")), aRole, MarkMayBeDropped},
		"one that may compute its name":    {read(steps.Compose, steps.Ours, steps.Template(steps.NameLine+"{{ .x }}")), aRole, MarkedByThisStep},
		"a name that is put in a dict":     {read(steps.Template(`{{ dict "gotemplating.fn.crossplane.io/composition-resource-name" .name }}`), steps.Ours, steps.Template(steps.NameLine+"{{ .x }}")), aRole, MarkedByThisStep},
		"a template after a check":         {read(steps.Checked("base: {}"), steps.Compose, steps.Ours), aRole, AwaitsCheck},
		"a mode that runs no function":     {pipeline.Read(testkit.Object("spec: {resources: [{name: it}], pipeline: ["+steps.Ours+"]}"), nil), aRole, RunsNoFunction},
		"another step's resource":          {read(steps.Patches("{name: other}"), steps.Compose, steps.Ours), readyBucket, AutoReadyAbsent},

		"an annotation on it":               {read(steps.Template(steps.NameLine+"it"+steps.ReadyLine), steps.Ours), aWidget, OtherStepMayMark},
		"one on a name from a function":     {read(steps.Template(`{{ setResourceNameAnnotation "it" }}`+steps.ReadyLine), steps.Ours), aWidget, OtherStepMayMark},
		"one on a computed name":            {read(steps.Template(steps.NameLine+"i{{ .x }}"+steps.ReadyLine), steps.Ours), aWidget, OtherStepMayMark},
		"one on computed names of its kind": {read(steps.Template("apiVersion: example.org/v2\nkind: Widget\n"+steps.NameLine+"{{ .x }}"+steps.ReadyLine), steps.Ours), aWidget, OtherStepMayMark},
		"one on those of another kind":      {read(steps.Template("apiVersion: v1\nkind: Secret\n"+steps.NameLine+"{{ .x }}"+steps.ReadyLine), steps.Ours), aWidget, MayNeverHaveStatus},
		"one on a wholly computed name":     {read(steps.Template(steps.NameLine+`"{{ .x }}"`+steps.ReadyLine), steps.Ours), aWidget, OtherStepMayMark},
		"one in a helper":                   {read(steps.Template(`{{ define "ready" }}`+steps.ReadyLine+"{{ end }}\n"+steps.NameLine+"other\n"), steps.Ours), aWidget, OtherStepMayMark},
		"one on another resource":           {read(steps.Template(steps.NameLine+"i"+steps.ReadyLine+"---\n"+steps.NameLine+"it\n"), steps.Ours), aWidget, MayNeverHaveStatus},
		"one on other computed names":       {read(steps.Template(steps.NameLine+"config-{{ .x }}"+steps.ReadyLine), steps.Ours), aWidget, MayNeverHaveStatus},
		"one that is only ever False":       {read(steps.Template(steps.NameLine+"it"+strings.Replace(steps.ReadyLine, "True", "False", 1)), steps.Ours), aWidget, AnnotationMayHold},
		"one in a comment":                  {read(steps.Template(steps.NameLine+"it\n# "+steps.ReadyLine[1:]), steps.Ours), aWidget, MayNeverHaveStatus},
		"templates that we cannot see":      {read(steps.Step("compose", "gotemplating.fn.crossplane.io", "source: FileSystem"), steps.Ours), aWidget, OtherStepMayMark},
		"KCL with an annotation":            {read(steps.KCL(`a = {"krm.kcl.dev/ready" = "True"}`), steps.Ours), aWidget, OtherStepMayMark},
		"KCL without one":                   {read(steps.KCL("items = []"), steps.Ours), aWidget, MayNeverHaveStatus},
		"KCL from a registry":               {read(steps.KCL("oci://example.org/module?tag=1"), steps.Ours), aWidget, OtherStepMayMark},
		"an unknown function":               {read(steps.Custom, steps.Ours), readyBucket, OtherStepMayMark},

		"the first of our steps marks it":  {read(steps.Compose, steps.OursWith("resources: [{kind: Widget}]"), steps.Ours), aWidget, MarkedByThisStep},
		"the first of our steps awaits it": {read(steps.Compose, steps.OursWith("resources: [{kind: Widget, readyConditions: [A]}]"), steps.Ours), aWidget, AwaitsRuleConditions},
		"none of our steps":                {read(steps.Compose, steps.Auto), aRole, StepAbsent},
	} {
		t.Run(name, func(t *testing.T) {
			if got := fromFiles(tc.p, tc.object)[0]; got.Cause != tc.want {
				t.Errorf("got %s: %s", got.State(), got.Message())
			}
		})
	}
}

func TestAFunctionIsKnownByItsPackage(t *testing.T) {
	composition := testkit.Object("spec: {pipeline: [{step: a, functionRef: {name: readiness}}]}")
	if got := fromFiles(pipeline.Read(composition, pipeline.Installed{"readiness": "function-auto-ready:v0.7.0"}), readyBucket)[0]; got.State() != Ready {
		t.Errorf("got %s: %s", got.State(), got.Message())
	}
}

func TestAnOldAutoReadyHasNoChecks(t *testing.T) {
	const celRule = ", input: {celHealthCheckCustomization: {example.org_v1_Widget: x}}"
	for name, tc := range map[string]struct {
		tag, input, object string
		want               *Cause
	}{
		"v0.5":                {":v0.5.2", "", aDeployment, AutoReadyTooOld},
		"with a digest":       {":v0.2.1@sha256:abc", "", aSecret, AutoReadyTooOld},
		"on Ready=True":       {":v0.5.2", "", readyBucket, MarkedByAnotherStep},
		"v0.6":                {":v0.6.0", "", aDeployment, AwaitsAutoReady},
		"v0.10":               {":v0.10.0", "", aDeployment, AwaitsAutoReady},
		"v1":                  {":v1.0.0", "", aDeployment, AwaitsAutoReady},
		"a digest alone":      {"@sha256:abc", "", aDeployment, AwaitsAutoReady},
		"a build of a branch": {":v0.0.0-20260101-abc", "", aDeployment, AwaitsAutoReady},
		"CEL on v0.6":         {":v0.6.7", celRule, aWidget, AutoReadyTooOld},
		"CEL on v0.7":         {":v0.7.0", celRule, aWidget, AwaitsCEL},
	} {
		t.Run(name, func(t *testing.T) {
			p := pipeline.Read(testkit.Object("spec: {pipeline: [{functionRef: {name: a}"+tc.input+"}]}"), pipeline.Installed{"a": "function-auto-ready" + tc.tag})
			if got := fromFiles(p, tc.object)[0]; got.Cause != tc.want {
				t.Errorf("got %s: %s", got.State(), got.Message())
			}
		})
	}
}

func TestResourcesThatNoInputLists(t *testing.T) {
	off := steps.OursWith("autoDetect: None")
	for name, tc := range map[string]struct {
		p      *pipeline.Pipeline
		object string
	}{
		"shop-connection-secret": {read(steps.Patches("{name: it, connectionDetails: [{name: a}]}"), off), aSecret},
		"a-b-usage":              {read(steps.Compose, off, steps.Step("sequence", "sequencer.fn.crossplane.io", "enableDeletionSequencing: true")), "{apiVersion: protection.crossplane.io/v1beta1, kind: Usage}"},
	} {
		r := Resource{Resource: readiness.Resource{Name: name, Observed: testkit.Object(tc.object)}}
		if d := Assess(Knowledge{}, Group{Pipeline: tc.p, Resources: []Resource{r}})[0][0]; d.Cause != MarkedByAnotherStep {
			t.Errorf("%s is %s: %s", name, d.State(), d.Message())
		}
	}
}
