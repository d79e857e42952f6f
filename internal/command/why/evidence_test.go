package why

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// itsName lets the XR's lists name the resource of a scene.
const itsName = "metadata: {annotations: {crossplane.io/composition-resource-name: it}}, "

func unready(fields string, has, lacks []string) scene {
	return scene{object: widget + itsName + fields, xrStatus: waitsOnIt, has: has, lacks: lacks}
}

func TestAnUnexplainedResourceShowsAllItSays(t *testing.T) {
	const held = `{type: Held, status: "True", message: a disk remains}`
	says := func(words ...string) []string { return words }
	runScenes(t, map[string]scene{
		"a True condition in unknown words": unready("status: {conditions: ["+held+"]}", says("Held=True", "a disk remains"), says("TROUBLE", "FAILING")),
		"no good news that we know":         unready(has("Ready=False", "Synced=True", "Degraded=False", "Paused=True"), says("Paused=True"), says("Synced=True", "Degraded")),
		"a vague Ready condition": unready(`status: {phase: Bootstrapping, conditions: [{type: Ready, status: "False", message: not ready}, `+held+"]}",
			says("Bootstrapping", "a disk remains"), nil),
		"a failure explains it": unready(`status: {phase: Bootstrapping, conditions: [{type: Synced, status: "False", message: denied}, {type: Ready, status: "False"}, `+held+"]}",
			says("denied"), says("Bootstrapping", "a disk remains")),

		"a list of errors":    unready("status: {validationErrors: [no schedule, no place]}", says(`status.validationErrors[1]: "no place"`), nil),
		"a list of objects":   unready("status: {atProvider: {health: [{issues: [{code: Denied, message: no role, url: a-canary}]}]}}", says(`"Denied: no role"`), nil),
		"a map of errors":     unready("status: {errors: {web: no image}}", says(`status.errors.web: "no image"`), nil),
		"one error":           unready("status: {lastError: {message: no disk, request: a-canary}}", says(`status.lastError: "no disk"`), nil),
		"the state of a part": unready("status: {members: [{name: a, state: Joining}]}", says(`status.members[0].state: "Joining"`), nil),
		"the state of each":   unready("status: {statuses: {gateway: {state: Rejected}}, outputs: {message: a-canary}}", says(`status.statuses.gateway.state: "Rejected"`), nil),
		"a long state":        unready(`status: {status: "Error: cannot reach (the) registry"}`, says("cannot reach"), nil),
		"a status of text":    unready("status: Failed", says(`status: "Failed"`), nil),
		"a flag and a count":  unready("status: {ready: false, errors: 2, warnings: 0}", says("status.ready: false", "status.errors: 2"), says("status.warnings")),
		"too many":            unready("status: {phase: Failed, errors: ["+strings.Repeat("a, ", maxFields+1)+"]}", says("status.phase", "And 2 more fields."), nil),

		"no copy of the spec": unready("spec: {a: [{message: a-canary, messages: [b-canary]}]}, status: {atProvider: {message: a-canary, messages: [b-canary]}}", nil, says("status.atProvider")),
		"no output or state":  unready(`status: {atProvider: {outputs: {message: a-canary}, tfState: '{"a-canary": 1}'}, data: {error: a-canary}}`, nil, says("status.atProvider")),
	})
}

