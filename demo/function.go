//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"time"
)

// A function is a server that the demo has started.
type function struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// startFunction returns once the function listens. After an error, it is not running.
func startFunction(ctx context.Context, name, address string, flags ...string) (*function, error) {
	// Otherwise Crossplane would call whatever is there.
	if answers(address) {
		return nil, fmt.Errorf("%s needs %s, and that port is taken; stop what listens there, and try again", name, address)
	}

	var output bytes.Buffer
	f := &function{cmd: exec.Command(tool(name), append(flags, "--insecure", "--address", address)...), exited: make(chan struct{})}
	f.cmd.Stdout, f.cmd.Stderr = &output, &output
	if err := f.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = f.cmd.Wait() // It ends by being killed, or its output says why.
		close(f.exited)
	}()

	ctx, cancel := context.WithTimeoutCause(ctx, time.Minute, errors.New(name+" did not listen within a minute"))
	defer cancel()
	for !answers(address) {
		select {
		case <-f.exited:
			return nil, fmt.Errorf("%s ended before it listened on %s:\n%s", name, address, &output)
		case <-ctx.Done():
			f.stop()
			return nil, context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
	return f, nil
}

func answers(address string) bool {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	return err == nil && conn.Close() == nil
}

func (f *function) stop() {
	_ = f.cmd.Process.Kill() // It fails only if the process has ended.
	<-f.exited
}
