package diagnosis

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const (
	noStatusSchema  = "{properties: {spec: {}}}"
	statusSchema    = "{properties: {status: {}}}"
	anyFieldsSchema = "{properties: {spec: {}}, x-kubernetes-preserve-unknown-fields: true}"

	broad    = `resources: [{name: "*"}]`
	other    = "resources: [{name: other}]"
	awaiting = `resources: [{name: "*", readyConditions: [Installed, Healthy]}]`
	excluded = "exclude: [{name: it}]"
	bySchema = "autoDetect: Schema"
)

type causeCase struct {
	input    string
	evidence evidence
	resource readiness.Resource

	want *Cause
	fix  string
}

// runCases checks each cause and fix, and holds the states and the words to a golden file.
func runCases(t *testing.T, cases map[string]causeCase) {
	var words strings.Builder
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		tc := cases[name]
		d := withEvidence(t, tc.input, tc.evidence, tc.resource)[0]
		if d.Cause != tc.want || rulesOf(d) != tc.fix {
			t.Errorf("%s:\n got %v %s\nwant %v %s", name, d.Cause, rulesOf(d), tc.want, tc.fix)
		}
		if v := d.Verdict.Policy.Decide(tc.resource, d.Schemas); v.Reason != d.Verdict.Reason {
			t.Errorf("%s: the diagnosis changed the reason from %s to %s", name, v.Reason, d.Verdict.Reason)
		}
		fmt.Fprintf(&words, "%s\n  %s: %s\n", name, d.State(), d.Message())
	}
	testkit.Golden(t, "testdata/"+t.Name()+".txt", words.String())
}

// wrapping is an unready Object of provider-kubernetes with a readiness policy. The provider has seen what it wraps.
func wrapping(policy, fields string) readiness.Resource {
	return live("apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object",
		`status: {conditions: [{type: Ready, status: "False"}], atProvider: {manifest: {`+fields+"}}}",
		"spec: {readiness: {policy: "+policy+"}, forProvider: {manifest: {"+fields+"}}}")
}

func notSeenYet(r readiness.Resource) readiness.Resource {
	r.Observed = r.Observed.With("status", object.Field(live(isUnready).Observed, "status"))
	return r
}

