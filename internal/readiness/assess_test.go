package readiness

import (
	"strings"
	"testing"
)

const (
	noStatusSchema  = "{properties: {spec: {}}}"
	statusSchema    = "{properties: {status: {}}}"
	anyFieldsSchema = "{properties: {spec: {}}, x-kubernetes-preserve-unknown-fields: true}"

	ruleForWidgets = `{apiVersion: "example.org", kind: "Widget"}`
)

func (r Resource) reported(report Report) Resource {
	r.Reported = report
	return r
}

// A stateCase is one resource, and all that must be said of it.
type stateCase struct {
	input    string
	env      Environment
	resource Resource

	state State
	says  string
	fix   string
}

func runStateCases(t *testing.T, cases map[string]stateCase) {
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := policy(t, tc.input).Assess([]Resource{tc.resource}, tc.env)[0]
			fix := ""
			if got.Fix != nil {
				fix = formatRule(got.Fix)
			}
			if got.State() != tc.state || !strings.Contains(got.Message(), tc.says) || fix != tc.fix {
				t.Errorf("\n got %s: %s %s\nwant %s: ...%s... %s", got.State(), got.Message(), fix, tc.state, tc.says, tc.fix)
			}
		})
	}
}

func TestStatesAfterAutoReady(t *testing.T) {
	var (
		env      = afterAutoReady
		judged   = beside(FromRequest, OtherSteps{Action: JudgesHealth})
		broad    = rules(`{name: "*"}`)
		other    = rules("{name: other}")
		awaiting = rules(`{name: "*", readyConditions: [Installed, Healthy]}`)
		excluded = "exclude: [{name: it}]"
	)
	runStateCases(t, map[string]stateCase{
		"marked by us":            {"", env, live(secret), Ready, "known kind", ""},
		"marked on Ready=True":    {"", env, live(bucket, isReady), Ready, "it has Ready=True, so another step marks it", ""},
		"marked on existence":     {other, beside(FromFiles, OtherSteps{Action: MarksOnExistence}), live(secret), Ready, "because it exists", ""},
		"excluded, but Ready":     {excluded, env, live(widget, isReady), Ready, "excluded by exclude[0]; it has Ready=True", ""},
		"not observed":            {"", env, Resource{Desired: joinObject(widget)}, Missing, "does not exist", ""},
		"decided earlier":         {"", env, Resource{Observed: joinObject(widget), Decided: true}, Unknown, "an earlier step", ""},
		"excluded, with no Ready": {excluded, env, live(widget), Unknown, "only another step could mark it", ""},

		"being deleted":                 {"", env, live(widget, isDeleting), Waiting, "being deleted", ""},
		"Ready=False":                   {"", env, live(widget, isUnready), Waiting, "its Ready condition is not True", ""},
		"a new managed resource":        {"", env, live(bucket), Waiting, "no Ready condition yet", ""},
		"one under a wildcard":          {broad, env, live(bucket, isSynced), Waiting, "resources[0] matches it, but this kind reports its own health", ""},
		"one with a bad annotation":     {"", env, live(bucket, annotation("x")), Waiting, "neither", ""},
		"a new Usage":                   {"", env, live("apiVersion: protection.crossplane.io/v1beta1, kind: Usage"), Waiting, "no Ready condition yet", ""},
		"a workload under a wildcard":   {broad, judged, live(statefulSet, "status: {replicas: 1}"), Waiting, "another step judges its health", ""},
		"readyConditions not yet there": {awaiting, env, live(provider, hasConditions("Installed=True")), Waiting, `once these conditions are True: "Healthy"`, ""},
		"a budget that failed to sync":  {"", env, live(budget, hasConditions("DisruptionAllowed=False=SyncFailed")), Waiting, "reports an error", ""},
		"a backup schedule in error":    {"", env, live(backup, "status: {error: bad}"), Waiting, "reports an error", ""},

		"a misspelt annotation":            {"", env, live(widget, annotation("ture")), Stuck, "correct it", ""},
		"an unquoted annotation":           {"", env, live(widget, annotation("true")), Stuck, "quote it", ""},
		"a known kind with detection off":  {other, env, live(budget), Stuck, "set autoDetect: KnownKinds", ""},
		"one under readyConditions":        {awaiting, env, live(budget), Stuck, "set autoDetect: KnownKinds", ""},
		"one that an old auto-ready left":  {other, beside(FromRequest, OtherSteps{Action: MarksOnExistence}), live(secret), Stuck, "set autoDetect: KnownKinds", ""},
		"one that detection wouldn't mark": {other, env, live(secret, isSynced), Stuck, `its conditions ("Synced")`, ""},
		"a healthy Provider": {
			"", env, live(provider, hasConditions("Healthy=True", "Installed=True")), Stuck, "readyConditions",
			`{apiVersion: "pkg.crossplane.io", kind: "Provider", readyConditions: ["Installed", "Healthy"]}`,
		},
		"a Provider that is only installed": {
			"", env, live(provider, hasConditions("Installed=True")), Stuck, "readyConditions",
			`{apiVersion: "pkg.crossplane.io", kind: "Provider", readyConditions: ["Installed", "Healthy"]}`,
		},
		"success conditions among others": {
			broad, env, live(widget, hasConditions("a/Applied=True", "Degraded=False")), Stuck, `which won't read "Degraded"`,
			`{apiVersion: "example.org", kind: "Widget", readyConditions: ["*/Applied"]}`,
		},
		"success and failure at once": {"", env, live(widget, hasConditions("Available=True", "Degraded=True")), Stuck, `its conditions ("Available" and "Degraded")`, ""},
		"conditions we can't judge":   {"", env, live(widget, hasConditions("NotReady=True")), Stuck, `its conditions ("NotReady"); a CEL rule`, ""},
		"status fields":               {"", env, live(widget, "status: {a: 1, phase: Failed}"), Stuck, `its status fields ("phase" and "a"); a CEL rule`, ""},
		"unreadable conditions":       {broad, env, live(widget, isGarbled), Stuck, "not a list of objects", ""},
		"a new Provider":              {"", env, live(provider), Stuck, `can wait for "Installed" and "Healthy"`, ""},
		"a new route":                 {"", env, live("apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute"), Stuck, "can't judge the health of its kind", ""},
		"no status":                   {"", env, live(widget), Stuck, "may just be new", ruleForWidgets},
		"an empty status":             {"", env, live(widget, "status: {}"), Stuck, "may just be new", ruleForWidgets},
		"no status in the core group": {"", env, live("apiVersion: v1, kind: Event"), Stuck, "may just be new", `{apiVersion: "v1", kind: "Event"}`},
	})
}

