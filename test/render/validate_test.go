//go:build render

package render

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestValidateWithTheInputCRD(t *testing.T) {
	validate := func(file string) *exec.Cmd {
		// An empty image keeps the command from downloading Crossplane's own schemas.
		return exec.Command(testkit.Tool(t, "crossplane"), "resource", "validate", "../../package/input", file, "--crossplane-image=", "--cache-dir", t.TempDir())
	}
	for _, e := range testkit.Examples(t, "../../example") {
		for file, c := range e.Compositions(t) {
			t.Run(filepath.Base(e.Dir)+"/"+file, func(t *testing.T) {
				hasInput := slices.ContainsFunc(c.Spec.Pipeline, func(s testkit.Step) bool { return s.FunctionRef.Name == testkit.AlwaysReady && s.Input != nil })
				if out := testkit.Run(t, validate(e.Path(file))); strings.Contains(out, "[✓] alwaysready.fn.crossplane.io/v1beta1") != hasInput {
					t.Errorf("its input was not validated:\n%s", out)
				}
			})
		}
	}

	cmd := validate("-")
	cmd.Stdin = strings.NewReader(strings.Replace(testkit.ReadFile(t, "../../example/selectors/composition.yaml"), "readyConditions:", "readyCondition:", 1))
	if out, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(out), "resources[4].readyCondition") {
		t.Errorf("a misspelt field: got error %v and:\n%s", err, out)
	}
}
