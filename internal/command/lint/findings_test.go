package lint

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestLint(t *testing.T) {
	holdLine := strings.Replace(steps.ReadyLine, "True", "False", 1)
	aRole, again := composing("rbac.authorization.k8s.io/v1", "Role", ""), strings.Replace(steps.Ours, "ours", "again", 1)
	statusOnly := steps.Template("kind: App\nstatus: {a: b}\n")
	resetting := steps.Step("sequence", "sequencer.fn.crossplane.io", "resetCompositeReadiness: true")
	for name, tc := range map[string]struct {
		p    *pipeline.Pipeline
		want string
		says string
	}{
		"the usual order":                           {read(steps.LoadEnv, steps.Compose, steps.Auto, steps.Ours, steps.Sequence), "", ""},
		"a gate between two uses":                   {read(steps.Compose, steps.Auto, steps.Ours, steps.Compose, steps.Auto, steps.Ours), "", ""},
		"a repeat after the sequencer":              {read(steps.Compose, steps.Auto, steps.Ours, steps.Sequence, steps.Ours), "", ""},
		"auto-ready again at the end":               {read(steps.Compose, steps.Auto, steps.Ours, steps.Auto), "", ""},
		"a later template that only sets status":    {read(steps.Compose, steps.Auto, steps.Ours, statusOnly), "", ""},
		"later KCL that only sets status":           {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL("items = [{**dxr, status.a = oxr.metadata.name}]")), "", ""},
		"later patches that state their check":      {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it, readinessChecks: [{type: MatchCondition}]}")), "", ""},
		"later patches, and our step again":         {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}"), steps.Ours), "", ""},
		"later KCL that reads metadata":             {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL("metadata = oxr.metadata\nif metadata.name == \"a\" and oxr.metadata.labels:\n  region = ocds.a.Resource.spec.forProvider.region")), "", ""},
		"a later template with a name in a comment": {read(steps.Compose, steps.Auto, steps.Ours, steps.Template("  # "+steps.NameLine+"it\n")), "", ""},
		"a sequencer that only orders deletion":     {read(steps.Compose, steps.Auto, steps.Step("sequence", "sequencer.fn.crossplane.io", "rules: [{deleteOnly: true}]"), steps.Ours), "", ""},
		"an annotation that is only ever False":     {read(steps.Template(strings.Replace(steps.ReadyLine, "True", "False", 1)), steps.Auto, steps.Ours), "", ""},
		"rules with autoDetect":                     {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{name: a, when: Exists}, {name: '*'}]")), "", ""},
		"a patch with only our step":                {pipeline.Read(testkit.Object("spec: {pipeline: ["+steps.Ours+"]}"), nil), "", ""},

		"a patch with an invalid input":          {pipeline.Read(testkit.Object("spec: {pipeline: ["+steps.OursWith("ttl: x")+"]}"), nil), "error InvalidInput ours", "ttl"},
		"the mode Resources":                     {pipeline.Read(testkit.Object("spec: {compositeTypeRef: {}, mode: Resources, pipeline: ["+steps.Ours+"]}"), nil), "error PipelineIgnored", "mode: Pipeline"},
		"that mode, implied":                     {pipeline.Read(testkit.Object("spec: {compositeTypeRef: {}, resources: [], pipeline: ["+steps.Ours+"]}"), nil), "error PipelineIgnored", ""},
		"a sequencer with one rule for creation": {read(steps.Compose, steps.Auto, steps.Step("sequence", "sequencer.fn.crossplane.io", "rules: [{deleteOnly: true}, {}]"), steps.Ours), "error AfterSequencer ours", ""},
		"later KCL with a managed resource":      {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL(`items = [{spec.forProvider.region = "a"}, {status.a = 1}]`)), "warning ComposedLater ours", ""},

		"later patches with no base":              {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}")), "warning MarksErased ours", `repeat it, with its input, after step "patch"`},
		"a later template that we can't see":      {read(steps.Compose, steps.Auto, steps.Ours, steps.Step("files", "gotemplating.fn.crossplane.io", "source: FileSystem")), "warning ComposedLater ours", ""},
		"a later KCL module":                      {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL("oci://example.org/module")), "warning ComposedLater ours", ""},
		"later KCL that may write the XR":         {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL(`items = [{metadata.name = oxr.metadata.name, status.a = 1}]`)), "warning ComposedLater ours", ""},
		"auto-ready late for what may be nothing": {read(steps.Compose, steps.Auto, steps.KCL("oci://example.org/module"), steps.Ours, steps.Auto), "warning BeforeAutoReady ours", ""},
		"rules without autoDetect":                {read(steps.Compose, steps.Auto, steps.OursWith("resources: [{kind: A}]")), "warning KnownKindsOff ours", "autoDetect: None"},
		"a rule that marks everything":            {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{apiVersion: '*/*', kind: '*', when: Exists}]")), "warning MarksEverything ours", "resources[0]"},
		"an annotation that is computed":          {read(steps.Template(strings.Replace(steps.ReadyLine, `"True"`, `{{ if .a }}"False"{{ else }}"True"{{ end }}`, 1)), steps.Auto, steps.Ours), "warning ReadyAnnotation compose", ""},
		"one in KCL":                              {read(steps.KCL(`a = {"krm.kcl.dev/ready" = "False" if b else "True"}`), steps.Auto, steps.Ours), "warning ReadyAnnotation kcl", ""},
		"a later unknown function":                {read(steps.Compose, steps.Auto, steps.Ours, steps.Custom), "", ""},
		"patch-and-transform without auto-ready":  {read(steps.Patches("{name: it, base: {}}"), steps.Ours), "", ""},
		"no step of ours":                         {read(steps.Template(steps.ReadyLine)), "", ""},

		"an invalid input":                   {read(steps.Compose, steps.Auto, steps.OursWith("resources: [{knd: A}]")), "error InvalidInput ours", "resources[0].knd"},
		"an unrendered input":                {read(steps.Compose, steps.Auto, steps.OursWith(`autoDetect: "{{ .Values.mode }}"`)), "error InvalidInput ours", "render it first"},
		"the second of two inputs":           {read(steps.Compose, steps.Auto, steps.Ours, steps.Step("again", "alwaysready.fn.crossplane.io", "ttl: x")), "error InvalidInput again", "ttl"},
		"first":                              {read(steps.Ours, steps.Compose, steps.Auto), "error StepIsFirst ours", `move it, so that it runs after step "auto"`},
		"a later template":                   {read(steps.Compose, steps.Auto, steps.Ours, composing("v1", "Secret", "")), "error ComposedLater ours", `repeat it, with its input, after step "compose"`},
		"later KCL":                          {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL(`items = [{metadata.name = "a"}]`)), "warning ComposedLater ours", `step "kcl"`},
		"later patches":                      {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it, base: "+role+"}")), "error ComposedLater ours", `step "patch"`},
		"before auto-ready":                  {read(steps.Compose, steps.Ours, steps.Auto), "warning BeforeAutoReady ours", `move it after step "auto"`},
		"before auto-ready, the second time": {read(steps.Compose, steps.Auto, steps.Ours, steps.Compose, steps.Ours, steps.Auto), "warning BeforeAutoReady ours", ""},
		"after the sequencer":                {read(steps.Compose, steps.Auto, steps.Sequence, steps.Ours), "error AfterSequencer ours", "can turn Ready without them"},
		"after one that resets readiness":    {read(steps.Compose, steps.Auto, resetting, steps.Ours), "error AfterSequencer ours", "stays unready"},

		"a check that our step respects":             {read(steps.Checked("base: "+secret), steps.Ours), "", ""},
		"one that auto-ready overrides":              {read(steps.Checked("base: "+secret), steps.Auto, steps.Ours), "warning OverridesCheck auto", "docs/pipelines.md"},
		"one on what may report Ready":               {read(steps.Checked("base: "+widget), steps.Auto, steps.Ours), "warning OverridesCheck auto", `"it"`},
		"one on what auto-ready never marks":         {read(steps.Checked("base: "+role), steps.Auto, steps.Ours), "", ""},
		"one that a later patch keeps":               {read(steps.Checked("base: "+secret), steps.Patches("{name: it}"), steps.Ours), "", ""},
		"one that a later patch overrides":           {read(steps.Checked("base: "+bucket), steps.Patches("{name: it}"), steps.Ours), "warning OverridesCheck patch", "repeat the check in this step"},
		"one that is kept, and then overridden":      {read(steps.Checked("base: "+secret), steps.Patches("{name: it}"), steps.Auto, steps.Ours), "warning OverridesCheck auto", ""},
		"one in a function with our name in its own": {read(strings.Replace(steps.Checked("base: "+secret), "renamed", "always-ready-pt", 1), steps.Auto, steps.Ours), "warning OverridesCheck auto", ""},
		"one that was given to our function":         {read(steps.Compose, steps.Auto, strings.Replace(steps.Checked(""), "renamed", "function-always-ready", 1)), "error InvalidInput patch", ""},
		"one that is repeated after auto-ready":      {read(steps.Checked("base: "+secret), steps.Auto, steps.Checked(""), steps.Ours), "", ""},

		"a later name in a template's comment": {read(steps.Compose, steps.Auto, steps.Ours, steps.Template("{{- /* No\nsetResourceNameAnnotation */ -}}")), "", ""},
		"one in a trailing comment":            {read(steps.Compose, steps.Auto, steps.Ours, steps.Template("a: 'b' # "+steps.NameLine+"it\n")), "", ""},
		"one after a # in a string":            {read(steps.Compose, steps.Auto, steps.Ours, steps.Template(`{apiVersion: v1, kind: Secret, a: "b #c", metadata: {annotations: {`+steps.NameLine+"it} } }")), "error ComposedLater ours", ""},
		"later KCL that reads its parameters":  {read(steps.Compose, steps.Auto, steps.Ours, steps.KCL(`metadata = option("params").oxr.metadata`)), "", ""},
		"a later Bucket that marks itself":     {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: b, base: "+bucket+"}")), "", ""},
		"a later Role with a check":            {read(steps.Compose, steps.Auto, steps.Ours, steps.Checked("base: "+role)), "", ""},
		"a later Bucket, and auto-ready":       {read(steps.Compose, steps.Auto, steps.Ours, composing("s3.example.org/v1", "Bucket", "spec: {forProvider: {}}"), steps.Auto), "", ""},
		"a later Secret, and auto-ready":       {read(steps.Compose, steps.Auto, steps.Ours, composing("v1", "Secret", ""), steps.Auto), "", ""},
		"a later Role, and auto-ready":         {read(steps.Compose, steps.Auto, steps.Ours, composing("rbac.authorization.k8s.io/v1", "Role", ""), steps.Auto), "error ComposedLater ours", ""},
		"a later kind that we don't know":      {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: w, base: "+widget+"}")), "warning ComposedLater ours", ""},
		"one that a rule selects":              {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{kind: Widget}]"), steps.Patches("{name: w, base: "+widget+"}")), "warning ComposedLater ours", ""},
		"one that nothing else could mark":     {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{kind: Widget}]"), composing("example.org/v1", "Widget", "")), "error ComposedLater ours", ""},
		"a repeat goes after auto-ready":       {read(steps.Compose, steps.Auto, steps.Ours, steps.Patches("{name: it}"), steps.Auto), "warning MarksErased ours", `after step "auto"`},

		"an early run that serves a gate":      {read(aRole, steps.Ours, steps.Gate, steps.Auto, again), "", ""},
		"a last run that serves a sequencer":   {read(aRole, steps.Ours, steps.Sequence, steps.Auto), "warning BeforeAutoReady ours", `keep it, as step "sequence"`},
		"a gate with no run":                   {read(aRole, steps.Gate, steps.Auto, steps.Ours), "warning AfterGate ours", `with its input, directly before step "gate".`},
		"a second sequencer with none":         {read(aRole, steps.Ours, steps.Sequence, steps.Patches("{name: it}"), steps.Sequence, again), "warning AfterGate again", ""},
		"every reader gets a place":            {read(aRole, steps.Sequence, steps.Ours, steps.Gate, steps.Auto), "warning BeforeAutoReady ours, error AfterSequencer ours, warning ComposedLater ours", `directly before step "sequence" and after step "auto"`},
		"a step that only may be a gate":       {read(aRole, steps.Auto, steps.Custom, steps.Ours), "", ""},
		"a rule in the last run":               {read(aRole, steps.Auto, steps.OursWith("ttl: 1m, exclude: [{name: a}]"), again), "warning InputsDiffer again", "the same input"},
		"inputs that differ only in their ttl": {read(aRole, steps.Auto, steps.OursWith("ttl: 1m"), again), "", ""},
		"a first run beside a later one":       {read(steps.Ours, aRole, again), "error StepIsFirst ours", "delete this run"},

		"a later Bucket that nothing marks":    {read(steps.Compose, steps.Auto, steps.Ours, composing("s3.example.org/v1", "Bucket", "spec:\n  forProvider: {}")), "warning NoAutoReady ours", `composes "it"`},
		"a template after patch-and-transform": {read(steps.Patches("{name: b, base: "+bucket+"}"), steps.Compose, steps.Ours), "warning NoAutoReady ours", `after step "compose"`},
		"a template that it lists":             {read(steps.Compose, steps.Patches("{name: it}"), steps.Ours), "", ""},
		"a workload that it lists":             {read(steps.Patches("{name: web, base: {apiVersion: apps/v1, kind: Deployment}}"), steps.Ours), "warning NoAutoReady ours", `"web"`},
		"only known kinds, and no auto-ready":  {read(composing("v1", "Secret", ""), steps.Ours), "", ""},

		"an annotation that always marks": {read(steps.Template(steps.NameLine+"it"+steps.ReadyLine), steps.Ours), "warning ReadyAnnotation compose", `on "it", which decides before function-always-ready can, even`},
		"one under a condition":           {read(steps.Template(steps.NameLine+"it-{{ .a }}\n{{- if .healthy }}"+steps.ReadyLine+"{{ end }}"), steps.Ours), "warning ReadyAnnotation compose", `from "it-*". While that is absent, function-always-ready may give`},

		"a later kind that is computed":    {read(steps.Compose, steps.Auto, steps.Ours, composing("v1", "{{ .kind }}", "")), "warning ComposedLater ours", "can't tell"},
		"a later Secret in a helper":       {read(steps.Compose, steps.Auto, steps.Ours, steps.Template(`{{ define "a" }}`+"\napiVersion: v1\nkind: Secret\n"+steps.NameLine+"it\n{{ end }}")), "warning ComposedLater ours", ""},
		"one under a wildcard":             {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{name: '*'}]"), composing("v1", "{{ .kind }}", "")), "warning ComposedLater ours", ""},
		"one that a rule names":            {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{name: it}]"), composing("v1", "{{ .kind }}", "")), "warning ComposedLater ours", ""},
		"a resource that is held at False": {read(steps.Template(steps.NameLine+"it"+holdLine), steps.Ours), "", ""},
		"one that is held only at times":   {read(steps.Template(steps.NameLine+"it\n{{ if .a }}"+holdLine+"{{ end }}"), steps.Ours), "warning NoAutoReady ours", ""},

		"readyConditions for a route's kind":  {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{kind: grpcroute, readyConditions: [Accepted]}]")), "warning RuleMatchesNothing ours", "status.parents"},
		"those for a route's name":            {read(composing("gateway.networking.k8s.io/v1", "HTTPRoute", ""), steps.Auto, steps.OursWith("autoDetect: None, resources: [{name: it, readyConditions: [Accepted]}]")), "warning RuleMatchesNothing ours", ""},
		"those for another kind of route":     {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{apiVersion: serving.knative.dev, kind: Route, readyConditions: [A]}]")), "", ""},
		"a route that only has to exist":      {read(steps.Compose, steps.Auto, steps.OursWith("autoDetect: None, resources: [{kind: HTTPRoute, when: Exists}]")), "", ""},
		"resources and no steps, in any mode": {pipeline.Read(testkit.Object("{spec: {compositeTypeRef: {}, mode: Pipeline, resources: []}}"), nil), "warning LegacyComposition", ""},

		"no auto-ready":          {read(steps.Compose, steps.Ours), "warning NoAutoReady ours", "add function-auto-ready"},
		"a rule for core/v1":     {read(steps.Compose, steps.Auto, steps.OursWith("exclude: [{apiVersion: core/v1}]")), "warning RuleMatchesNothing ours", "write v1"},
		"a ready annotation":     {read(composing("v1", "Secret", steps.AlwaysTrue), steps.Auto, steps.Ours), "warning ReadyAnnotation compose", "Fix: remove it"},
		"one, and no auto-ready": {read(steps.Template(steps.NameLine+"it\n---"+steps.ReadyLine), steps.Ours), "warning NoAutoReady ours, warning ReadyAnnotation compose", "Fix: keep it until"},
		"a None check":           {read(steps.Patches("{name: it, readinessChecks: [{type: None}]}"), steps.Ours), "warning NoneCheck patch", "that reports Ready, which patch-and-transform then waits for"},
		"a legacy Composition":   {pipeline.Read(testkit.Object("{metadata: {name: c}, spec: {compositeTypeRef: {}, resources: []}}"), nil), "warning LegacyComposition", "runs no function"},
	} {
		t.Run(name, func(t *testing.T) {
			var found []string
			printed := ""
			for _, f := range Check(tc.p) {
				found = append(found, strings.TrimSpace(string(f.Severity)+" "+f.Reason+" "+f.Step))
				printed += f.String()
			}
			if got := strings.Join(found, ", "); got != tc.want || !strings.Contains(printed, tc.says) {
				t.Errorf("got %q: %s\nwant %q, saying %q", got, printed, tc.want, tc.says)
			}
		})
	}
}

