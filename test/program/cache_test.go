package program

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// go test decides from this log whether a cached result still holds.
func TestAChangeToTheProgramRunsItsTestsAgain(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	self, err := os.Executable()
	testkit.Must(t, err)
	cmd := exec.Command(self, "-test.run=^TestTheREADMEsCompositionAndInputWork$", "-test.testlogfile="+log)
	cmd.Dir = "test/program"
	testkit.Run(t, cmd)

	watched := testkit.ReadFile(t, log)
	for _, file := range []string{"main.go", "go.sum", "internal/command/why/why.go", "example/claim/composition.yaml", "README.md"} {
		path, err := filepath.Abs(file)
		testkit.Must(t, err)
		if !strings.Contains(watched, " "+path+"\n") {
			t.Errorf("a change to %s would leave the cached result in place", file)
		}
	}
}
