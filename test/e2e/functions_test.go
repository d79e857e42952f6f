//go:build e2e

package e2e

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A standIn takes the place of two functions that can't be installed as Go modules.
type standIn struct {
	fnv1.UnimplementedFunctionRunnerServiceServer

	name string
}

// RunFunction marks on Ready=True for function-auto-ready. For function-patch-and-transform it only sets that function's context key, and marks nothing.
func (s standIn) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	if s.name == testkit.PatchAndTransform {
		return &fnv1.RunFunctionResponse{Desired: req.GetDesired(), Context: testkit.Struct("apiextensions.crossplane.io/environment: {}")}, nil
	}
	for name, r := range req.GetDesired().GetResources() {
		live := &unstructured.Unstructured{Object: req.GetObserved().GetResources()[name].GetResource().AsMap()}
		if r.GetReady() == fnv1.Ready_READY_UNSPECIFIED && testkit.Condition(live, "Ready").Status == "True" {
			r.Ready = fnv1.Ready_READY_TRUE
		}
	}
	return &fnv1.RunFunctionResponse{Desired: req.GetDesired(), Context: req.GetContext()}, nil
}

func (p *plane) startStandIn(t testing.TB, name string) {
	certificate, err := credentials.NewServerTLSFromFile(filepath.Join(p.certs, "tls.crt"), filepath.Join(p.certs, "tls.key"))
	testkit.Must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	server := grpc.NewServer(grpc.Creds(certificate))
	fnv1.RegisterFunctionRunnerServiceServer(server, standIn{name: name})
	go server.Serve(listener) //nolint:errcheck // It ends by being stopped.
	t.Cleanup(server.Stop)
	p.registerFunction(t, name, listener.Addr().String())
}

// startReal starts a function from FUNCTIONS_DIR, and returns false if that is not set.
func (p *plane) startReal(t testing.TB, name string) bool {
	dir := os.Getenv("FUNCTIONS_DIR")
	if dir != "" {
		p.startFunctionAt(t, filepath.Join(dir, name))
	}
	return dir != ""
}