func TestNoFixAddsAMarkPastAnObstacle(t *testing.T) {
	checked, off := composing("v1", "Secret", steps.TrueOrNone), steps.OursWith("resources: [{kind: A}]")
	for reason, each := range map[string][]string{
		"StepIsFirst":    {steps.Ours, checked},
		"AfterGate":      {checked, steps.Gate, steps.Auto, steps.Ours},
		"AfterSequencer": {checked, steps.Sequence, steps.Ours},
		"ComposedLater":  {steps.LoadEnv, steps.Ours, checked, composing("v1", "Secret", "")},
		"MarksErased":    {checked, steps.Ours, steps.Patches("{name: other}")},
		"KnownKindsOff":  {checked, off},
	} {
		found := Check(read(each...))
		i := slices.IndexFunc(found, func(f Finding) bool { return f.Reason == reason })
		if i < 0 || !strings.Contains(found[i].Fix, "is not safe yet, as step \"compose\" may withhold") {
			t.Errorf("%s: got %v", reason, found)
		}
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
			if got := Check(read(steps.Compose, steps.Auto, steps.OursWith("exclude: [{"+tc.rule+"}]"))); (len(got) > 0) != tc.unmatchable {
				t.Errorf("got %+v", got)
			}
		})
	}
}

// composing is a template that states the type of the resource "it".
func composing(apiVersion, kind, fields string) string {
	return steps.Template("apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n  annotations:\n    " + steps.NameLine + "it\n" + fields)
}

