//go:build render

package render

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const (
	autoReady         = testkit.AutoReady
	sequencer         = testkit.Sequencer
	kcl               = "function-kcl"
	patchAndTransform = testkit.PatchAndTransform
)

// allowedSkips lists the tests that may be skipped, and for want of which functions. Those
// can't be installed as Go modules, and come from FUNCTIONS_DIR. Any other skip is a failure.
var allowedSkips = map[string][]string{
	"TestExamples/claim/composition.yaml":        {autoReady},
	"TestExamples/config-tree/composition.yaml":  {autoReady},
	"TestExamples/kcl/composition.yaml":          {autoReady, kcl},
	"TestExamples/schema/composition.yaml":       {autoReady},
	"TestExamples/selectors/composition.yaml":    {autoReady},
	"TestExamples/staged/composition.yaml":       {autoReady, sequencer},
	"TestExamples/staged/composition-gate.yaml":  {autoReady},
	"TestRecordedAutoReadyVerdicts":              {autoReady},
	"TestOurAccountOfAutoReady":                  {autoReady},
	"TestMigration":                              {autoReady},
	"TestTheManualsCELRules":                     {autoReady},
	"TestTheHarmBehindEachFinding":               {autoReady, sequencer, patchAndTransform},
	"TestOurAccountOfReadinessChecks":            {patchAndTransform},
	"TestNoMarkOverACheck":                       {patchAndTransform},
	"TestFollowingTheAdviceOpensTheGate":         {autoReady, sequencer},
	"TestFollowingTheAdviceBesideOtherFunctions": {autoReady, sequencer, patchAndTransform},
	"TestACELRuleThatCannotBeEvaluated":          {autoReady},
	"TestASequencerKeepsAHoldOnTheXR":            {sequencer},
	"TestMigrationKeepsAGateOpen":                {autoReady},
	"TestMigrationKeepsACheckThroughPart2":       {autoReady},
	"TestTheAdviceOnChecks":                      {patchAndTransform},
	"TestWhatANoneCheckMarks":                    {patchAndTransform},
}

// functions maps the name of each running function to its address.
type functions map[string]string

func startFunctions(t *testing.T) functions {
	running := functions{}
	start := func(path string, args ...string) {
		running[filepath.Base(path)] = testkit.ServeInsecure(t, exec.Command(path, args...))
	}
	start(testkit.Tool(t, testkit.AlwaysReady), "--metrics-address=")
	start(testkit.Tool(t, testkit.GoTemplating))
	if dir := os.Getenv("FUNCTIONS_DIR"); dir != "" {
		for _, path := range testkit.Glob(t, filepath.Join(dir, "function-*")) {
			switch filepath.Base(path) {
			case autoReady:
				start(path, "--feature-gates=CELHealthcheckCustomizations=true")
			case sequencer, kcl, patchAndTransform:
				start(path)
			}
		}
	}
	return running
}

// need ends a test that lacks a function: as skipped if that is allowed, and else as failed.
func (running functions) need(t *testing.T, names ...string) {
	missing := slices.DeleteFunc(names, func(name string) bool { return running[name] != "" })
	for _, name := range missing {
		if !slices.Contains(allowedSkips[t.Name()], name) {
			t.Fatalf("%s is not running, and this test may not be skipped for that", name)
		}
	}
	if len(missing) > 0 {
		t.Skipf("not run: FUNCTIONS_DIR has no %s", missing[0])
	}
}

func functionsOf(steps []testkit.Step) []string {
	var names []string
	for _, s := range steps {
		names = append(names, s.FunctionRef.Name)
	}
	return names
}
