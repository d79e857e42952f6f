package pipeline

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestLint(t *testing.T) {
	statusOnly := template("kind: App\nstatus: {a: b}\n")
	resetting := step("sequence", "sequencer.fn.crossplane.io", "resetCompositeReadiness: true")
	for name, tc := range map[string]struct {
		pipeline *Pipeline
		want     string
		says     string
	}{
		"the usual order":                           {read(loadEnv, compose, auto, ours, sequence), "", ""},
		"a gate between two uses":                   {read(compose, auto, ours, compose, auto, ours), "", ""},
		"a repeat after the sequencer":              {read(compose, auto, ours, sequence, ours), "", ""},
		"auto-ready again at the end":               {read(compose, auto, ours, auto), "", ""},
		"a later template that only sets status":    {read(compose, auto, ours, statusOnly), "", ""},
		"later KCL that only sets status":           {read(compose, auto, ours, kclStep("items = [{**dxr, status.a = oxr.metadata.name}]")), "", ""},
		"later patches that state their check":      {read(compose, auto, ours, patches("{name: it, readinessChecks: [{type: MatchCondition}]}")), "", ""},
		"later patches, and our step again":         {read(compose, auto, ours, patches("{name: it}"), ours), "", ""},
		"later KCL that reads metadata":             {read(compose, auto, ours, kclStep("metadata = oxr.metadata\nif metadata.name == \"a\" and oxr.metadata.labels:\n  region = ocds.a.Resource.spec.forProvider.region")), "", ""},
		"a later template with a name in a comment": {read(compose, auto, ours, template("  # "+nameLine+"it\n")), "", ""},
		"a sequencer that only orders deletion":     {read(compose, auto, step("sequence", "sequencer.fn.crossplane.io", "rules: [{deleteOnly: true}]"), ours), "", ""},
		"an annotation that is only ever False":     {read(template(strings.Replace(readyLine, "True", "False", 1)), auto, ours), "", ""},
		"rules with autoDetect":                     {read(compose, auto, oursWith("autoDetect: None, resources: [{name: a, when: Exists}, {name: '*'}]")), "", ""},
		"a patch with only our step":                {Read(testkit.Object("spec: {pipeline: ["+ours+"]}"), nil), "", ""},

		"a patch with an invalid input":          {Read(testkit.Object("spec: {pipeline: ["+oursWith("ttl: x")+"]}"), nil), "error InvalidInput ours", "ttl"},
		"the mode Resources":                     {Read(testkit.Object("spec: {compositeTypeRef: {}, mode: Resources, pipeline: ["+ours+"]}"), nil), "error PipelineIgnored", "mode: Pipeline"},
		"that mode, implied":                     {Read(testkit.Object("spec: {compositeTypeRef: {}, resources: [], pipeline: ["+ours+"]}"), nil), "error PipelineIgnored", ""},
		"a sequencer with one rule for creation": {read(compose, auto, step("sequence", "sequencer.fn.crossplane.io", "rules: [{deleteOnly: true}, {}]"), ours), "error AfterSequencer ours", ""},
		"later KCL with a managed resource":      {read(compose, auto, ours, kclStep(`items = [{spec.forProvider.region = "a"}, {status.a = 1}]`)), "error ComposedLater ours", ""},

		"later patches with no base":              {read(compose, auto, ours, patches("{name: it}")), "warning MarksErased ours", `move it after step "patch"`},
		"a later template that we can't see":      {read(compose, auto, ours, step("files", "gotemplating.fn.crossplane.io", "source: FileSystem")), "warning ComposedLater ours", ""},
		"a later KCL module":                      {read(compose, auto, ours, kclStep("oci://example.org/module")), "warning ComposedLater ours", ""},
		"later KCL that may write the XR":         {read(compose, auto, ours, kclStep(`items = [{metadata.name = oxr.metadata.name, status.a = 1}]`)), "warning ComposedLater ours", ""},
		"auto-ready late for what may be nothing": {read(compose, auto, kclStep("oci://example.org/module"), ours, auto), "warning BeforeAutoReady ours", ""},
		"rules without autoDetect":                {read(compose, auto, oursWith("resources: [{kind: A}]")), "warning KnownKindsOff ours", "autoDetect: None"},
		"a rule that marks everything":            {read(compose, auto, oursWith("autoDetect: None, resources: [{apiVersion: '*/*', kind: '*', when: Exists}]")), "warning MarksEverything ours", "resources[0]"},
		"an annotation that is computed":          {read(template(strings.Replace(readyLine, `"True"`, `{{ if .a }}"False"{{ else }}"True"{{ end }}`, 1)), auto, ours), "warning ReadyAnnotation compose", ""},
		"one in KCL":                              {read(kclStep(`a = {"krm.kcl.dev/ready" = "False" if b else "True"}`), auto, ours), "warning ReadyAnnotation kcl", ""},
		"a later unknown function":                {read(compose, auto, ours, custom), "", ""},
		"patch-and-transform without auto-ready":  {read(patches("{name: it, base: {}}"), ours), "", ""},
		"no step of ours":                         {read(template(readyLine)), "", ""},

		"an invalid input":                   {read(compose, auto, oursWith("resources: [{knd: A}]")), "error InvalidInput ours", "resources[0].knd"},
		"an unrendered input":                {read(compose, auto, oursWith(`autoDetect: "{{ .Values.mode }}"`)), "error InvalidInput ours", "render it first"},
		"the second of two inputs":           {read(compose, auto, ours, step("again", "alwaysready.fn.crossplane.io", "ttl: x")), "error InvalidInput again", "ttl"},
		"first":                              {read(ours, compose, auto), "error StepIsFirst ours", "move it after"},
		"a later template":                   {read(compose, auto, ours, compose), "error ComposedLater ours", `move it after step "compose"`},
		"later KCL":                          {read(compose, auto, ours, kclStep(`items = [{metadata.name = "a"}]`)), "error ComposedLater ours", `step "kcl"`},
		"later patches":                      {read(compose, auto, ours, patches("{name: it, base: {}}")), "error ComposedLater ours", `step "patch"`},
		"before auto-ready":                  {read(compose, ours, auto), "error BeforeAutoReady ours", `move it after step "auto"`},
		"before auto-ready, the second time": {read(compose, auto, ours, compose, ours, auto), "error BeforeAutoReady ours", ""},
		"after the sequencer":                {read(compose, auto, sequence, ours), "error AfterSequencer ours", "can turn Ready without them"},
		"after one that resets readiness":    {read(compose, auto, resetting, ours), "error AfterSequencer ours", "stays unready"},

		"a check that our step respects":        {read(checked("base: "+secret), ours), "", ""},
		"one that auto-ready overrides":         {read(checked("base: "+secret), auto, ours), "warning OverridesCheck auto", "repeat the check"},
		"one on what may report Ready":          {read(checked("base: "+widget), auto, ours), "warning OverridesCheck auto", `"it"`},
		"one on what auto-ready never marks":    {read(checked("base: "+role), auto, ours), "", ""},
		"one that is repeated after auto-ready": {read(checked("base: "+secret), auto, checked(""), ours), "", ""},

		"no auto-ready":          {read(compose, ours), "warning NoAutoReady ours", "add function-auto-ready"},
		"a rule for core/v1":     {read(compose, auto, oursWith("exclude: [{apiVersion: core/v1}]")), "warning RuleMatchesNothing ours", "write v1"},
		"a ready annotation":     {read(template(readyLine), auto, ours), "warning ReadyAnnotation compose", "Fix: remove it"},
		"one, and no auto-ready": {read(template(readyLine), ours), "warning NoAutoReady ours, warning ReadyAnnotation compose", "need function-auto-ready"},
		"a None check":           {read(patches("{name: it, readinessChecks: [{type: None}]}"), ours), "warning NoneCheck patch", `marks "it"`},
		"a legacy Composition":   {Read(testkit.Object("{metadata: {name: c}, spec: {compositeTypeRef: {}, resources: []}}"), nil), "warning LegacyComposition", "runs no function"},
	} {
		t.Run(name, func(t *testing.T) {
			var found []string
			printed := ""
			for _, f := range tc.pipeline.Lint() {
				found = append(found, strings.TrimSpace(string(f.Severity)+" "+f.Reason+" "+f.Step))
				printed += f.String()
			}
			if got := strings.Join(found, ", "); got != tc.want || !strings.Contains(printed, tc.says) {
				t.Errorf("got %q: %s\nwant %q, saying %q", got, printed, tc.want, tc.says)
			}
		})
	}
}

func TestUnmatchableFields(t *testing.T) {
	for name, tc := range map[string]struct {
		rule        string
		unmatchable bool
	}{
		"core/v1":                    {"apiVersion: core/v1", true},
		"a version alone":            {"apiVersion: v1beta1", true},
		"a regexp as group":          {`apiVersion: ".*.upbound.io"`, true},
		"a regexp as name":           {`name: "config-.*"`, true},
		"alternative names":          {`metadataName: "a|b"`, true},
		"a namespace in upper case":  {"namespace: Web", true},
		"v1":                         {"apiVersion: v1", false},
		"a group that starts core":   {"apiVersion: core.example.org/v1", false},
		"a star after a literal dot": {`metadataName: "buckets.*"`, false},
		"a namespace pattern":        {`namespace: "team-*"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := read(compose, auto, oursWith("exclude: [{"+tc.rule+"}]")).Lint(); (len(got) > 0) != tc.unmatchable {
				t.Errorf("got %+v", got)
			}
		})
	}
}
