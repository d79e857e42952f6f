//go:build render

package render

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

type each = []testkit.Step

var (
	auto = testkit.NewStep("auto", autoReady, "")
	ours = testkit.NewStep("ours", testkit.AlwaysReady, "")
)

func oursWith(step, fields string) testkit.Step {
	return withInput(each{testkit.NewStep(step, testkit.AlwaysReady, "")}, fields)[0]
}

// waitingForAToken composes "config", and "token" with an annotation that depends on its data.
func waitingForAToken(annotation string) testkit.Step {
	const hasAToken = `dig "resources" "token" "resource" "data" "token" "" (.observed | default dict)`
	return testkit.TemplateStep("compose", document("config", "")+document("token", strings.Replace(annotation, ".a", hasAToken, 1)))
}

const (
	tokenCheck = "readinessChecks: [{type: NonEmpty, fieldPath: data.token}]"
	dbCheck    = "readinessChecks: [{type: NonEmpty, fieldPath: status.token}]"
)

// A story is a pipeline, and a user who follows a command until it has no more to say.
type story struct {
	command string
	steps   each

	// composes is all that must exist in the end.
	composes string

	// byHand are what the user does where there is nothing to follow mechanically, in order.
	byHand []chore
}

// A chore is what the user does on reading some words. Its act gets their submatches.
type chore struct {
	reads string
	act   func(steps each, read []string) each
}

func replacing(reads string, s testkit.Step) []chore {
	return []chore{{reads, func(steps each, _ []string) each { return replaced(steps, s) }}}
}

func givingEveryRun(reads, fields string) []chore {
	return []chore{{reads, func(steps each, read []string) each {
		return withInput(steps, strings.Replace(fields, "$1", read[len(read)-1], 1))
	}}}
}

func TestFollowingTheAdvice(t *testing.T) {
	annotated := testkit.TemplateStep("compose", document("config", steps.AlwaysTrue))
	tell(t, startFunctions(t), map[string]story{
		"why adds our step":         {"why", each{template("compose", "config"), gate("config")}, "config folder", nil},
		"why adds a rule and a run": {"why", each{template("compose", "flag"), gate("flag"), ours}, "flag folder", nil},
		"why adds a table's rule":   {"why", each{template("compose", "provider"), ours, gate("provider"), oursWith("again", "")}, "folder provider", nil},
		"why turns known kinds on":  {"why", each{template("compose", "config"), gate("config"), oursWith("ours", "autoDetect: None")}, "config folder", nil},
		"why follows a later step":  {"why", each{template("compose", "config"), ours, template("more", "role")}, "config role", nil},
		"explain asks for a run":    {"explain", each{template("compose", "flag"), gate("flag"), ours}, "flag folder", nil},
		"lint keeps a gate open":    {"lint", each{annotated, gate("config"), ours}, "config folder", nil},
		"lint moves our first step": {"lint", each{ours, template("compose", "config"), gate("config")}, "config folder", nil},
		"lint turns known kinds on": {"lint", each{template("compose", "config"), oursWith("ours", "resources: [{kind: Flag}]")}, "config", nil},
		"the author chooses conditions": {
			"why", each{template("compose", "bus"), gate("bus"), ours}, "bus folder",
			[]chore{{`Paused=False Configured=True Deployed=True .* kind: "Bus", readyConditions: .* docs/troubleshooting.md`, func(steps each, _ []string) each {
				return withEachRun(steps, testkit.CodeBlocks(t, "../../docs/troubleshooting.md", "yaml")[0])
			}}},
		},

		"our step is first": {"why", each{ours, template("compose", "flag"), gate("flag")}, "flag folder", []chore{{
			`Fix: move it, so that it runs (.*?)\. .*Follow lint's finding`,
			func(steps each, read []string) each { return insertAt(steps, read[1], ours)[1:] },
		}}},
		"the inputs differ": {
			"why", each{template("compose", "flag"), oursWith("first", "exclude: [{name: a}]"), gate("flag"), ours}, "flag folder",
			givingEveryRun("Give them all the same input", "exclude: [{name: a}]"),
		},
		"they differ for explain": {
			"explain", each{template("compose", "flag"), oursWith("first", "exclude: [{name: a}]"), gate("flag"), ours}, "flag folder",
			givingEveryRun("give them all the same input", "exclude: [{name: a}]"),
		},
		"a template withholds its annotation": {
			"why", each{waitingForAToken(steps.TrueOrNone), gate("token")}, "config folder token",
			replacing(`from "token", .* say "False"`, waitingForAToken(steps.TrueOrFalse)),
		},
		"it does so for lint": {
			"lint", each{waitingForAToken(steps.TrueOrNone), oursWith("ours", "resources: [{kind: Flag}]")}, "config token",
			replacing(`is not safe yet, .* say "False"`, waitingForAToken(steps.TrueOrFalse)),
		},
		"the author has a rule for the kind": {
			"why", each{template("compose", "provider", "verified", "flag"), oursWith("ours", "resources: [{name: verified, readyConditions: [Healthy, Verified]}]")},
			"flag provider verified",
			givingEveryRun(`a rule of its own, such as (\{.*?\})`, "resources: [{name: verified, readyConditions: [Healthy, Verified]}, $1]"),
		},
	})
}

