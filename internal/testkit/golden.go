package testkit

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Golden compares text with a file. With UPDATE_GOLDEN=1 it writes the file instead.
func Golden(t testing.TB, path, got string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") == "1" {
		Must(t, os.WriteFile(path, []byte(got), 0o600))
	}
	if diff := cmp.Diff(ReadFile(t, path), got); diff != "" {
		t.Errorf("-%s +got:\n%s", path, diff)
	}
}