func TestCausesAfterAutoReady(t *testing.T) {
	const (
		providerRule = `{apiVersion: "pkg.crossplane.io", kind: "Provider", readyConditions: ["Installed", "Healthy"]}`
		crd          = "apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition"
		backup       = "apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup"
	)
	e := inServer
	runCases(t, map[string]causeCase{
		"marked by us":            {"", e, live(secret), MarkedByThisStep, ""},
		"left with Ready=True":    {"", e, live(bucket, isReady), LeftByEarlierSteps, ""},
		"marked on existence":     {other, beside(ofExplain, acting(pipeline.MarksOnExistence)), live(secret), MarkedByAnotherStep, ""},
		"excluded, but Ready":     {excluded, e, live(widget, isReady), LeftByEarlierSteps, ""},
		"not observed":            {"", e, readiness.Resource{Desired: live(widget).Observed}, DoesNotExist, ""},
		"decided earlier":         {"", e, readiness.Resource{Decided: true}, DecidedEarlier, ""},
		"excluded, with no Ready": {excluded, e, live(widget), ExcludedWithoutReady, ""},

		"being deleted":                 {"", e, live(widget, "metadata: {deletionTimestamp: now}"), BeingDeleted, ""},
		"Ready=False":                   {"", e, live(widget, isUnready), AwaitsReady, ""},
		"Ready=False under a rule":      {broad, e, live(widget, isUnready), AwaitsReady, ""},
		"a new managed resource":        {"", e, live(bucket), AwaitsReady, ""},
		"one under a wildcard":          {broad, e, live(bucket, has("Synced=True")), AwaitsReady, ""},
		"one with a bad annotation":     {"", e, live(bucket, annotation("x")), AwaitsReady, ""},
		"a new Usage":                   {"", e, live("apiVersion: protection.crossplane.io/v1beta1, kind: Usage"), AwaitsReady, ""},
		"readyConditions not yet there": {awaiting, e, live(provider, has("Installed=True")), AwaitsRuleConditions, ""},
		"a budget that failed to sync":  {"", e, live(budget, has("DisruptionAllowed=False=SyncFailed")), KnownKindFailing, ""},
		"a backup schedule in error":    {"", e, live(backup, "status: {error: bad}"), KnownKindFailing, ""},

		"a misspelt annotation":             {"", e, live(widget, annotation("ture")), BadAnnotation, ""},
		"an unquoted annotation":            {"", e, live(widget, annotation("true")), BadAnnotation, ""},
		"a known kind with detection off":   {other, e, live(budget), AutoDetectOff, ""},
		"one under readyConditions":         {awaiting, e, live(budget), AutoDetectOff, ""},
		"one that an old auto-ready left":   {other, beside(ofServer, acting(pipeline.MarksOnExistence)), live(secret), AutoDetectOff, ""},
		"one that detection wouldn't mark":  {other, e, live(secret, has("Sealed=True")), HealthNotJudged, ""},
		"a healthy Provider":                {"", e, live(provider, has("Healthy=True", "Installed=True")), HasKnownConditions, providerRule},
		"a Provider that is only installed": {"", e, live(provider, has("Installed=True")), HasKnownConditions, providerRule},
		"a CRD with more good news": {
			"", e, live(crd, has("NamesAccepted=True", "Established=True")), HasKnownConditions,
			`{apiVersion: "apiextensions.k8s.io", kind: "CustomResourceDefinition", readyConditions: ["Established"]}`,
		},
		"one that its rule would mark while it fails": {"", e, live(crd, has("NamesAccepted=False", "Established=True")), HealthNotJudged, ""},
		"a Gateway":                              {"", e, live("apiVersion: gateway.networking.k8s.io/v1, kind: Gateway", has("Accepted=True", "Programmed=True")), HealthNotJudged, ""},
		"good news in a kind that we don't know": {"", e, live(widget, has("Available=True", "Degraded=False")), HealthNotJudged, ""},
		"good news that is yet to come":          {"", e, live(widget, has("Installed=False")), HealthNotJudged, ""},
		"good news beside a failed phase":        {"", e, live(widget, `status: {phase: Failed, conditions: [{type: Initialized, status: "True"}]}`), HealthNotJudged, ""},
		"readyConditions on a route":             {awaiting, e, live("apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute"), RuleMissesConditions, ""},
		"readyConditions on a policy":            {awaiting, e, live(widget, "status: {ancestors: [{conditions: []}]}"), RuleMissesConditions, ""},

		"an Object around a known kind":         {"", e, wrapping("DeriveFromObject", secret), WrapsAKindWithNoHealth, ""},
		"one that the provider has not seen":    {"", e, notSeenYet(wrapping("DeriveFromObject", secret)), WrapsAKindWithOtherHealth, ""},
		"one around a known kind that can fail": {"", e, wrapping("DeriveFromObject", backup), WrapsAKindWithOtherHealth, ""},
		"one around a Service":                  {"", e, wrapping("AllTrue", "apiVersion: v1, kind: Service"), WrapsAKindWithOtherHealth, ""},
		"one around a ProviderConfig":           {"", e, wrapping("DeriveFromObject", "apiVersion: helm.crossplane.io/v1beta1, kind: ProviderConfig"), WrapsAKindWithOtherHealth, ""},
		"one that wants all conditions":         {"", e, wrapping("AllTrue", secret), WrapsAKindWithNoHealth, ""},
		"one that may get those":                {"", e, wrapping("AllTrue", budget), AwaitsReady, ""},
		"all conditions of an Ingress":          {"", e, wrapping("AllTrue", "apiVersion: networking.k8s.io/v1, kind: Ingress"), WrapsAKindWithOtherHealth, ""},
		"those of a CronJob":                    {"", e, wrapping("AllTrue", "apiVersion: batch/v1, kind: CronJob"), WrapsAKindWithOtherHealth, ""},
		"those of a route":                      {"", e, wrapping("AllTrue", "apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute"), WrapsAKindWithOtherHealth, ""},
		"those of a Deployment":                 {"", e, wrapping("AllTrue", deployment), AwaitsReady, ""},
		"one of those that is False":            {"", e, wrapping("AllTrue", widget+", "+has("Ready=True", "Degraded=False")), AwaitsAllTrue, ""},
		"an Object around a workload":           {"", e, wrapping("DeriveFromObject", deployment), WrapsAKindWithOtherHealth, ""},
		"an Object around what gets Ready":      {"", e, wrapping("DeriveFromObject", bucket), AwaitsReady, ""},
		"an Object with the default policy":     {"", e, wrapping("SuccessfulCreate", secret), AwaitsReady, ""},

		"a status without quotes":     {"", e, live(widget, "status: {conditions: [{type: Ready, status: True}]}"), AwaitsReady, ""},
		"success and failure at once": {"", e, live(widget, has("Available=True", "Degraded=True")), HealthNotJudged, ""},
		"conditions we can't judge":   {"", e, live(widget, has("NotReady=True")), HealthNotJudged, ""},
		"status fields":               {"", e, live(widget, "status: {a: 1, phase: Failed}"), HealthNotJudged, ""},
		"a status that is a string":   {"", e, live(widget, "status: Failed"), HealthNotJudged, ""},
		"a status that is a list":     {"", e, live(widget, "status: [Failed]"), HealthNotJudged, ""},
		"unreadable conditions":       {broad, e, live(widget, "status: {conditions: x}"), HealthNotJudged, ""},
		"a new Provider":              {"", e, live(provider), HasKnownConditions, providerRule},
		"a new route":                 {"", e, live("apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute"), HealthNotJudged, ""},
		"no status":                   {"", e, live(widget), MayNeverHaveStatus, ruleForWidgets},
		"an empty status":             {"", e, live(widget, "status: {}"), MayNeverHaveStatus, ruleForWidgets},
		"no status in the core group": {"", e, live("apiVersion: v1, kind: Event"), MayNeverHaveStatus, `{apiVersion: "v1", kind: "Event"}`},
	})
}

