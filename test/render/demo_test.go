//go:build render

package render

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

var demoAddresses = []string{"127.0.0.1:9443", "127.0.0.1:9444"}

// demo returns the command, with a shell script in place of Crossplane's CLI unless that is empty.
// The end of the test checks that the functions have stopped.
func demo(t *testing.T, script string) *exec.Cmd {
	t.Cleanup(func() {
		for _, address := range demoAddresses {
			if c, err := net.Dial("tcp", address); err == nil {
				t.Errorf("something still listens on %s (%v)", address, c.Close())
			}
		}
	})
	cmd := exec.Command(testkit.Tool(t, "demo"))
	cmd.Dir = "../.."
	if script == "" {
		return cmd
	}
	bin := t.TempDir()
	for _, name := range []string{testkit.AlwaysReady, testkit.GoTemplating} {
		testkit.Must(t, os.Symlink(testkit.Tool(t, name), filepath.Join(bin, name)))
	}
	testkit.Must(t, os.WriteFile(filepath.Join(bin, "crossplane"), []byte("#!/bin/sh\n"+script), 0o700))
	cmd.Env = append(os.Environ(), "BIN="+bin)
	return cmd
}

func TestTheDemoPrintsWhatTheREADMEShows(t *testing.T) {
	_, want := testkit.SplitSample(testkit.Sample(t, "../../README.md", "make demo"))
	if diff := cmp.Diff(want, testkit.Run(t, demo(t, ""))); diff != "" {
		t.Errorf("-README +real:\n%s", diff)
	}
}

func TestTheDemoSaysThatAPortIsTaken(t *testing.T) {
	for _, address := range demoAddresses {
		t.Run(address, func(t *testing.T) {
			cmd := demo(t, "")
			l, err := net.Listen("tcp", address)
			testkit.Must(t, err)
			got := testkit.Finish(t, cmd)
			testkit.Must(t, l.Close())
			if got.Code != 1 || !strings.Contains(got.Stderr, address+", and that port is taken") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestTheDemoFails(t *testing.T) {
	for want, script := range map[string]string{
		"no room":                    "echo no room >&2; exit 3",
		"XR should have Ready=True":  `echo '{status: {conditions: [{type: Ready, status: "False"}]}}'`,
		"XR should have Ready=False": `echo '{status: {conditions: [{type: Ready, status: "True"}]}}'`,
	} {
		t.Run(want, func(t *testing.T) {
			if got := testkit.Finish(t, demo(t, script)); got.Code != 1 || !strings.Contains(got.Stderr, want) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAnInterruptedDemoLeavesNothingRunning(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(signal.String(), func(t *testing.T) {
			pidFile := filepath.Join(t.TempDir(), "pid")
			cmd := demo(t, "sleep 600 & echo $! > "+pidFile+"; wait")
			testkit.Must(t, cmd.Start())
			var child int
			testkit.Eventually(t, func() (err error) {
				text, _ := os.ReadFile(pidFile) // It is no number until it is there.
				child, err = strconv.Atoi(strings.TrimSpace(string(text)))
				return err
			})

			testkit.Must(t, cmd.Process.Signal(signal))
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
				t.Errorf("got %v", err)
			}
			testkit.Eventually(t, func() error {
				// In a namespace of its own, this test inherits the orphan and must collect it.
				_, _ = syscall.Wait4(child, nil, syscall.WNOHANG, nil)
				if syscall.Kill(child, 0) == nil {
					return fmt.Errorf("the CLI's child %d still runs", child)
				}
				return nil
			})
		})
	}
}
