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
		"the usual order":                        {read(loadEnv, compose, auto, ours, sequence), "", ""},
		"a gate between two uses":                {read(compose, auto, ours, compose, auto, ours), "", ""},
		"a repeat after the sequencer":           {read(compose, auto, ours, sequence, ours), "", ""},
		"auto-ready again at the end":            {read(compose, auto, ours, auto), "", ""},
		"a later template that only sets status": {read(compose, auto, ours, statusOnly), "", ""},
		"later KCL that only sets status":        {read(compose, auto, ours, kclStep("items = [{**dxr, status.a = oxr.metadata.name}]")), "", ""},
		"later patches with no base":             {read(compose, auto, ours, patches("{name: it}")), "", ""},
		"a later unknown function":               {read(compose, auto, ours, custom), "", ""},
		"patch-and-transform without auto-ready": {read(patches("{name: it, base: {}}"), ours), "", ""},
		"no step of ours":                        {read(template(readyLine)), "", ""},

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

		"no auto-ready":          {read(compose, ours), "warning NoAutoReady ours", "add function-auto-ready"},
		"a rule for core/v1":     {read(compose, auto, oursWith("exclude: [{apiVersion: core/v1}]")), "warning RuleMatchesNothing ours", "write v1"},
		"a ready annotation":     {read(template(readyLine), auto, ours), "warning ReadyAnnotation compose", "Fix: remove the annotation"},
		"one, and no auto-ready": {read(template(readyLine), ours), "warning NoAutoReady ours, warning ReadyAnnotation compose", "add function-auto-ready first"},
		"a None check":           {read(patches("{name: it, readinessChecks: [{type: None}]}"), ours), "warning NoneCheck patch", `marks "it"`},
		"a legacy Composition":   {Read(testkit.Object("{metadata: {name: c}, spec: {resources: []}}"), nil), "warning LegacyComposition", "no pipeline"},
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
