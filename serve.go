package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"syscall"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/crossplane-contrib/function-always-ready/internal/server"
)

// stopTimeout is shorter than a Pod's default grace period of 30 seconds.
const stopTimeout = 20 * time.Second

type serveCommand struct {
	Debug              bool   `short:"d" help:"Log the decision on every resource."`
	Network            string `default:"tcp" help:"Network to listen on for gRPC."`
	Address            string `default:":9443" help:"Address to listen on for gRPC."`
	TLSCertsDir        string `env:"TLS_SERVER_CERTS_DIR" placeholder:"DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt that clients are verified against."`
	Insecure           bool   `help:"Serve without mTLS, and ignore --tls-certs-dir. For development only."`
	MetricsAddress     string `default:":8080" help:"Address to serve Prometheus metrics on. Empty turns them off."`
	MaxConcurrentCalls uint32 `default:"4" help:"Most calls to work on at once, for each connection. Further calls wait."`

	// This is text because kong reads the environment for every command, and a bad value must fail only this one.
	MaxRecvMessageSize string `default:"32" env:"MAX_RECV_MESSAGE_SIZE" help:"Largest request to accept, in MiB."`
}

// run serves until SIGTERM or SIGINT.
func (c *serveCommand) run() error {
	// A protobuf message is always under 2 GiB.
	maxMiB, err := strconv.ParseInt(c.MaxRecvMessageSize, 0, 0)
	switch {
	case err != nil || maxMiB < 1 || maxMiB > 2047:
		return fmt.Errorf("--max-recv-message-size (or MAX_RECV_MESSAGE_SIZE) is %q; give a number of MiB, from 1 to 2047",
			c.MaxRecvMessageSize)
	case c.MaxConcurrentCalls == 0:
		return errors.New("--max-concurrent-calls is 0; give 1 or more")
	case !c.Insecure && c.TLSCertsDir == "":
		return errors.New("no certificates for mTLS: pass --tls-certs-dir or set TLS_SERVER_CERTS_DIR, or pass --insecure for development")
	}

	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softMemoryLimit(maxMiB, c.MaxConcurrentCalls))
	}

	level := slog.LevelInfo
	if c.Debug {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	log.Info("Starting", "version", buildVersion(), "address", c.Address, "mtls", !c.Insecure, "metrics-address", c.MetricsAddress)

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	return server.Serve(ctx, &Function{log: log, stuck: server.NewStuckCounter(prometheus.DefaultRegisterer)}, server.Options{
		Network:         c.Network,
		Address:         c.Address,
		CertsDir:        c.TLSCertsDir,
		Insecure:        c.Insecure,
		MetricsAddress:  c.MetricsAddress,
		MaxRequestBytes: int(maxMiB) << 20,
		MaxCalls:        c.MaxConcurrentCalls,
		StopTimeout:     stopTimeout,
	}, log)
}

// softMemoryLimit makes Go collect the garbage of large requests before it doubles the heap. A call holds its request twice
// and then a response, so by default this is 384 MiB, which leaves room under the production manifest's limit.
func softMemoryLimit(maxMiB int64, calls uint32) int64 {
	const copies, leastMiB, mostMiB = 3, 384, 1 << 30
	return min(max(copies*maxMiB*int64(calls), leastMiB), mostMiB) << 20
}