func TestCausesFromSchemas(t *testing.T) {
	cluster := beside(ofWhy, acting(pipeline.MarksOnReadyTrue))
	runCases(t, map[string]causeCase{
		"the server got none":                    {bySchema, inServer.withSchema(""), live(widget), MayNeverHaveStatus, ruleForWidgets},
		"the server sees a status":               {bySchema, inServer.withSchema(statusSchema), live(widget), MayGetAStatus, ""},
		"the server sees any field":              {bySchema, inServer.withSchema(anyFieldsSchema), live(widget), MayGetAStatus, ""},
		"files have none":                        {bySchema, beside(ofExplain, pipeline.Treatment{}), live(widget), SchemaNotAtHand, ""},
		"a cluster rules a status out":           {"", cluster.withSchema(noStatusSchema), live(widget), NeverHasStatus, ruleForWidgets},
		"a cluster declares one":                 {"", cluster.withSchema(statusSchema), live(widget), AwaitsFirstStatus, ""},
		"a cluster allows any field":             {"", cluster.withSchema(anyFieldsSchema), live(widget), SchemaInconclusive, ""},
		"conditions that cannot come":            {"resources: [{name: it, readyConditions: [A]}]", cluster.withSchema(noStatusSchema), live(widget), NeverHasStatus, ruleForWidgets},
		"a status that can't have them":          {"resources: [{name: it, readyConditions: [A]}]", cluster.withSchema("{properties: {status: {properties: {phase: {}}}}}"), live(widget, "status: {phase: x}"), HealthNotJudged, ""},
		"an Object around a kind with no status": {"", cluster.withSchema(noStatusSchema), wrapping("DeriveFromObject", widget), WrapsAKindWithNoHealth, ""},
		"one around a status with no conditions": {"", cluster.withSchema("{properties: {status: {properties: {phase: {}}}}}"), wrapping("AllTrue", widget), WrapsAKindWithOtherHealth, ""},
		"Crossplane has an old schema":           {bySchema, cluster.withSchema(noStatusSchema).counted(reportedUnready), live(widget), SchemaMayNotCome, ruleForWidgets},
		"Crossplane may have no schema":          {bySchema, cluster.withSchema(noStatusSchema), live(widget), SchemaMayNotCome, ""},
		"Crossplane has used the schema":         {bySchema, cluster.withSchema(noStatusSchema).counted(reportedReady), live(widget), MarkedByThisStep, ""},
		"conditions may yet come":                {"", cluster.withSchema("{properties: {status: {properties: {conditions: {}}}}}"), live(widget, "status: {observedGeneration: -1}"), MayBeStarting, ""},
		"no schema says that they can't":         {"", cluster.withSchema(""), live(widget, has("Reconciling=True")), MayBeStarting, ""},
		"good news stands in for Ready":          {"", cluster.withSchema(""), live(widget, has("Available=True")), HealthNotJudged, ""},
		"conditions will never come":             {"", cluster.withSchema("{properties: {status: {properties: {phase: {}}}}}"), live(widget, "status: {phase: Failed}"), HealthNotJudged, ""},
		"a kind that we know to have health":     {"", cluster.withSchema(anyFieldsSchema), live("apiVersion: argoproj.io/v1alpha1, kind: Application, status: {health: {}}"), HealthNotJudged, ""},
	})
}

