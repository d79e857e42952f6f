package cluster

import (
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// testTimeout is still ample for a request that the fake server answers.
const testTimeout = 6 * time.Second

func TestSaysWhyItCannotConnect(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, silent.Close()) })
	kubeconfig := func(address string) string { return testkit.Kubeconfig(t, "https://"+address, "") }
	for want, options := range map[string]Options{
		`cannot read the cluster of context "test"`: {Kubeconfig: kubeconfig(testkit.FreeAddress(t))},
		"did not answer in time":                    {Kubeconfig: kubeconfig(silent.Addr().String()), timeout: time.Millisecond},
		`"typo" does not exist`:                     {Kubeconfig: kubeconfig(testkit.FreeAddress(t)), Context: "typo"},
		"absent.yaml: no such file":                 {Kubeconfig: "absent.yaml"},
	} {
		if _, err := Connect(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestARequestWithNoAnswerCostsOnlyItself(t *testing.T) {
	t.Parallel()
	client, _ := connect(t, app("shop", "", "v1 ConfigMap hung", "v1 ConfigMap throttled", "v1 ConfigMap dropped", "v1 ConfigMap fine")+doc("v1", "ConfigMap", "fine", ""),
		testkit.Hang("/hung$"), testkit.Throttle("/throttled$"), testkit.Drop("/dropped$"))
	want := map[string]Problem{"hung": Unreadable, "throttled": Unreadable, "dropped": Unreadable, "fine": NoProblem}
	if diff := cmp.Diff(want, problemsOf(readShop(t, client).Children)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	if client.patience.timeout != shortTimeout {
		t.Errorf("the next request may take %v", client.patience.timeout)
	}
}

func TestAKindThatHangsIsGivenUp(t *testing.T) {
	t.Parallel()
	client, server := connect(t, app("shop", "", slices.Repeat([]string{"v1 ConfigMap hung"}, 100)...)+doc("v1", "ConfigMap", "hung", ""), testkit.Hang("/hung$"))
	unreadable := slices.DeleteFunc(readShop(t, client).Children, func(n *Node) bool { return n.Problem != Unreadable })
	asked := slices.DeleteFunc(server.Requests(), func(r string) bool { return !strings.HasSuffix(r, "/hung") })
	if len(unreadable) != 100 || len(asked) > maxUnanswered+maxParallelRequests {
		t.Errorf("%d are unreadable after %d requests", len(unreadable), len(asked))
	}
}

func TestAnExpiredLoginEndsTheRun(t *testing.T) {
	client, _ := connect(t, app("shop", "", "v1 ConfigMap map")+doc("v1", "ConfigMap", "map", ""), testkit.Refuse("/map$", http.StatusUnauthorized))
	if _, err := client.Tree(t.Context(), "app", "shop"); err == nil || !strings.Contains(err.Error(), "Unauthorized") {
		t.Errorf("got %v", err)
	}
}

func TestALoginMayTakeLongerThanARequest(t *testing.T) {
	t.Parallel()
	server := testkit.NewAPIServer(t, app("shop", ""))
	const version = "client.authentication.k8s.io/v1"
	login := fmt.Sprintf(`sleep %v; echo '{"apiVersion": %q, "kind": "ExecCredential", "status": {"token": "a"}}'`, testTimeout.Seconds()+1, version)
	kubeconfig := testkit.Kubeconfig(t, server.URL, fmt.Sprintf("exec: {apiVersion: %s, interactiveMode: Never, command: sh, args: [-c, %q]}", version, login))
	client, err := Connect(t.Context(), Options{Kubeconfig: kubeconfig, Namespace: "web", timeout: testTimeout})
	testkit.Must(t, err)
	if root := readShop(t, client); root.Object == nil {
		t.Errorf("got %+v", root)
	}
}
