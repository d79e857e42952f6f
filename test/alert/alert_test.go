//go:build alert

// Package alert checks the manual's alert with promtool. Run it with make test-alert.
package alert

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestTheManualsAlert(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	rules := testkit.CodeBlocks(t, "../../docs/operating.md", "yaml")[2]
	testkit.Must(t, os.WriteFile(filepath.Join(dir, "rules.yaml"), []byte(rules), 0o600))
	testkit.Run(t, exec.Command("promtool", "test", "rules", filepath.Join(dir, "cases.yaml")))
}