func TestCausesInOtherPipelines(t *testing.T) {
	var (
		alone      = beside(ofExplain, pipeline.Treatment{})
		annotating = beside(ofWhy, pipeline.Treatment{Doubts: pipeline.Doubts{MarkingStep: "compose", HoldingStep: "compose"}}).withSchema(noStatusSchema)
		marking    = beside(ofWhy, pipeline.Treatment{Marker: pipeline.Marker{Action: pipeline.MarksOnReadyTrue}, Doubts: pipeline.Doubts{MarkingStep: "compose"}}).withSchema(noStatusSchema)
		unknown    = beside(ofWhy, pipeline.Treatment{Doubts: pipeline.Doubts{UnknownStep: "custom"}}).withSchema(noStatusSchema)
		holding    = beside(ofWhy, pipeline.Treatment{Marker: pipeline.Marker{Action: pipeline.JudgesHealth}, Doubts: pipeline.Doubts{HoldingStep: "compose"}})
		judged     = beside(ofWhy, acting(pipeline.JudgesHealth))
		withoutUs  = evidence{Knowledge: ofWhy.Knowledge, reported: notReported, others: inServer.others, stepAbsent: true}
	)
	runCases(t, map[string]causeCase{
		"Ready=True with no auto-ready":           {"", alone, live(bucket, isReady), AutoReadyAbsent, ""},
		"a new Bucket with none":                  {"", alone, live(bucket), AutoReadyAbsent, ""},
		"a workload with none":                    {"", beside(ofExplain, pipeline.Treatment{AutoReady: pipeline.AutoReadyGap{WouldCheck: true}}), live(deployment), AutoReadyAbsent, ""},
		"a Bucket that our rule selects":          {broad, alone, live(bucket), AwaitsReady, ""},
		"a known kind without our step":           {"", withoutUs, live(budget), StepAbsent, ""},
		"our annotation without our step":         {"", withoutUs, live(widget, annotation(`"true"`)), StepAbsent, ""},
		"a misspelt annotation without our step":  {"", withoutUs, live(widget, annotation("ture")), BadAnnotation, ""},
		"an unquoted annotation without our step": {"", withoutUs, live(widget, annotation("true")), BadAnnotation, ""},

		"an annotation may mark it":                    {"", marking, live(widget), OtherStepMayMark, ""},
		"it may mark what is failing":                  {"", marking, live(bucket, isUnready), AwaitsReady, ""},
		"it may mark an Object that never turns Ready": {"", marking, wrapping("DeriveFromObject", secret), AwaitsReady, ""},
		"it may mark what is new":                      {"", marking, live(bucket), OtherStepMayMark, ""},
		"it copies Ready=False":                        {"", annotating.counted(reportedUnready), live(bucket, isUnready), AwaitsReady, ""},
		"it may hold a workload that fails":            {"", holding, live(deployment, has("Available=False")), AwaitsAutoReady, ""},
		"it may hold one that says nothing":            {"", holding, live(deployment), AnnotationMayHold, ""},
		"it has not marked that":                       {"", marking.counted(reportedUnready), live(bucket, isUnready), AwaitsReady, ""},
		"one that is being deleted":                    {"", judged.counted(reportedReady), live(secret, "metadata: {deletionTimestamp: now}"), CountedReady, ""},
		"a claim that is bound":                        {"", judged, live("apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Bound}"), MarkedByAnotherStep, ""},
		"an annotation marks it":                       {"", annotating.counted(reportedReady), live(widget), CountedReady, ""},
		"an annotation hides its failure":              {"", annotating.counted(reportedReady), live(widget, isUnready), CountedReady, ""},
		"an annotation may hold our mark":              {"", annotating, live(secret), AnnotationMayHold, ""},
		"one that is only ever True":                   {"", beside(ofWhy, pipeline.Treatment{Doubts: pipeline.Doubts{MarkingStep: "compose"}}), live(secret), MarkedByThisStep, ""},
		"one that is only ever False":                  {"", beside(ofWhy, pipeline.Treatment{Doubts: pipeline.Doubts{HoldingStep: "compose"}}).withSchema(noStatusSchema), live(widget), AnnotationMayHold, ""},
		"an unready resource of a Ready XR":            {"", annotating.counted(xrIsReady), live(widget, isUnready), CountedReady, ""},
		"an annotation holds our mark":                 {"", annotating.counted(reportedUnready), live(secret), AnnotationMayHold, ""},

		"an unknown function may mark it":       {"", unknown, live(widget), OtherStepMayMark, ""},
		"it may read a status that we don't":    {"", unknown.withSchema("").counted(reportedUnready), live(widget, "status: {phase: x}"), OtherStepMayMark, ""},
		"it may read a known kind's conditions": {"", unknown.counted(reportedUnready), live(secret, has("Sealed=False")), OtherStepMayMark, ""},
		"it may yet mark what is unready":       {"", unknown.counted(reportedUnready), live(bucket, isUnready), AwaitsReady, ""},
		"it left what has no more to say":       {"", unknown.counted(reportedUnready), live(widget), NeverHasStatus, ruleForWidgets},
		"Crossplane overrules our mark":         {"", unknown.counted(reportedUnready), live(secret), CountedUnready, ""},
		"Crossplane settles a health check":     {"", judged.counted(reportedReady), live(deployment), CountedReady, ""},
		"a CEL rule overrules our mark":         {"", beside(ofWhy, acting(pipeline.JudgesByCEL)), live(secret), CELMayHavePassed, ""},
		"an auto-ready that may be old left it": {other, beside(ofWhy, afterAutoReady(live(secret))).counted(reportedUnready), live(secret), AutoDetectOff, ""},
		"one that is not old left it":           {other, beside(ofWhy, acting(pipeline.MarksOnExistence)).counted(reportedUnready), live(secret), CountedUnready, ""},
	})
}

