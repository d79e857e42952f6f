package server

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/reflection/grpc_reflection_v1"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A gated function answers a call only when the test lets it.
type gated struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	entered, release chan struct{}
	inFlight         atomic.Int32
}

func (g *gated) RunFunction(ctx context.Context, _ *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if g.inFlight.Add(1) > maxCalls {
		return nil, errors.New("too many calls in flight")
	}
	defer g.inFlight.Add(-1)
	g.entered <- struct{}{}
	select {
	case <-g.release:
	case <-ctx.Done():
	}
	return &fnv1.RunFunctionResponse{}, ctx.Err()
}

const maxCalls = 2

type running struct {
	*gated

	conn    *grpc.ClientConn
	stop    context.CancelFunc
	stopped chan error
}

func start(t *testing.T, stopTimeout time.Duration) running {
	address := testkit.FreeAddress(t)
	ctx, stop := context.WithCancel(t.Context())
	r := running{
		gated: &gated{entered: make(chan struct{}, 100), release: make(chan struct{})},
		conn:  testkit.Dial(t, address, insecure.NewCredentials()), stop: stop, stopped: make(chan error, 1),
	}
	options := Options{Network: "tcp", Address: address, Insecure: true, MaxRequestBytes: 1 << 20, MaxCalls: maxCalls, StopTimeout: stopTimeout}
	go func() { r.stopped <- Serve(ctx, r.gated, options, slog.New(slog.DiscardHandler)) }()
	return r
}

// call makes n calls at once, and returns where their errors arrive.
func (r running) call(t *testing.T, n int) <-chan error {
	results := make(chan error, n)
	for range n {
		go func() {
			_, err := fnv1.NewFunctionRunnerServiceClient(r.conn).RunFunction(t.Context(), &fnv1.RunFunctionRequest{}, grpc.WaitForReady(true))
			results <- err
		}()
	}
	return results
}

func TestExcessCallsWaitAndAreNotRefused(t *testing.T) {
	const calls = 100
	r := start(t, time.Minute)
	results := r.call(t, calls)
	for range maxCalls {
		<-r.entered
	}
	for range calls {
		select {
		case r.release <- struct{}{}:
			testkit.Must(t, <-results)
		case err := <-results:
			t.Fatalf("a call ended before it was released: %v", err)
		}
	}
}

func TestStoppingFinishesTheCallsInFlight(t *testing.T) {
	r := start(t, time.Minute)
	results := r.call(t, 1)
	<-r.entered

	watchCtx, endWatch := context.WithCancel(t.Context())
	defer endWatch()
	health, err := grpc_health_v1.NewHealthClient(r.conn).Watch(watchCtx, &grpc_health_v1.HealthCheckRequest{})
	testkit.Must(t, err)
	expectHealth := func(want grpc_health_v1.HealthCheckResponse_ServingStatus) {
		if got, err := health.Recv(); got.GetStatus() != want {
			t.Fatalf("got %v (error: %v), want %v", got, err, want)
		}
	}
	expectHealth(grpc_health_v1.HealthCheckResponse_SERVING)
	r.stop()
	expectHealth(grpc_health_v1.HealthCheckResponse_NOT_SERVING)
	endWatch()

	select {
	case err := <-r.stopped:
		t.Fatalf("it stopped with a call in flight (error: %v)", err)
	case r.release <- struct{}{}:
	}
	testkit.Must(t, <-results)
	testkit.Must(t, <-r.stopped)
}

func TestStoppingGivesUpOnACallThatNeverEnds(t *testing.T) {
	r := start(t, time.Millisecond)
	r.call(t, 1)
	<-r.entered
	r.stop()
	testkit.Must(t, <-r.stopped)
}

func TestReflectionListsBothProtocols(t *testing.T) {
	r := start(t, time.Millisecond)
	stream, err := grpc_reflection_v1.NewServerReflectionClient(r.conn).ServerReflectionInfo(t.Context(), grpc.WaitForReady(true))
	testkit.Must(t, err)
	testkit.Must(t, stream.Send(&grpc_reflection_v1.ServerReflectionRequest{MessageRequest: &grpc_reflection_v1.ServerReflectionRequest_ListServices{}}))
	rsp, err := stream.Recv()
	testkit.Must(t, err)

	var services []string
	for _, s := range rsp.GetListServicesResponse().GetService() {
		services = append(services, s.GetName())
	}
	if !slices.Contains(services, "apiextensions.fn.proto.v1.FunctionRunnerService") {
		t.Errorf("got %v", services)
	}
}
