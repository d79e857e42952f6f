package readiness

import "testing"

func TestDecide(t *testing.T) {
	const (
		first, second            = "resources[0]", "resources[1]"
		itsAnnotation, knownKind = "annotation", "known kind"
	)
	var (
		anything = rules(`{name: "*", when: Exists}`)
		broad    = rules(`{name: "*"}`)
		awaiting = rules(`{name: "*", readyConditions: [Healthy, "*/Applied"]}`)
		tolerant = rules(`{name: "*", when: NoReadyCondition}`)
	)
	cases := map[string]struct {
		input    string
		resource Resource
		marked   bool
		reason   Reason
		by       string
	}{
		"an earlier verdict stands":                 {anything, Resource{Observed: joinObject(secret), Decided: true}, false, EarlierVerdict, ""},
		"an earlier verdict comes before existence": {anything, Resource{Decided: true}, false, EarlierVerdict, ""},

		"not observed":                    {anything, Resource{Desired: joinObject(secret)}, false, NotObserved, ""},
		"not observed, with no type":      {anything, Resource{Desired: joinObject()}, false, NotObserved, ""},
		"observed as another kind":        {anything, live("apiVersion: v1, kind: ConfigMap").desiring(secret), false, NotObserved, ""},
		"observed as another group":       {anything, live("apiVersion: example.org/v1, kind: Secret").desiring(secret), false, NotObserved, ""},
		"observed as another version":     {anything, live(widget).desiring("apiVersion: example.org/v2, kind: Widget"), true, Exists, first},
		"a partial desired object":        {anything, live(widget).desiring("spec: {}"), true, Exists, first},
		"existence comes before deletion": {anything, live(widget, isDeleting).desiring(secret), false, NotObserved, ""},
		"being deleted":                   {anything, live(secret, isDeleting), false, Terminating, ""},
		"being deleted, though Ready":     {broad, live(widget, isDeleting, isReady), false, Terminating, ""},
		"a null timestamp is none":        {"", live(secret, "metadata: {deletionTimestamp: null}"), true, NoConditions, knownKind},
		"deletion comes before exclusion": {"exclude: [{name: it}]", live(secret, isDeleting), false, Terminating, ""},

		"exclude beats a rule":             {anything + "\nexclude: [{name: other}, {name: it}]", live(secret), false, Excluded, "exclude[1]"},
		"exclude beats the annotation":     {"exclude: [{name: it}]", live(widget, annotation(`"true"`)), false, Excluded, "exclude[0]"},
		"exclude beats a bad value":        {"exclude: [{name: it}]", live(widget, annotation("ture")), false, Excluded, "exclude[0]"},
		"exclude keeps the default":        {"exclude: [{name: other}]", live(secret), true, NoConditions, knownKind},
		"the annotation opts out":          {anything, live(secret, annotation(`"FALSE"`)), false, Excluded, itsAnnotation},
		"a misspelt annotation":            {anything, live(secret, annotation("ture")), false, BadAnnotation, itsAnnotation},
		"an empty annotation":              {anything, live(secret, annotation(`""`)), false, BadAnnotation, itsAnnotation},
		"a null annotation":                {anything, live(secret, annotation("null")), false, BadAnnotation, itsAnnotation},
		"an unquoted true":                 {anything, live(secret).desiring(annotation("true")), false, BadAnnotation, itsAnnotation},
		"the desired annotation counts":    {"", live(secret, annotation(`"true"`)).desiring(annotation(`"false"`)), false, Excluded, itsAnnotation},
		"exclusion comes before selection": {"exclude: [{name: it}]", live(widget), false, Excluded, "exclude[0]"},

		"an unknown kind":              {"", live(widget), false, NotSelected, ""},
		"Ready=True needs a selection": {"", live(widget, isReady), false, NotSelected, ""},
		"a list turns detection off":   {rules("{name: other}"), live(secret), false, NotSelected, ""},
		"None turns detection off":     {"autoDetect: None", live(secret), false, NotSelected, ""},
		"an empty list leaves it on":   {rules(""), live(secret), true, NoConditions, knownKind},
		"a null list leaves it on":     {"resources:", live(secret), true, NoConditions, knownKind},
		"KnownKinds beside a list":     {"autoDetect: KnownKinds\n" + rules("{name: other}"), live(secret), true, NoConditions, knownKind},
		"Schema includes known kinds":  {"autoDetect: Schema", live(secret), true, NoConditions, knownKind},
		"the annotation opts in":       {"autoDetect: None", live(widget, annotation(`"True"`)), true, NoConditions, itsAnnotation},

		"Exists ignores Ready=False":           {anything, live(bucket, isUnready), true, Exists, first},
		"Exists ignores unreadable conditions": {anything, live(widget, isGarbled), true, Exists, first},
		"Exists comes before Ready=True":       {anything, live(widget, isReady), true, Exists, first},

		"Ready=True":                     {broad, live(widget, isReady), true, ReadyTrue, first},
		"Ready=True needs no exact rule": {broad, live(bucket, isReady), true, ReadyTrue, first},

		"a new managed resource":                    {broad, live(bucket), false, SelfReporting, first},
		"a built-in kind":                           {broad, live(statefulSet), false, SelfReporting, first},
		"a managed resource under NoReadyCondition": {tolerant, live(bucket, isSynced), false, SelfReporting, first},
		"detection is not exact":                    {"", live("apiVersion: a.upbound.io/v1, kind: ProviderConfig, spec: {forProvider: {}}"), false, SelfReporting, knownKind},
		"the annotation is exact":                   {"", live(bucket, annotation(`"true"`)), true, NoConditions, itsAnnotation},
		"an exact rule doesn't beat Ready=False":    {rules("{name: it}"), live(bucket, isUnready), false, NotReady, first},

		"no status":                 {broad, live(widget), true, NoConditions, first},
		"status without conditions": {broad, live(widget, "status: {users: 3}"), true, NoConditions, first},
		"null conditions":           {broad, live(widget, "status: {conditions: null}"), true, NoConditions, first},
		"empty conditions":          {broad, live(widget, "status: {conditions: []}"), true, NoConditions, first},
		"other conditions ignored":  {tolerant, live(widget, `status: {conditions: [{type: Healthy, status: "False"}]}`), true, NoReadyCondition, first},

		"other conditions":            {broad, live(widget, isSynced), false, OtherConditions, first},
		"a desired status is no help": {broad, live(widget, isUnready).desiring(isReady), false, NotReady, first},
		"Ready=False":                 {tolerant, live(widget, isUnready), false, NotReady, first},
		"Ready=Unknown":               {tolerant, live(widget, "status: {conditions: [{type: Ready, status: Unknown}]}"), false, NotReady, first},
		"Ready is both":               {tolerant, live(widget, `status: {conditions: [{type: Ready, status: "False"}, {type: Ready, status: "True"}]}`), false, NotReady, first},
		"conditions are an object":    {tolerant, live(widget, isGarbled), false, UnreadableConditions, first},
		"conditions are a string":     {tolerant, live(widget, `status: {conditions: ""}`), false, UnreadableConditions, first},
		"a condition is no object":    {tolerant, live(widget, `status: {conditions: [Failed, {type: Ready, status: "True"}]}`), false, UnreadableConditions, first},

		"a budget that allows no disruption": {"", live(budget, hasConditions("DisruptionAllowed=False=InsufficientPods")), true, NoConditions, knownKind},
		"a budget under a wildcard":          {broad, live(budget, hasConditions("DisruptionAllowed=True")), true, NoConditions, first},
		"a budget that failed to sync":       {broad, live(budget, hasConditions("DisruptionAllowed=False=SyncFailed")), false, OtherConditions, first},
		"DisruptionAllowed on another kind":  {broad, live(widget, hasConditions("DisruptionAllowed=True")), false, OtherConditions, first},
		"a backup schedule":                  {"", live(backup, "status: {lastCheckTime: now}"), true, NoConditions, knownKind},
		"a backup schedule with an error":    {"", live(backup, "status: {error: bad}"), false, NotSelected, ""},

		"readyConditions all True":              {awaiting, live(provider, hasConditions("Healthy=True", "a/Applied=True", "Other=False")), true, ReadyConditions, first},
		"readyConditions on a managed resource": {awaiting, live(bucket, hasConditions("Healthy=True", "a/Applied=True")), true, ReadyConditions, first},
		"readyConditions with no status":        {awaiting, live(widget), false, AwaitingConditions, first},
		"readyConditions with one absent":       {awaiting, live(widget, hasConditions("Healthy=True")), false, AwaitingConditions, first},
		"readyConditions with one Unknown":      {awaiting, live(widget, hasConditions("Healthy=Unknown", "a/Applied=True")), false, AwaitingConditions, first},
		"readyConditions with one match False":  {awaiting, live(widget, hasConditions("Healthy=True", "a/Applied=True", "b/Applied=False")), false, AwaitingConditions, first},
		"readyConditions with Ready=True alone": {awaiting, live(widget, isReady), false, AwaitingConditions, first},
		"readyConditions with Ready=False":      {awaiting, live(widget, hasConditions("Healthy=True", "a/Applied=True", "Ready=False")), false, NotReady, first},
		"readyConditions that are unreadable":   {awaiting, live(widget, isGarbled), false, UnreadableConditions, first},
		"readyConditions while being deleted":   {awaiting, live(widget, isDeleting, hasConditions("Healthy=True", "a/Applied=True")), false, Terminating, ""},
		"readyConditions say why before others": {rules(`{name: "*"}, {name: it, readyConditions: [Healthy]}`), live(provider), false, AwaitingConditions, second},

		"the first that marks is named":    {rules(`{name: "*"}, {name: it}, {kind: StatefulSet}`), live(statefulSet), true, NoConditions, second},
		"else the first that selects":      {rules(`{name: other}, {name: "*"}, {name: it}`), live(bucket, isSynced), false, SelfReporting, second},
		"two rules don't add up to a mark": {rules(`{name: it}, {name: "*", when: NoReadyCondition}`), live(bucket, isSynced), false, OtherConditions, first},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := decide(t, tc.input, tc.resource)
			if got.Marked() != tc.marked || got.Reason != tc.reason || got.By.name() != tc.by {
				t.Errorf("got marked=%v, %s by %q; want marked=%v, %s by %q", got.Marked(), got.Reason, got.By.name(), tc.marked, tc.reason, tc.by)
			}
		})
	}
}
