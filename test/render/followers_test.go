//go:build render

package render

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A follower runs a command, and does mechanically what it says. It returns the new steps, and what the command printed.
type follower func(t *testing.T, w *world) ([]testkit.Step, string)

var followers = map[string]follower{"why": followAllOfWhy, "explain": followAllOfExplain, "lint": followLint}

var (
	addsAutoReady = regexp.MustCompile(`[Aa]dd function-auto-ready ((?:directly after step "[^"]*"(?: and )?)+)`)
	selectsByName = regexp.MustCompile(`select it by name, with (\{.*?\})`)
	repeatsOurs   = regexp.MustCompile(`Repeat function-always-ready, with its input, (.*)`)
	aPlace        = regexp.MustCompile(`(before|after) step "([^"]*)"`)
)

// followAllOfWhy pastes first, and follows the words once there is nothing to paste.
func followAllOfWhy(t *testing.T, w *world) ([]testkit.Step, string) {
	printed := w.run(t, "why").Stdout
	words := testkit.Unwrap(printed)
	if strings.Contains(printed, "\n- step:") {
		return testkit.PasteInto(t, w.steps, printed), words
	}
	if m := addsAutoReady.FindStringSubmatch(words); m != nil {
		return insertAt(w.steps, m[1], auto), words
	}
	if m := selectsByName.FindStringSubmatch(words); m != nil {
		return withInput(w.steps, "autoDetect: KnownKinds, resources: ["+m[1]+"]"), words
	}
	return w.steps, words
}

func followAllOfExplain(t *testing.T, w *world) ([]testkit.Step, string) {
	got := w.run(t, "explain")
	if m := repeatsOurs.FindStringSubmatch(got.Stdout); m != nil {
		return insertAt(w.steps, m[1], lastRun(w.steps)), got.Stdout
	}
	return giveTheInput(w.steps, got.Stdout), got.Stdout + got.Stderr
}

// giveTheInput gives the Input that explain has printed, if any, to every run of our step.
func giveTheInput(steps []testkit.Step, printed string) []testkit.Step {
	m := regexp.MustCompile(`(?s)\nGive .* this input:\n(.*)`).FindStringSubmatch(printed)
	if m == nil {
		return steps
	}
	return withEachRun(steps, m[1])
}

// followLint follows the last fix that it can. So it removes a workaround as soon as lint allows, before any change to the order.
func followLint(t *testing.T, w *world) ([]testkit.Step, string) {
	var found []lint.Finding
	testkit.Must(t, json.Unmarshal([]byte(w.run(t, "lint", "-o", "json").Stdout), &found))
	for _, f := range slices.Backward(found) {
		if steps := followFinding(w.steps, f); steps != nil {
			return steps, f.String()
		}
	}
	return w.steps, fmt.Sprint(found)
}

// followFinding returns nil for a fix that takes a person.
func followFinding(steps []testkit.Step, f lint.Finding) []testkit.Step {
	switch {
	case addsAutoReady.MatchString(f.Fix):
		return insertAt(steps, f.Fix, auto)
	case strings.HasPrefix(f.Fix, "repeat it"):
		return insertAt(steps, f.Fix, lastRun(steps))
	case strings.HasPrefix(f.Fix, "move it"):
		steps = insertAt(steps, f.Fix, lastRun(steps))
		return slices.DeleteFunc(steps, func(s testkit.Step) bool { return s.Step == f.Step })
	case strings.HasPrefix(f.Fix, "remove it"):
		return edited(steps, f.Step, `\s+gotemplating.fn.crossplane.io/ready: \\"True\\"|,\s*"readinessChecks":\s*\[\{"type":\s*"None"\}\]`, "")
	case strings.Contains(f.Fix, "write autoDetect: KnownKinds"):
		return edited(steps, f.Step, `^\{`, `{"autoDetect": "KnownKinds", `)
	}
	return nil
}

// edited replaces a pattern in the JSON of a step's input.
func edited(steps []testkit.Step, name, pattern, replacement string) []testkit.Step {
	s := steps[testkit.IndexOfStep(steps, name)]
	return replaced(steps, testkit.NewStep(name, s.FunctionRef.Name, regexp.MustCompile(pattern).ReplaceAllString(string(s.Input.Raw), replacement)))
}

// replaced puts a step in place of the one that has its name.
func replaced(steps []testkit.Step, s testkit.Step) []testkit.Step {
	steps = slices.Clone(steps)
	steps[testkit.IndexOfStep(steps, s.Step)] = s
	return steps
}

// insertAt adds a copy of a step at each place that some words name.
func insertAt(steps []testkit.Step, places string, s testkit.Step) []testkit.Step {
	for _, place := range aPlace.FindAllStringSubmatch(places, -1) {
		i := testkit.IndexOfStep(steps, place[2])
		if place[1] == "after" {
			i++
		}
		for testkit.IndexOfStep(steps, s.Step) >= 0 {
			s.Step += "-again"
		}
		steps = slices.Insert(slices.Clone(steps), i, s)
	}
	return steps
}

func lastRun(steps []testkit.Step) (last testkit.Step) {
	for _, s := range steps {
		if s.FunctionRef.Name == testkit.AlwaysReady {
			last = s
		}
	}
	return last
}

// withInput gives every run of our step an input with these fields.
func withInput(steps []testkit.Step, fields string) []testkit.Step {
	return withEachRun(steps, "{apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, "+fields+"}")
}

func withEachRun(steps []testkit.Step, input string) []testkit.Step {
	steps = slices.Clone(steps)
	for i, s := range steps {
		if s.FunctionRef.Name == testkit.AlwaysReady {
			steps[i] = testkit.NewStep(s.Step, testkit.AlwaysReady, input)
		}
	}
	return steps
}
