package readiness

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDecide(t *testing.T) {
	const first, second = "resources[0]", "resources[1]"
	var (
		anything = rules(`{name: "*", when: Exists}`)
		broad    = rules(`{name: "*"}`)
		tolerant = rules(`{name: "*", when: NoReadyCondition}`)
	)
	cases := map[string]struct {
		input    string
		resource Resource
		marked   bool
		reason   Reason
		by       string
	}{
		"1 an earlier verdict stands": {anything, Resource{Observed: joinObject(secret), Decided: true}, false, EarlierVerdict, ""},
		"1 comes before 2":            {anything, Resource{Decided: true}, false, EarlierVerdict, ""},

		"2 not observed":                {anything, Resource{Desired: joinObject(secret)}, false, NotObserved, ""},
		"2 not observed, with no type":  {anything, Resource{Desired: joinObject()}, false, NotObserved, ""},
		"2 another kind":                {anything, live("apiVersion: v1, kind: ConfigMap").desiring(secret), false, NotObserved, ""},
		"2 another group":               {anything, live("apiVersion: example.org/v1, kind: Secret").desiring(secret), false, NotObserved, ""},
		"2 allows another version":      {anything, live(widget).desiring("apiVersion: example.org/v2, kind: Widget"), true, Exists, first},
		"2 allows a partial desire":     {anything, live(widget).desiring("spec: {}"), true, Exists, first},
		"2 comes before 3":              {anything, live(widget, isDeleting).desiring(secret), false, NotObserved, ""},
		"3 being deleted":               {anything, live(secret, isDeleting), false, Terminating, ""},
		"3 being deleted, though Ready": {broad, live(widget, isDeleting, isReady), false, Terminating, ""},
		"3 a null timestamp is none":    {"", live(secret, "metadata: {deletionTimestamp: null}"), true, NoConditions, byKnownKinds},
		"3 comes before 4":              {"exclude: [{name: it}]", live(secret, isDeleting), false, Terminating, ""},

		"4 exclude beats a rule":          {anything + "\nexclude: [{name: other}, {name: it}]", live(secret), false, Excluded, "exclude[1]"},
		"4 exclude beats the annotation":  {"exclude: [{name: it}]", live(widget, annotation(`"true"`)), false, Excluded, "exclude[0]"},
		"4 exclude beats a bad value":     {"exclude: [{name: it}]", live(widget, annotation("ture")), false, Excluded, "exclude[0]"},
		"4 exclude keeps the default":     {"exclude: [{name: other}]", live(secret), true, NoConditions, byKnownKinds},
		"4 the annotation opts out":       {anything, live(secret, annotation(`"FALSE"`)), false, Excluded, byAnnotation},
		"4 a misspelt value":              {anything, live(secret, annotation("ture")), false, BadAnnotation, byAnnotation},
		"4 an empty value":                {anything, live(secret, annotation(`""`)), false, BadAnnotation, byAnnotation},
		"4 a null value":                  {anything, live(secret, annotation("null")), false, BadAnnotation, byAnnotation},
		"4 an unquoted true":              {anything, live(secret).desiring(annotation("true")), false, BadAnnotation, byAnnotation},
		"4 the desired annotation counts": {"", live(secret, annotation(`"true"`)).desiring(annotation(`"false"`)), false, Excluded, byAnnotation},
		"4 comes before 5":                {"exclude: [{name: it}]", live(widget), false, Excluded, "exclude[0]"},

		"5 an unknown kind":             {"", live(widget), false, NotSelected, ""},
		"5 comes before 7":              {"", live(widget, isReady), false, NotSelected, ""},
		"5 a list turns detection off":  {rules("{name: other}"), live(secret), false, NotSelected, ""},
		"5 None turns detection off":    {"autoDetect: None", live(secret), false, NotSelected, ""},
		"5 an empty list leaves it on":  {rules(""), live(secret), true, NoConditions, byKnownKinds},
		"5 a null list leaves it on":    {"resources:", live(secret), true, NoConditions, byKnownKinds},
		"5 KnownKinds beside a list":    {"autoDetect: KnownKinds\n" + rules("{name: other}"), live(secret), true, NoConditions, byKnownKinds},
		"5 Schema includes known kinds": {"autoDetect: Schema", live(secret), true, NoConditions, byKnownKinds},
		"5 the annotation opts in":      {"autoDetect: None", live(widget, annotation(`"True"`)), true, NoConditions, byAnnotation},

		"6 ignores Ready=False":           {anything, live(bucket, isUnready), true, Exists, first},
		"6 ignores unreadable conditions": {anything, live(widget, isGarbled), true, Exists, first},
		"6 comes before 7":                {anything, live(widget, isReady), true, Exists, first},

		"7 Ready=True":     {broad, live(widget, isReady), true, ReadyTrue, first},
		"7 comes before 8": {broad, live(bucket, isReady), true, ReadyTrue, first},

		"8 a new managed resource":          {broad, live(bucket), false, SelfReporting, first},
		"8 a built-in kind":                 {broad, live(statefulSet), false, SelfReporting, first},
		"8 holds under NoReadyCondition":    {tolerant, live(bucket, isSynced), false, SelfReporting, first},
		"8 detection is broad":              {"", live("apiVersion: a.upbound.io/v1, kind: ProviderConfig, spec: {forProvider: {}}"), false, SelfReporting, byKnownKinds},
		"8 the annotation names":            {"", live(bucket, annotation(`"true"`)), true, NoConditions, byAnnotation},
		"8 naming doesn't beat Ready=False": {rules("{name: it}"), live(bucket, isUnready), false, NotReady, first},

		"9 no status":                 {broad, live(widget), true, NoConditions, first},
		"9 status without conditions": {broad, live(widget, "status: {users: 3}"), true, NoConditions, first},
		"9 null conditions":           {broad, live(widget, "status: {conditions: null}"), true, NoConditions, first},
		"9 empty conditions":          {broad, live(widget, "status: {conditions: []}"), true, NoConditions, first},
		"9 other conditions ignored":  {tolerant, live(widget, `status: {conditions: [{type: Healthy, status: "False"}]}`), true, NoReadyCondition, first},

		"10 other conditions":            {broad, live(widget, isSynced), false, OtherConditions, first},
		"10 a desired status is no help": {broad, live(widget, isUnready).desiring(isReady), false, NotReady, first},
		"10 Ready=False":                 {tolerant, live(widget, isUnready), false, NotReady, first},
		"10 Ready=Unknown":               {tolerant, live(widget, "status: {conditions: [{type: Ready, status: Unknown}]}"), false, NotReady, first},
		"10 Ready is both":               {tolerant, live(widget, `status: {conditions: [{type: Ready, status: "False"}, {type: Ready, status: "True"}]}`), false, NotReady, first},
		"10 conditions are an object":    {tolerant, live(widget, isGarbled), false, UnreadableConditions, first},
		"10 conditions are a string":     {tolerant, live(widget, `status: {conditions: ""}`), false, UnreadableConditions, first},
		"10 a condition is no object":    {tolerant, live(widget, `status: {conditions: [Failed, {type: Ready, status: "True"}]}`), false, UnreadableConditions, first},

		"the first that marks is named":    {rules(`{name: "*"}, {name: it}, {kind: StatefulSet}`), live(statefulSet), true, NoConditions, second},
		"else the first that selects":      {rules(`{name: other}, {name: "*"}, {name: it}`), live(bucket, isSynced), false, SelfReporting, second},
		"two rules don't add up to a mark": {rules(`{name: it}, {name: "*", when: NoReadyCondition}`), live(bucket, isSynced), false, OtherConditions, first},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := policy(t, tc.input).Decide(tc.resource, nil)
			if diff := cmp.Diff(Verdict{Reason: tc.reason, By: tc.by}, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
			if got.Marked() != tc.marked {
				t.Errorf("Marked() = %v, want %v", got.Marked(), tc.marked)
			}
		})
	}
}