func TestAnObjectShowsItsPolicyAndWhatItWraps(t *testing.T) {
	object := func(policy, wrapped string) string {
		manifest := "{apiVersion: example.org/v1, kind: Operator, metadata: {name: a}, spec: {message: a-canary}, data: {error: a-canary}"
		return "apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object, " + itsName +
			"spec: {readiness: {policy: " + policy + ", celQuery: a-canary}, forProvider: {manifest: " + manifest + "}}}, " +
			`status: {conditions: [{type: Ready, status: "False"}], atProvider: {manifest: ` + manifest + ", " + wrapped + "}}}"
	}
	runScenes(t, map[string]scene{
		"AllTrue": {
			object: object("AllTrue", has("Available=True", "Degraded=False")), xrStatus: waitsOnIt,
			has: []string{"WAITING", "Degraded=False in status.atProvider", `AllTrue waits for "Degraded" to be True`}, lacks: []string{"Available=True"},
		},
		"DeriveFromObject": {
			object: object("DeriveFromObject", has("Available=True")), xrStatus: waitsOnIt,
			has: []string{"Available=True in status.atProvider", "DeriveFromObject, which waits for Ready=True", "what the provider last saw"},
		},
		"a Ready Object around what was unavailable": {
			object: strings.Replace(object("SuccessfulCreate", has("Available=False")), `Ready, status: "False"`, `Ready, status: "True"`, 1),
			has:    []string{"TROUBLE", "Available=False", "what the provider last saw"},
		},
		"one with nothing to show": {object: object("SuccessfulCreate", "status: {}"), xrStatus: waitsOnIt, lacks: []string{"last saw"}},
		"a query": {
			object: object("DeriveFromCelQuery", `status: {health: {status: Degraded}, conditions: [{type: Warming, status: "True"}, {type: Stalled, status: "False"}]}`), xrStatus: waitsOnIt,
			has: []string{"policy is DeriveFromCelQuery", `status.atProvider.manifest.status.health.status: "Degraded"`, "Warming=True"}, lacks: []string{"Stalled"},
		},
	})
}

func TestAnErrorThatHoldsBackOurMarkIsShown(t *testing.T) {
	const backup = "apiVersion: postgresql.cnpg.io/v1, kind: ScheduledBackup, " + itsName + "status: {error: no schedule}"
	routes := func(last string) string {
		return "apiVersion: networking.istio.io/v1, kind: VirtualService, " + itsName + "status: {validationMessages: [" +
			strings.Repeat("{level: INFO, type: {code: IST0118}}, ", maxFields) + "{level: " + last + ", type: {code: IST0101}}]}"
	}
	marking := steps.Patches("{name: it, base: {}, readinessChecks: [{type: None}]}") + ", " + steps.Ours
	runScenes(t, map[string]scene{
		"a backup":              {object: backup, xrStatus: waitsOnIt, has: []string{"WAITING", `status.error: "no schedule"`}},
		"a code, among others":  {object: routes("3"), xrStatus: waitsOnIt, has: []string{"WAITING", "IST0101"}},
		"another step marks it": {object: backup, pipeline: marking, has: []string{"TROUBLE ScheduledBackup", "no schedule"}},
		"a warning is no error": {object: routes("WARNING"), pipeline: marking, has: []string{isReady}, lacks: []string{"IST"}},
	})
}

func warning(uid, message string) string {
	return named("e", "apiVersion: v1, kind: Event, type: Warning, involvedObject: {uid: "+uid+"}, lastTimestamp: "+halfPast+", message: '"+message+"'")
}

func unsynced(list string) string {
	return `status: {conditions: [{type: Ready, status: "True"}, {type: Synced, status: "False", message: "Unsynced resources: ` + list + `"}]}`
}

