package why

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestSaysWhyItCannotReadTheCluster(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, silent.Close()) })
	kubeconfig := func(address string) string {
		return testkit.WriteFile(t, "{apiVersion: v1, kind: Config, current-context: prod, contexts: [{name: prod, context: {cluster: c}}], "+
			"clusters: [{name: c, cluster: {server: 'https://"+address+"'}}]}")
	}
	for name, tc := range map[string]struct {
		command Command
		want    string
	}{
		"a server that refuses":   {Command{Kubeconfig: kubeconfig(testkit.FreeAddress(t))}, `cannot read the cluster of context "prod"`},
		"a server that is silent": {Command{Kubeconfig: kubeconfig(silent.Addr().String())}, `cannot read the cluster of context "prod"`},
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

func TestReadsCrossplanesListOfUnreadyResources(t *testing.T) {
	const synced = `status: "True"`
	letters := map[diagnosis.Report]string{diagnosis.NotReported: "?", diagnosis.ReportedReady: "r", diagnosis.ReportedUnready: "U"}
	for name, tc := range map[string]struct{ ready, synced, wantAToF string }{
		"Ready":                           {`status: "True"`, `status: "False"`, "rrrrrr"},
		"one":                             {`message: "Unready resources: b"`, synced, "rUrrrr"},
		"two":                             {`message: "Unready resources: b, d"`, synced, "rUrUrr"},
		"three":                           {`message: "Unready resources: a, c, and e"`, synced, "UrUrUr"},
		"more":                            {`message: "Unready resources: a, c, d, and 1 more"`, synced, "UrUU??"},
		"beside a rejected resource":      {`message: "Unready resources: b"`, `message: "Unsynced resources: b"`, "rUrrrr"},
		"from before the pipeline failed": {`message: "Unready resources: b"`, "message: cannot compose", "??????"},
		"held by a step":                  {`status: "False"`, synced, "??????"},
	} {
		t.Run(name, func(t *testing.T) {
			list := readUnreadyList(testkit.Object("status: {conditions: [{type: Ready, " + tc.ready + "}, {type: Synced, " + tc.synced + "}]}"))
			got := ""
			for _, name := range "abcdef" {
				got += letters[list.report(string(name))]
			}
			if got != tc.wantAToF {
				t.Errorf("got %s, want %s", got, tc.wantAToF)
			}
		})
	}
}
