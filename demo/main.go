//go:build unix

// Command demo renders example/provider-config without our step and then with it. make demo builds and runs it.
package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/crossplane-contrib/function-always-ready/internal/command/manifest"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

const example = "example/provider-config"

func main() {
	// Each of these would otherwise end this process at once, and leave the functions running.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE)
	err := run(ctx)
	if ctx.Err() != nil {
		err = errors.New("interrupted")
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	// The addresses are those in the example's functions.yaml.
	ours, err := startFunction(ctx, "function-always-ready", "127.0.0.1:9443", "--metrics-address=")
	if err != nil {
		return err
	}
	defer ours.stop()
	templating, err := startFunction(ctx, "function-go-templating", "127.0.0.1:9444")
	if err != nil {
		return err
	}
	defer templating.stop()

	fmt.Println("The XR in " + example + " composes a ProviderConfig, which exists.")
	for _, c := range []struct{ title, file, want string }{
		{"Without function-always-ready:", "before.yaml", "False"},
		{"With function-always-ready:", "composition.yaml", "True"},
	} {
		ready, err := render(ctx, c.file)
		if err != nil {
			return err
		}
		fmt.Printf("%-30s %s\n", c.title, inWords(ready))
		if ready.Status != c.want {
			return fmt.Errorf("with %s, the XR should have Ready=%s", c.file, c.want)
		}
	}
	return nil
}

// tool returns the path of a program that make has built.
func tool(name string) string {
	return filepath.Join(os.Getenv("BIN"), name)
}

// render runs one of the example's Compositions through Crossplane, and returns the XR's Ready condition.
func render(ctx context.Context, composition string) (object.Condition, error) {
	in := func(file string) string { return filepath.Join(example, file) }
	cmd := exec.CommandContext(ctx, tool("crossplane"), "composition", "render", in("xr.yaml"), in(composition), in("functions.yaml"),
		"--observed-resources", in("observed.yaml"), "--crossplane-binary", tool("crossplane-core"))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	// The CLI starts a process of its own, so an interruption must end the whole group.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	printed, err := cmd.Output()
	if err != nil {
		return object.Condition{}, fmt.Errorf("cannot render %s: %w\n%s", in(composition), err, &stderr)
	}

	rendered, err := manifest.Parse(printed)
	if err != nil {
		return object.Condition{}, fmt.Errorf("cannot read what Crossplane printed: %w", err)
	}
	if len(rendered.Entries) == 0 {
		return object.Condition{}, errors.New("the render printed no XR")
	}
	return object.FindCondition(rendered.Entries[0].Object, "Ready"), nil
}

func inWords(ready object.Condition) string {
	words := fmt.Sprintf("Ready=%s (%s)", ready.Status, ready.Reason)
	if ready.Message != "" {
		words += fmt.Sprintf(": %q", ready.Message)
	}
	return words
}
