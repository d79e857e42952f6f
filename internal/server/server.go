// Package server serves a composition function over gRPC.
//
// The SDK's Serve takes no gRPC options and cannot be stopped, so it can neither limit
// the calls in flight nor finish them on SIGTERM. This builds the same server, with both.
package server

import (
	"context"
	"crypto/tls"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"time"

	function "github.com/crossplane/function-sdk-go"
	grpcprometheus "github.com/grpc-ecosystem/go-grpc-middleware/providers/prometheus"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
)

// Options configure a server.
type Options struct {
	Network, Address string

	// CertsDir holds tls.crt, tls.key and ca.crt. Insecure serves without them.
	CertsDir string
	Insecure bool

	// MetricsAddress is empty to serve no metrics.
	MetricsAddress string

	MaxRequestBytes int

	// MaxCalls is the most calls in flight on one connection. The client queues the
	// rest, so they take none of our memory.
	MaxCalls uint32

	// StopTimeout is how long the calls in flight get to finish.
	StopTimeout time.Duration
}

// Serve serves a function until the context ends, and then finishes the calls in flight.
func Serve(ctx context.Context, fn fnv1.FunctionRunnerServiceServer, o Options, log *slog.Logger) error {
	creds, err := loadCredentials(o, log)
	if err != nil {
		return err
	}
	metrics := grpcprometheus.NewServerMetrics()
	server := grpc.NewServer(
		grpc.Creds(creds),
		grpc.ForceServerCodecV2(newCodec()),
		grpc.MaxRecvMsgSize(o.MaxRequestBytes),
		grpc.MaxConcurrentStreams(o.MaxCalls),
		grpc.UnaryInterceptor(metrics.UnaryServerInterceptor()),
	)
	healthServer := health.NewServer()
	fnv1.RegisterFunctionRunnerServiceServer(server, fn)
	grpc_health_v1.RegisterHealthServer(server, healthServer)
	reflection.Register(server)

	listener, err := net.Listen(o.Network, o.Address)
	if err != nil {
		return fmt.Errorf("cannot listen for gRPC: %w", err)
	}
	if o.MetricsAddress != "" {
		metrics.InitializeMetrics(server)
		prometheus.MustRegister(metrics)
		go serveMetrics(o.MetricsAddress, log)
	}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("cannot serve gRPC: %w", err)
	case <-ctx.Done():
	}

	healthServer.Shutdown()
	stopped := make(chan struct{})
	go func() {
		server.GracefulStop()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(o.StopTimeout):
		log.Warn("Stopping with calls or connections still open", "waited", o.StopTimeout)
	}
	return nil
}

func loadCredentials(o Options, log *slog.Logger) (credentials.TransportCredentials, error) {
	if o.Insecure {
		return insecure.NewCredentials(), nil
	}
	var sdk function.ServeOptions
	if err := function.MTLSCertificates(o.CertsDir)(&sdk); err != nil {
		return nil, err
	}

	// The SDK keeps the certificate to itself, so read it again for its date.
	pair, err := tls.LoadX509KeyPair(filepath.Join(o.CertsDir, "tls.crt"), filepath.Join(o.CertsDir, "tls.key"))
	if err != nil {
		return nil, err
	}
	time.AfterFunc(time.Until(pair.Leaf.NotAfter), func() {
		log.Warn("The certificate has expired, so Crossplane cannot connect; renew it, and restart the function",
			"expired", pair.Leaf.NotAfter)
	})
	return sdk.Credentials, nil
}

// serveMetrics only warns if it fails, as every XR needs the function more than its metrics.
func serveMetrics(address string, log *slog.Logger) {
	server := &http.Server{
		Addr:              address,
		Handler:           promhttp.HandlerFor(prometheus.DefaultGatherer, promhttp.HandlerOpts{}),
		ReadHeaderTimeout: 30 * time.Second,
	}
	err := server.ListenAndServe()
	log.Warn("Cannot serve metrics; check --metrics-address", "error", err)
}
