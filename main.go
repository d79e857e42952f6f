// Command function-always-ready is a Crossplane composition function that marks
// composed resources ready when they exist but will never get a Ready condition.
package main

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"
	function "github.com/crossplane/function-sdk-go"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/crossplane-contrib/function-always-ready/internal/explain"
	"github.com/crossplane-contrib/function-always-ready/internal/server"
)

const program = "function-always-ready"

// version is set by the linker in release builds.
var version string

type serveCmd struct {
	Debug              bool             `short:"d" help:"Log every verdict."`
	Network            string           `default:"tcp" help:"Network to listen on for gRPC."`
	Address            string           `default:":9443" help:"Address to listen on for gRPC."`
	TLSCertsDir        string           `env:"TLS_SERVER_CERTS_DIR" placeholder:"DIR" help:"Directory with the server's tls.crt and tls.key, and the ca.crt that clients are verified against."`
	Insecure           bool             `help:"Serve without mTLS, and ignore --tls-certs-dir. For development only."`
	MetricsAddress     string           `default:":8080" help:"Address to serve Prometheus metrics on. Empty turns them off."`
	MaxRecvMessageSize int              `default:"32" env:"MAX_RECV_MESSAGE_SIZE" help:"Largest request to accept, in MiB."`
	Version            kong.VersionFlag `help:"Print the version and exit."`
}

// Run serves until the process is ended.
func (c *serveCmd) Run() error {
	// A protobuf message is always under 2 GiB.
	if c.MaxRecvMessageSize < 1 || c.MaxRecvMessageSize > 2047 {
		return fmt.Errorf("--max-recv-message-size (or MAX_RECV_MESSAGE_SIZE) is %d; it is in MiB, from 1 to 2047", c.MaxRecvMessageSize)
	}
	// The SDK would load certificates even when insecure, so give it one or the other.
	credentials := function.Insecure(true)
	if !c.Insecure {
		if c.TLSCertsDir == "" {
			return errors.New("no certificates for mTLS: pass --tls-certs-dir or set TLS_SERVER_CERTS_DIR, or pass --insecure for development")
		}
		credentials = function.MTLSCertificates(c.TLSCertsDir)
	}

	// A call's memory is all garbage when it ends, and little else is on the heap,
	// so collecting half as often saves CPU for a few MiB.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200)
	}

	level := slog.LevelInfo
	if c.Debug {
		level = slog.LevelDebug
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	log.Info("Starting", "version", buildVersion(), "address", c.Address, "mtls", !c.Insecure, "metrics-address", c.MetricsAddress)

	return function.Serve(&Function{log: log, stuck: server.NewStuckCounter(prometheus.DefaultRegisterer)},
		credentials,
		function.Listen(c.Network, c.Address),
		function.WithMetricsServer(c.MetricsAddress),
		function.MaxRecvMessageSize(c.MaxRecvMessageSize<<20))
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func main() {
	err := run(os.Args[1:])
	switch {
	case errors.Is(err, explain.ErrCheckFailed):
		os.Exit(2)
	case err != nil:
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
		os.Exit(1)
	}
}

// run gives each mode a parser of its own, so that neither shows or reads the
// other's flags and Crossplane can start the server with no arguments.
func run(args []string) error {
	if len(args) > 0 && args[0] == "explain" {
		cmd := &explain.Command{}
		if err := parse(cmd, args[1:], program+" explain", "Say which objects the function would mark ready, and why the others are left."); err != nil {
			return err
		}
		return cmd.Run(os.Stdin, os.Stdout, os.Stderr)
	}
	cmd := &serveCmd{}
	if err := parse(cmd, args, program, "Serve a Crossplane composition function that marks resources ready that never get a Ready condition.\n\n"+
		"To see why an XR is stuck, run: "+program+" explain --help"); err != nil {
		return err
	}
	return cmd.Run()
}

func parse[T any](cmd *T, args []string, name, description string) error {
	parser := kong.Must(cmd, kong.Name(name), kong.Description(description), kong.Vars{"version": buildVersion()})
	if _, err := parser.Parse(args); err != nil {
		return fmt.Errorf("%w; see %s --help", err, name)
	}
	return nil
}