func TestFollowingTheAdviceBesideOtherFunctions(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady, sequencer, patchAndTransform)
	var (
		sequence = testkit.NewStep("sequence", sequencer, "{apiVersion: sequencer.fn.crossplane.io/v1beta1, kind: Input, rules: [{sequence: [config, folder]}]}")
		celAuto  = testkit.NewStep("auto", autoReady, "{apiVersion: autoready.fn.crossplane.io/v1beta1, kind: Input, "+
			`celHealthCheckCustomization: {_v1_Secret: 'has(object.data) && "token" in object.data'}}`)
		excluded = testkit.TemplateStep("compose", document("config", "")+document("token", `    alwaysready.fn.crossplane.io/ready: "false"`+"\n"))
		checked  = transform("check", entry("token", tokenCheck), entry("web", ""))
	)
	tell(t, running, map[string]story{
		"why serves a sequencer":        {"why", each{template("compose", "config", "folder"), auto, sequence}, "config folder", nil},
		"so does lint":                  {"lint", each{template("compose", "config", "folder"), auto, sequence, ours}, "config folder", nil},
		"why places auto-ready":         {"why", each{template("compose", "bucket", "config"), gate("bucket"), ours}, "bucket config folder", nil},
		"so it does for lint":           {"lint", each{template("compose", "bucket", "config"), gate("config"), ours}, "bucket config folder", nil},
		"lint moves our last run":       {"lint", each{template("compose", "bucket", "config"), ours, auto}, "bucket config", nil},
		"lint removes a None":           {"lint", each{transform("check", entry("config", "readinessChecks: [{type: None}]")), gate("config"), ours}, "config folder", nil},
		"a checked Secret is patched":   {"why", each{transform("check", entry("token", tokenCheck)), ours, transform("patch", "{name: token}")}, "token", nil},
		"a checked Database is patched": {"why", each{transform("check", entry("db", dbCheck)), transform("patch", "{name: db}"), gate("db")}, "db folder", nil},

		"a patch erases a False": {
			"why", each{waitingForAToken(steps.TrueOrFalse), transform("patch", "{name: token}")}, "config token",
			replacing(`Make the same check in step "patch"`, transform("patch", "{name: token, "+tokenCheck+"}")),
		},
		"a CEL rule": {
			"why", each{template("compose", "flag", "token"), celAuto, ours}, "flag token",
			givingEveryRun(`Add (\{.*?\}) to the input's exclude`, "exclude: [$1]"),
		},
		"a CEL rule, and no step of ours": {
			"why", each{template("compose", "config", "token"), celAuto, gate("token")}, "config folder token",
			replacing(`Give each Secret the annotation alwaysready.fn.crossplane.io/ready: "false"`, excluded),
		},
		"auto-ready comes after the gate": {"why", each{template("compose", "bucket", "config"), gate("bucket"), auto}, "bucket config folder", []chore{{
			`Run function-auto-ready between step ("compose") and`, func(steps each, read []string) each { return insertAt(steps, "after step "+read[1], auto) },
		}}},
		"the manual's recipe for a check": {"why", each{template("compose", "bucket"), checked, ours}, "bucket token web", []chore{{
			`would override the check of "token"; see docs/pipelines.md`,
			func(steps each, _ []string) each {
				return each{steps[0], auto, transform("check", entry("token", tokenCheck), entry("web", manualsCheck(t))), ours}
			},
		}}},
	})
}