func TestAWarningGoesOnlyToWhatItIsAbout(t *testing.T) {
	const (
		role   = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, " + itsName + "rules: []"
		absent = "{apiVersion: v1, kind: ConfigMap, name: team}, {apiVersion: v1, kind: ServiceAccount, name: team}"
	)
	about := func(name, apiError, xrStatus string, has, lacks []string) scene {
		message := `cannot apply composed resource "` + name + `": ` + apiError
		return scene{object: role, absent: absent, xrStatus: xrStatus, others: []string{warning("shop", message)}, has: has, lacks: lacks}
	}
	under := func(title string) []string { return []string{title + " The XR's Warning"} }
	withTheXR := []string{"The XR's Warning"}
	runScenes(t, map[string]scene{
		"a namespace of that name":  about("config", `namespaces "team" not found`, "", []string{"not found"}, withTheXR),
		"another kind of that name": about("config", `Secret "team" is invalid`, "", []string{"is invalid"}, withTheXR),
		"a name in the Composition": about("team", "denied", "", []string{"denied"}, withTheXR),
		"an invalid one":            about("config", `ConfigMap "team" is invalid: a`, "", under(`MISSING ConfigMap "default/team"`), nil),
		"a forbidden one":           about("login", `serviceaccounts "team" is forbidden: a`, "", under(`MISSING ServiceAccount "default/team"`), nil),
		"one that is listed":        about("config", `ConfigMap "team" is invalid`, unsynced("config"), under(`FAILING and MISSING ConfigMap "default/team"`), []string{"FAILING and MISSING ServiceAccount"}),
		"a live one that is listed": about("it", "the field is immutable", unsynced("it"), under(`FAILING Role "default/it"`), []string{"FAILING and"}),
		"the only absent one": {
			object: role, absent: "{apiVersion: v1, kind: ConfigMap, name: team}", xrStatus: unsynced("config"),
			others: []string{warning("shop", `cannot apply composed resource "config": a webhook denied it`)}, has: under(`FAILING and MISSING ConfigMap "default/team"`),
		},
	})
}

func TestAnUnsyncedResourceIsFailing(t *testing.T) {
	for list, want := range map[string]bool{"it": true, "a, b, and it": true, "other": false, "a, b, c, and 1 more": true} {
		s := scene{object: "apiVersion: v1, kind: ConfigMap, " + itsName + "data: {}", xrStatus: unsynced(list)}
		server := testkit.NewAPIServer(t, s.manifests())
		var rows []row
		testkit.Must(t, json.Unmarshal([]byte(runWith(t, server, "app/shop", "-o", "json").Stdout), &rows))
		for _, args := range []string{"app/shop", "-A"} {
			if printed := transcript(t, server, args); rows[1].Failing != want || strings.Contains(printed, "FAILING ConfigMap") != want {
				t.Errorf("with %q, got failing=%v and:\n%s", list, rows[1].Failing, printed)
			}
		}
	}
}

func TestWarningsThatAreLeftOutAreCounted(t *testing.T) {
	five := func(uid string) (events []string) {
		for i := range 5 {
			events = append(events, warning(uid, fmt.Sprintf(`Pipeline step "a": fault %d`, i)), warning(uid, `Pipeline step "a": fault 0`))
		}
		return events
	}
	runScenes(t, map[string]scene{
		"an XR's":      {object: widget + has("Ready=False"), xrStatus: waitsOnIt, others: five("shop"), has: []string{"Not shown: 2 more Warnings."}},
		"a resource's": {object: widget + has("Ready=False"), xrStatus: waitsOnIt, others: five("it"), has: []string{"Not shown: 4 more Warnings."}},
	})
}

func TestOnlyALongMessageRefersBackAndOnlyWithinItsXR(t *testing.T) {
	itemOf := func(xr *item) *item { return &item{node: &cluster.Node{}, parent: xr} }
	xr, otherXR := &item{}, &item{}
	for message, want := range map[string][]bool{"short": {false, false, false}, strings.Repeat("long ", 30): {false, true, false}} {
		printed, refersBack := said{}, []bool{}
		for _, it := range []*item{itemOf(xr), itemOf(xr), itemOf(otherXR)} {
			refersBack = append(refersBack, strings.Contains(printed.words(it, line{"Synced=False", message})[0], "as for"))
		}
		if !slices.Equal(refersBack, want) {
			t.Errorf("%q: got %v", message, refersBack)
		}
	}
}

