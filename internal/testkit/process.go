package testkit

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// patience is how long a wait may take before the test fails. It measures nothing.
const patience = 2 * time.Minute

// Eventually polls until check returns nil, and fails the test with its last error.
func Eventually(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("after %v: %v", patience, err)
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(t testing.TB) string {
	t.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	Must(t, l.Close())
	return l.Addr().String()
}

// Tool returns the path of a program that make has built, and fails without it.
func Tool(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("BIN"), name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%s is missing; run this suite through make, which builds it and sets BIN: %v", name, err)
	}
	return path
}

// A Process is a server that a test has started.
type Process struct {
	Cmd *exec.Cmd

	log    string
	exited chan struct{}
}

// Serve starts a command and waits until it listens on address. The end of the
// test stops it, and after a failure shows the end of its output.
func Serve(t testing.TB, cmd *exec.Cmd, address string) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, log: filepath.Join(t.TempDir(), "output"), exited: make(chan struct{})}
	out, err := os.Create(p.log)
	Must(t, err)
	cmd.Stdout, cmd.Stderr = out, out
	Must(t, cmd.Start())
	Must(t, out.Close())
	go func() {
		_ = cmd.Wait() // Servers end by being killed.
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.Kill()
		if t.Failed() {
			output := p.Output(t)
			t.Logf("%s wrote:\n%s", filepath.Base(cmd.Path), output[max(0, len(output)-4000):])
		}
	})

	Eventually(t, func() error {
		select {
		case <-p.exited:
			t.Fatalf("%s exited: %v", cmd.Path, cmd.ProcessState)
		default:
		}
		c, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return c.Close()
	})
	return p
}

// ServeInsecure starts a function without TLS, and returns its address.
func ServeInsecure(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	address := FreeAddress(t)
	cmd.Args = append(cmd.Args, "--insecure", "--address", address)
	Serve(t, cmd, address)
	return address
}

// Kill ends the process without warning, and waits for it.
func (p *Process) Kill() {
	_ = p.Cmd.Process.Kill() // It fails only if the process has ended.
	<-p.exited
}

// Stop sends the process a signal, and returns its exit code.
func (p *Process) Stop(t testing.TB, signal os.Signal) int {
	t.Helper()
	Must(t, p.Cmd.Process.Signal(signal))
	select {
	case <-p.exited:
	case <-time.After(patience):
		t.Fatalf("%s ignored %v", p.Cmd.Path, signal)
	}
	return p.Cmd.ProcessState.ExitCode()
}

// Output returns all that the process has written.
func (p *Process) Output(t testing.TB) string {
	t.Helper()
	return ReadFile(t, p.log)
}

// Metrics returns the Prometheus metrics served at an address.
func Metrics(t testing.TB, address string) string {
	t.Helper()
	var body []byte
	Eventually(t, func() error {
		rsp, err := http.Get("http://" + address + "/metrics")
		if err != nil {
			return err
		}
		body, err = io.ReadAll(rsp.Body)
		return errors.Join(err, rsp.Body.Close())
	})
	return string(body)
}

// An Outcome is how a command ended.
type Outcome struct {
	Code           int
	Stdout, Stderr string
}

// Finish runs a command, which may fail.
func Finish(t testing.TB, cmd *exec.Cmd) Outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return Outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// Run returns a command's standard output, and fails the test if the command does.
func Run(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	got := Finish(t, cmd)
	if got.Code != 0 {
		t.Fatalf("%v: exit %d\n%s%s", cmd, got.Code, got.Stdout, got.Stderr)
	}
	return got.Stdout
}
