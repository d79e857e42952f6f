// Package program tests the built program from outside: its commands, its server, its manual and its promises to users of a release.
package program

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

const program = testkit.AlwaysReady

func TestMain(m *testing.M) {
	testkit.WithProgram(m)
}

func TestCommandLine(t *testing.T) {
	const misplaced = "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {compositeTypeRef: {}, pipeline: [{functionRef: {name: function-always-ready}}]}}"
	for name, tc := range map[string]struct {
		args, stdin string
		code        int
		prints      []string
	}{
		"the version":        {"--version", "", 0, []string{"v1.2.3\n"}},
		"help":               {"--help", "", 0, []string{"  why [", "  lint <", "  explain <", "--metrics-address"}},
		"a command's help":   {"why --help", "", 0, []string{"--kubeconfig"}},
		"an unknown command": {"wyh", "", 1, []string{"see function-always-ready --help"}},
		"serve by name":      {"serve", "", 1, []string{"MAX_RECV_MESSAGE_SIZE"}},

		"explain with a stuck resource": {"explain -", calls.Widget, 0, []string{"stuck:"}},
		"a check that passes":           {"explain --check -", calls.Secret, 0, []string{"marked"}},
		"a check that fails":            {"explain --check -", calls.Widget, 2, []string{"stuck:"}},
		"an input on standard input":    {"explain --check --input - example/schema/observed.yaml", "resources: [{kind: FeatureFlag}, {kind: Role}]", 0, []string{"2 marked"}},
		"two inputs":                    {"explain --input example/schema/composition.yaml --input example/kcl/composition.yaml -", calls.Secret, 1, []string{"differs"}},
		"a missing file":                {"explain --check absent.yaml", "", 1, []string{`"absent.yaml": no such file`}},
		"an unknown format":             {"explain --output xml -", "", 1, []string{"--output must be one of"}},
		"no file":                       {"explain", "", 1, []string{"explain --help"}},

		"lint with no error":         {"lint example", "", 0, []string{"Checked 8 Compositions: 0 errors"}},
		"lint with an error":         {"lint -", misplaced, 2, []string{"it is the first step"}},
		"lint with nothing to check": {"lint -", calls.Secret, 1, []string{"nothing was checked"}},

		"why with no kubeconfig": {"why", "", 1, []string{"found no kubeconfig"}},
		"why with a type alone":  {"why apps", "", 1, []string{"TYPE/NAME or TYPE NAME"}},
		"why with two names":     {"why apps/a b", "", 1, []string{"TYPE/NAME or TYPE NAME"}},
		"why with a name and -A": {"why -A apps a", "", 1, []string{"-A cannot be used with a name"}},
	} {
		t.Run(name, func(t *testing.T) {
			// The server's settings are no concern of the other commands.
			cmd := testkit.Command(t, []string{"MAX_RECV_MESSAGE_SIZE=large", "HOME=" + t.TempDir()}, strings.Fields(tc.args)...)
			cmd.Stdin = strings.NewReader(tc.stdin)
			got := testkit.Finish(t, cmd)
			output := got.Stdout
			if tc.code == 1 {
				output = got.Stderr
			}
			for _, want := range tc.prints {
				if got.Code != tc.code || !strings.Contains(output, want) {
					t.Errorf("got %+v, want exit %d and %q", got, tc.code, want)
				}
			}
		})
	}
}
