package why

import (
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// These tests need a shorter timeout than the command's.

func TestSaysWhyItCannotReadTheCluster(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, silent.Close()) })
	kubeconfig := func(address string) string { return testkit.Kubeconfig(t, "https://"+address, "") }
	for name, tc := range map[string]struct {
		command Command
		want    string
	}{
		"a server that refuses":   {Command{Kubeconfig: kubeconfig(testkit.FreeAddress(t))}, `cannot read the cluster of context "test"`},
		"a server that is silent": {Command{Kubeconfig: kubeconfig(silent.Addr().String()), requestTimeout: time.Millisecond}, "did not answer in time"},
		"an unknown context":      {Command{Kubeconfig: kubeconfig(testkit.FreeAddress(t)), Context: "typo"}, `"typo" does not exist`},
		"a missing kubeconfig":    {Command{Kubeconfig: "absent.yaml"}, "absent.yaml: no such file"},
	} {
		t.Run(name, func(t *testing.T) {
			if err := tc.command.Run(t.Context(), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got %v, want %q", err, tc.want)
			}
		})
	}
}

// shortTimeout is still ample for a request that the fake server answers.
const shortTimeout = 3 * time.Second

// runOnAShop runs why on the XR "shop", and returns its table.
func runOnAShop(t *testing.T, kubeconfig, namespace string) string {
	var out strings.Builder
	c := Command{Type: "app/shop", Namespace: namespace, Kubeconfig: kubeconfig, requestTimeout: shortTimeout}
	if err := c.Run(t.Context(), &out, io.Discard); !errors.Is(err, ErrNotReady) {
		t.Fatalf("got %v", err)
	}
	return out.String()
}

func TestAHungRequestCostsOnlyItsOwnAnswer(t *testing.T) {
	t.Parallel()
	server := testkit.NewAPIServer(t, testkit.ReadFile(t, "testdata/provider-error.yaml"), testkit.Hang("/requests/healthy$|/events$"))
	testkit.Golden(t, "testdata/hung.txt", runOnAShop(t, server.Kubeconfig, "provider-error"))
}

func TestAKindThatHangsIsGivenUp(t *testing.T) {
	t.Parallel()
	refs := ""
	for i := range 100 {
		refs += fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, name: map-%d}, ", i)
	}
	server := testkit.NewAPIServer(t, "{apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: web}, spec: {crossplane: {resourceRefs: ["+refs+"]}}}",
		testkit.Hang("/configmaps/"))
	unknown := strings.Count(runOnAShop(t, server.Kubeconfig, "web"), "UNKNOWN")
	asked := slices.DeleteFunc(server.Requests(), func(r string) bool { return !strings.Contains(r, "/configmaps/") })
	if unknown != 100 || len(asked) > 16 {
		t.Errorf("%d are Unknown after %d requests", unknown, len(asked))
	}
}

func TestALoginMayTakeLongerThanARequest(t *testing.T) {
	t.Parallel()
	server := testkit.NewAPIServer(t, testkit.ReadFile(t, "testdata/provider-error.yaml"))
	const version = "client.authentication.k8s.io/v1"
	login := fmt.Sprintf(`sleep %v; echo '{"apiVersion": %q, "kind": "ExecCredential", "status": {"token": "a"}}'`, shortTimeout.Seconds()+1, version)
	kubeconfig := testkit.Kubeconfig(t, server.URL, fmt.Sprintf("exec: {apiVersion: %s, interactiveMode: Never, command: sh, args: [-c, %q]}", version, login))
	if got := runOnAShop(t, kubeconfig, "provider-error"); !strings.Contains(got, "FAILING") {
		t.Errorf("got:\n%s", got)
	}
}