func TestAGroupThatIsDownIsNoTypeThatTheClusterLacks(t *testing.T) {
	manifests := scene{object: "apiVersion: v1, kind: ConfigMap, data: {}"}.manifests()
	server := testkit.NewAPIServer(t, manifests, testkit.Refuse("^/apis/example.org/v1$", http.StatusServiceUnavailable))
	for name, want := range map[string]string{
		"app": "Service Unavailable", "app.example.org": "Service Unavailable", "apps.v1.example.org": "Service Unavailable", "app.other.org": "has no type",
	} {
		if got := runWith(t, server, name+"/shop"); got.Code != 1 || !strings.Contains(got.Stderr, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// transcript fails the test if a canary is printed.
func TestOnlyAFailedContainersMessageIsShown(t *testing.T) {
	for name, status := range map[string]string{
		"a step of a TaskRun": "{steps: [{terminated: %s}]}",
		"an earlier try":      "{retriesStatus: [{steps: [{terminated: %s}]}]}",
		"a wrapped Pod":       "{atProvider: {manifest: {apiVersion: v1, kind: Pod, metadata: {}, status: {containerStatuses: [{state: {terminated: %s}}]}}}}",
		"under another key":   "{lastRun: %s}",
		"in a list":           "{runs: [%s]}",
		"among problems":      "{errors: [{terminated: %s}]}",
		"as a problem":        "{lastError: %s}",
	} {
		with := func(ending string) string { return "status: " + fmt.Sprintf(status, ending) }
		scenes := map[string]scene{name + ", succeeded": unready(with("{exitCode: 0, message: a-canary}"), []string{"Widget"}, nil)}
		if name != "an earlier try" {
			scenes[name+", failed"] = unready(with("{exitCode: 1, message: no disk}"), []string{"no disk"}, nil)
		}
		runScenes(t, scenes)
	}
	runScenes(t, map[string]scene{
		"no exit code":     unready("status: {steps: [{terminated: {message: a-canary}}]}", []string{"Widget"}, nil),
		"a task's results": unready("status: {results: [{name: a, value: {message: a-canary}}]}", []string{"Widget"}, nil),
	})
}

func TestTheCauseComesBeforeTheSequencersEvents(t *testing.T) {
	delayed := func(withheld, because string) string {
		return named("e-"+withheld, "apiVersion: v1, kind: Event, involvedObject: {uid: shop}, type: Normal, lastTimestamp: "+halfPast+
			`, message: 'Pipeline step "sequence": Delaying creation of resource(s) matching "`+withheld+`" because `+because+"'")
	}
	const notReady = " is not fully ready (0 of 1)"
	waiting := func(xrStatus, status string, has, lacks []string, events ...string) scene {
		role := named("role", "apiVersion: rbac.authorization.k8s.io/v1, kind: Role, "+strings.Replace(itsName, ": it", ": role", 1)+"rules: []")
		return scene{
			object: widget + itsName + status, xrStatus: xrStatus, others: append(events, role), has: has, lacks: lacks,
			absent:   "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, name: role}",
			pipeline: strings.Join([]string{steps.Template(steps.NameLine + "{{ .a }}"), steps.Auto, steps.Ours, steps.Sequence}, ", "),
		}
	}
	failing, none := has("Ready=False"), []string{"Delaying"}
	runScenes(t, map[string]scene{
		"it stands under what it waits for": waiting(waitsOnIt, failing, []string{`Ready=False The XR's event (60s ago): `}, []string{"Event ("}, delayed("a", `"i.*"`+notReady)),
		"what it waited for is ready":       waiting(waitsOnIt, failing, nil, none, delayed("a", `"role"`+notReady)),
		"what it withheld exists":           waiting(waitsOnIt, failing, nil, none, delayed("role", `"it"`+notReady)),
		"one follows from another": waiting(waitsOnIt, failing, []string{`matching "a"`}, []string{`matching "b"`},
			delayed("a", `"it"`+notReady), delayed("b", `"a" does not exist yet`)),
		"nothing composes what it waits for": waiting(waitsOnIt, failing, []string{`"typo" does not exist`}, nil, delayed("a", `"typo" does not exist yet`)),
		"it is all that explains the XR":     waiting(has("Synced=True", "Ready=False"), has("Ready=True"), none, nil, delayed("a", `"role"`+notReady)),
	})
}