func TestWhatAutoReadyWaitsFor(t *testing.T) {
	cases := map[string]causeCase{}
	for name, o := range testkit.EndlessWaits {
		r := live(o.Type, o.Healthy)
		cases[name] = causeCase{"", evidence{others: afterAutoReady(r)}, r, AwaitsAutoReady, ""}
	}
	for name, o := range map[string]string{
		"a Deployment with replicas": deployment + ", spec: {replicas: 2}",
		"a new DaemonSet":            "apiVersion: apps/v1, kind: DaemonSet, status: {desiredNumberScheduled: 0}",
		"a CronJob that has run":     "apiVersion: batch/v1, kind: CronJob, status: {lastScheduleTime: now}",
		"a failed Job":               "apiVersion: batch/v1, kind: Job, " + has("Failed=True"),
		"a Pod":                      "apiVersion: v1, kind: Pod",
	} {
		cases[name] = causeCase{"", evidence{others: afterAutoReady(live(o))}, live(o), AwaitsAutoReady, ""}
	}
	ingress := cases["an Ingress with no address"]
	excludedOne, warned, withoutUs := ingress, ingress, ingress
	excludedOne.input, warned.evidence.hasWarning, withoutUs.evidence.stepAbsent = excluded, true, true
	cases["one that is excluded"], cases["one with a Warning"], cases["one without our step"] = excludedOne, warned, withoutUs
	runCases(t, cases)
}

func TestEveryDetailOfACauseIsKnown(t *testing.T) {
	used := map[string]bool{}
	for _, m := range regexp.MustCompile(`\$(\w+)`).FindAllStringSubmatch(testkit.ReadFile(t, "causes.go")+testkit.ReadFile(t, "message.go"), -1) {
		used[m[1]] = true
	}
	// This one is in a comment.
	delete(used, "name")
	if got, want := slices.Sorted(maps.Keys(details)), slices.Sorted(maps.Keys(used)); !slices.Equal(got, want) {
		t.Errorf("the details are %q, and the words use %q", got, want)
	}
}

func TestNoCauseIsNotReady(t *testing.T) {
	if got := new(Diagnosis).State(); got != Unknown {
		t.Errorf("got %s", got)
	}
}
