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
	dependOnce.Do(func() { dependOnTheRepository(t) })
	cmd := exec.Command(program, args...)
	cmd.Env = append([]string{}, env...)
	return cmd
}

var dependOnce sync.Once

// dependOnTheRepository looks at every file that the build or the program may read. go test reuses a result until a
// file changes that the test itself has looked at. It takes a relative path to be in the package's own folder, as it
// does not see the Chdir in WithProgram, so the paths must be absolute.
func dependOnTheRepository(t testing.TB) {
	root, err := os.Getwd()
	Must(t, err)
	Must(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		_, err = os.Lstat(path)
		return err
	}))
}

// ServeProgram starts that program as a server on loopback, and returns its address too.
func ServeProgram(t testing.TB, env []string, args ...string) (*Process, string) {
	t.Helper()
	address := FreeAddress(t)
	args = append([]string{"--address", address, "--metrics-address="}, args...)
	return Serve(t, Command(t, env, args...), address), address
}
