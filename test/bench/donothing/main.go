// Command donothing is the least that a function built on the SDK can do: it
// hands the desired state back. The benchmarks measure against it.
package main

import (
	"context"
	"log"
	"os"

	function "github.com/crossplane/function-sdk-go"
	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"github.com/crossplane/function-sdk-go/response"
)

type doNothing struct {
	fnv1.UnimplementedFunctionRunnerServiceServer
}

func (doNothing) RunFunction(_ context.Context, req *fnv1.RunFunctionRequest) (*fnv1.RunFunctionResponse, error) {
	return response.To(req, 0), nil
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: donothing ADDRESS")
	}
	log.Fatal(function.Serve(doNothing{}, function.Listen("tcp", os.Args[1]),
		function.Insecure(true), function.WithMetricsServer(""), function.MaxRecvMessageSize(32<<20)))
}
