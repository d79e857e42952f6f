package testkit

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// program is the path of the binary that WithProgram has built.
var program string

// WithProgram builds the program as version v1.2.3, and runs a package's tests in the repository's root.
// The package must be two folders below that.
func WithProgram(m *testing.M) {
	must := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	must(os.Chdir("../.."))
	dir, err := os.MkdirTemp("", AlwaysReady)
	must(err)
	defer os.RemoveAll(dir) //nolint:errcheck // It is a temporary directory.
	program = filepath.Join(dir, AlwaysReady)
	build := exec.Command("go", "build", "-ldflags=-X main.version=v1.2.3", "-o", program, ".")
	build.Stderr = os.Stderr
	must(build.Run())
	m.Run()
}

// Command runs that program with only the given environment.
func Command(t testing.TB, env []string, args ...string) *exec.Cmd {
	touchSource.Do(func() {
		// go test reuses a result until a file changes that a test has looked at, and it can't see what the build read.
		Must(t, filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && len(path) > 1 && strings.HasPrefix(path, ".") {
				return fs.SkipDir
			}
			if err == nil && (strings.HasSuffix(path, ".go") || path == "go.mod") {
				_, err = os.Stat(path)
			}
			return err
		}))
	})
	cmd := exec.Command(program, args...)
	cmd.Env = append([]string{}, env...)
	return cmd
}

var touchSource sync.Once

// ServeProgram starts that program as a server on loopback, and returns its address too.
func ServeProgram(t testing.TB, env []string, args ...string) (*Process, string) {
	t.Helper()
	address := FreeAddress(t)
	args = append([]string{"--address", address, "--metrics-address="}, args...)
	return Serve(t, Command(t, env, args...), address), address
}
