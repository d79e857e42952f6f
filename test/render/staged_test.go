//go:build render

package render

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// stagedWith copies example/staged, with a kind that we don't know in place of the ProviderConfig, or with no change.
func stagedWith(t *testing.T, unknownKind bool) testkit.Example {
	e := testkit.Example{Dir: t.TempDir()}
	providerConfig := regexp.MustCompile(`grafana\.m\.crossplane\.io/v1beta1(\s+)kind: ProviderConfig`)
	for _, path := range testkit.Glob(t, "../../example/staged/*.yaml") {
		text := testkit.ReadFile(t, path)
		if unknownKind {
			text = providerConfig.ReplaceAllString(text, "example.org/v1${1}kind: Login")
		}
		testkit.Must(t, os.WriteFile(e.Path(filepath.Base(path)), []byte(text), 0o600))
	}
	return e
}

// followWhy pastes what why prints for a cluster in which the Folder is yet to be created.
func followWhy(t *testing.T, e testkit.Example, c testkit.Composition) []testkit.Step {
	server := clusterWith(t, c, e.Objects(t, "observed.yaml")[:2], "Unready resources: provider-config")
	got := testkit.Finish(t, exec.Command(testkit.Tool(t, testkit.AlwaysReady), "why", "app/shop", "-n", "shop", "--kubeconfig", server.Kubeconfig))
	t.Log(got.Stdout, got.Stderr)
	return testkit.PasteInto(t, c.Spec.Pipeline, got.Stdout)
}

// followExplain gives the input that explain prints to our step.
func followExplain(t *testing.T, e testkit.Example, c testkit.Composition) []testkit.Step {
	printed := testkit.Run(t, exec.Command(testkit.Tool(t, testkit.AlwaysReady), "explain", "--input", write(t, c), e.Path("observed.yaml")))
	return giveTheInput(c.Spec.Pipeline, printed)
}

// The XR must not turn Ready without its Folder, and the Folder must still wait for what it needs.
func TestFollowingTheAdviceOpensTheGate(t *testing.T) {
	running := startFunctions(t)
	running.need(t, autoReady, sequencer)
	type follower func(*testing.T, testkit.Example, testkit.Composition) []testkit.Step
	detectionOff := func(s testkit.Step) []testkit.Step {
		return []testkit.Step{testkit.NewStep(s.Step, testkit.AlwaysReady, "autoDetect: None")}
	}
	asItIs := func(s testkit.Step) []testkit.Step { return []testkit.Step{s} }
	for name, tc := range map[string]struct {
		unknownKind bool
		eachOfOurs  func(testkit.Step) []testkit.Step
		follow      follower
	}{
		"why's rule":           {true, asItIs, followWhy},
		"why's autoDetect":     {false, detectionOff, followWhy},
		"why's new step":       {false, func(testkit.Step) []testkit.Step { return nil }, followWhy},
		"explain's rule":       {true, asItIs, followExplain},
		"explain's autoDetect": {false, detectionOff, followExplain},
	} {
		e := stagedWith(t, tc.unknownKind)
		for file, c := range e.Compositions(t) {
			t.Run(name+"/"+file, func(t *testing.T) {
				expect := func(when string, r testkit.Render) {
					got := running.render(t, e, c, e.Objects(t, "functions.yaml"), r)
					if (got.ready == "True") != (len(r.Unready) == 0) || !slices.Equal(got.unready, r.Unready) || !slices.Equal(got.withheld, r.Withheld) {
						t.Errorf("%s, got %+v", when, got)
					}
				}
				var steps []testkit.Step
				for _, s := range c.Spec.Pipeline {
					if s.FunctionRef.Name == testkit.AlwaysReady {
						steps = append(steps, tc.eachOfOurs(s)...)
					} else {
						steps = append(steps, s)
					}
				}
				c.Spec.Pipeline = steps
				folder, config := []string{"folder"}, []string{"provider-config"}
				expect("before the change", testkit.Render{Missing: folder, Unready: config, Withheld: folder})

				c.Spec.Pipeline = tc.follow(t, e, c)
				expect("after it", testkit.Render{Missing: folder, Unready: folder})
				expect("once the Folder exists", testkit.Render{})
				expect("without what it needs", testkit.Render{Missing: slices.Concat(folder, config), Unready: config, Withheld: folder})
			})
		}
	}
}