// manualsCheck returns the check that the manual gives a Deployment.
func manualsCheck(t *testing.T) string {
	return regexp.MustCompile("`(readinessChecks: [^`]*Available[^`]*)`").FindStringSubmatch(testkit.ReadFile(t, "../../docs/pipelines.md"))[1]
}

func tell(t *testing.T, running functions, stories map[string]story) {
	for name, s := range stories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			existing := &world{running: running, steps: s.steps}
			existing.settle(t)
			s.follow(t, existing)
			s.expectReady(t, "the existing XR", existing)

			created := &world{running: running, steps: existing.steps}
			created.settle(t)
			s.expectReady(t, "a new XR", created)
			for _, name := range existing.exists {
				for _, state := range things[name].failures {
					s.expectAWait(t, &world{running: running, steps: existing.steps, states: map[string]string{name: state}})
				}
			}
		})
	}
}

// follow also fails the test if a change deletes a resource, or turns the XR Ready without one.
func (s story) follow(t *testing.T, w *world) {
	chores := s.byHand
	for round := range 8 {
		next, said := followers[s.command](t, w)
		t.Log(said)
		if reflect.DeepEqual(next, w.steps) {
			if len(chores) == 0 && round > 0 {
				return
			}
			next = s.doChore(t, w, chores, said)
			chores = chores[1:]
		}
		wasReady := w.isReady()
		w.steps = next
		w.settle(t)
		if w.isReady() && !wasReady {
			s.expectReady(t, "the XR that has just turned Ready", w)
		}
		if w.isReady() && s.command != "lint" && len(chores) == 0 {
			return
		}
	}
	t.Fatal("the advice never ends")
}

func (s story) doChore(t *testing.T, w *world, chores []chore, said string) each {
	if len(chores) == 0 {
		t.Fatal("there is no advice to follow")
	}
	read := regexp.MustCompile(chores[0].reads).FindStringSubmatch(said)
	if read == nil {
		t.Fatalf("want words that match %s", chores[0].reads)
	}
	if s.command != "lint" && strings.Contains(w.run(t, s.command, "-o", "json").Stdout, `"fix"`) {
		t.Error("the JSON has a fix, though something comes first")
	}
	return chores[0].act(w.steps, read)
}

func (s story) expectReady(t *testing.T, which string, w *world) {
	if !w.isReady() || strings.Join(w.exists, " ") != s.composes {
		t.Fatalf("%s has Ready=%s and the resources %q", which, w.last.ready, w.exists)
	}
}

// expectAWait takes a new XR with one failing resource. A gate that reads that must stay shut.
func (s story) expectAWait(t *testing.T, w *world) {
	w.settle(t)
	if w.isReady() {
		t.Errorf("the XR is Ready with %s", w.states)
	}
	for name := range w.states {
		isTheGate := func(step testkit.Step) bool { return reflect.DeepEqual(step, gate(name)) }
		if slices.ContainsFunc(w.steps, isTheGate) && slices.Contains(w.exists, "folder") {
			t.Errorf("the gate opens with %s", w.states)
		}
	}
}