func TestStatesFromSchemas(t *testing.T) {
	const on = "autoDetect: Schema"
	cluster := beside(FromCluster, OtherSteps{Action: MarksOnReadyTrue})
	runStateCases(t, map[string]stateCase{
		"the server got none":          {on, afterAutoReady.withSchema(""), live(widget), Stuck, "no schema came", ruleForWidgets},
		"the server sees a status":     {on, afterAutoReady.withSchema(statusSchema), live(widget), Stuck, "its schema declares a status", ""},
		"the server sees any field":    {on, afterAutoReady.withSchema(anyFieldsSchema), live(widget), Stuck, "its schema declares a status", ""},
		"files have none":              {on, beside(FromFiles, OtherSteps{}), live(widget), Unknown, "only its schema can tell", ""},
		"a cluster rules a status out": {"", cluster.withSchema(noStatusSchema), live(widget), Stuck, "never has a status", ruleForWidgets},
		"a cluster declares one":       {"", cluster.withSchema(statusSchema), live(widget), Waiting, "Is its controller running?", ""},
		"a cluster allows any field":   {"", cluster.withSchema(anyFieldsSchema), live(widget), Unknown, "allows any field", ""},
		"conditions that cannot come":  {rules("{name: it, readyConditions: [A]}"), cluster.withSchema(noStatusSchema), live(widget), Stuck, "never has a status", ruleForWidgets},
		"Crossplane has an old schema": {on, cluster.withSchema(noStatusSchema), live(widget).reported(ReportedUnready), Unknown, "annotate any CRD", ""},
	})
}

func TestStatesInOtherPipelines(t *testing.T) {
	var (
		alone      = beside(FromFiles, OtherSteps{})
		annotating = beside(FromCluster, OtherSteps{AnnotatingStep: "compose"}).withSchema(noStatusSchema)
		opaque     = beside(FromCluster, OtherSteps{OpaqueStep: "custom"}).withSchema(noStatusSchema)
		judged     = beside(FromCluster, OtherSteps{Action: JudgesHealth})
		withoutUs  = Environment{View: FromCluster, OtherSteps: afterAutoReady.OtherSteps, StepAbsent: true}
	)
	runStateCases(t, map[string]stateCase{
		"Ready=True with no auto-ready":  {"", alone, live(bucket, isReady), Stuck, "add function-auto-ready", ""},
		"a new Bucket with none":         {"", alone, live(bucket), Stuck, "add function-auto-ready", ""},
		"a workload with none":           {"", beside(FromFiles, OtherSteps{AutoReadyWouldCheck: true}), live(statefulSet), Stuck, "add function-auto-ready", ""},
		"a Bucket that our rule selects": {rules(`{name: "*"}`), alone, live(bucket), Waiting, "no Ready condition yet", ""},
		"a known kind without our step":  {"", withoutUs, live(budget), Stuck, "add function-always-ready", ""},

		"an annotation may mark it":       {"", annotating, live(widget), Unknown, `a ready annotation in step "compose" may mark it`, ""},
		"an annotation marks it":          {"", annotating, live(widget).reported(ReportedReady), Ready, "Crossplane counts it ready", ""},
		"an annotation hides its failure": {"", annotating, live(widget, isUnready).reported(ReportedReady), Ready, "although its own Ready condition is not True", ""},
		"an annotation holds it":          {"", annotating, live(widget).reported(ReportedUnready), Unknown, "may hold it at False", ""},
		"an annotation holds our mark":    {"", annotating, live(secret).reported(ReportedUnready), Unknown, "may hold it at False", ""},

		"an unknown function may mark it":   {"", opaque, live(widget), Unknown, `step "custom" may`, ""},
		"it may yet mark what is unready":   {"", opaque, live(bucket, isUnready).reported(ReportedUnready), Unknown, `step "custom" may`, ""},
		"it left what has no more to say":   {"", opaque, live(widget).reported(ReportedUnready), Stuck, "never has a status", ruleForWidgets},
		"Crossplane overrules our mark":     {"", opaque, live(secret).reported(ReportedUnready), Unknown, "yet Crossplane counts it unready", ""},
		"Crossplane settles a health check": {"", judged, live(statefulSet).reported(ReportedReady), Ready, "Crossplane counts it ready", ""},
		"a CEL rule overrules our mark":     {"", judged, live(secret).reported(ReportedUnready), Waiting, "judges its health", ""},
	})
}