func read(each ...string) *pipeline.Pipeline {
	return pipeline.Read(steps.Composition(each...), nil)
}

const (
	widget = "{apiVersion: example.org/v1, kind: Widget}"
	role   = "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role}"
	bucket = "{apiVersion: s3.example.org/v1, kind: Bucket, spec: {forProvider: {}}}"
	secret = "{apiVersion: v1, kind: Secret}"
)

func TestComposedLaterIsAnErrorOnlyIfCertain(t *testing.T) {
	for name, tc := range testkit.LaterTemplates {
		found := Check(read(steps.Compose, steps.Auto, steps.OursWith(tc.Input), steps.Template(tc.Template)))
		if isAnError := slices.ContainsFunc(found, func(f Finding) bool { return f.Severity == Error }); isAnError != tc.IsCertain {
			t.Errorf("%s: got %v", name, found)
		}
	}

	aRole := composing("rbac.authorization.k8s.io/v1", "Role", "")
	for name, later := range map[string][]string{
		"a Service may be a LoadBalancer": {composing("v1", "Service", "spec: {type: LoadBalancer}")},
		"a later step gives it a check":   {aRole, steps.Patches("{name: it, readinessChecks: [{type: None}]}")},
		"a later step may mark it":        {aRole, steps.Custom},
		"its input states no source":      {strings.Replace(aRole, "source: Inline, ", "", 1)},
		"an entry may not run":            {steps.Patches("{name: it, condition: x, base: " + role + "}")},
	} {
		p := read(append([]string{steps.Compose, steps.Auto, steps.Ours}, later...)...)
		found := lintMarks(p, fixesFor(p))
		if len(found) != 1 || found[0].Reason != "ComposedLater" || found[0].Severity != Warning {
			t.Errorf("%s: got %v", name, found)
		}
	}
}
