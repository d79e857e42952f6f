package why

import (
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// These tests run why against a fake API server. Each YAML file in testdata is a cluster, and
// starts with the commands to run on it. The text file beside it has all that they print.

func whyCluster(t *testing.T, names ...string) string {
	var manifests []string
	for _, name := range append(names, "common/functions", "common/schemas") {
		manifests = append(manifests, testkit.ReadFile(t, "testdata/"+name+".yaml"))
	}
	return strings.Join(manifests, "---\n")
}

var (
	// The clusters hold these words in specs and data, plain or in base64.
	clusterCanary = regexp.MustCompile(`-canary|c2VjcmV0LWNhbmFyeQ`)
	scanDuration  = regexp.MustCompile(`\sand\s[\d.]+\ss\.`)
)

// runWith runs why as the program does.
func runWith(t *testing.T, server *testkit.APIServer, args ...string) testkit.Outcome {
	var c Command
	_, err := kong.Must(&c).Parse(append(args, "--kubeconfig", server.Kubeconfig))
	testkit.Must(t, err)
	var stdout, stderr strings.Builder
	code := 0
	if err := c.Run(t.Context(), &stdout, &stderr); errors.Is(err, ErrNotReady) {
		code = 2
	} else if err != nil {
		code = 1
		fmt.Fprintln(&stderr, "function-always-ready:", err)
	}
	return testkit.Outcome{Code: code, Stdout: stdout.String(), Stderr: stderr.String()}
}

// transcript runs why, and also checks that JSON has the same exit code and that neither holds data.
func transcript(t *testing.T, server *testkit.APIServer, args string) string {
	run := func(more ...string) testkit.Outcome {
		got := runWith(t, server, append(strings.Fields(args), more...)...)
		if clusterCanary.MatchString(got.Stdout + got.Stderr) {
			t.Errorf("why printed a spec or data: %+v", got)
		}
		return got
	}
	got := run()
	if asJSON := run("-o", "json"); asJSON.Code != got.Code {
		t.Errorf("exit %d, but %d for JSON", got.Code, asJSON.Code)
	}
	return fmt.Sprintf("$ why %s\n%s[exit %d]\n", args, scanDuration.ReplaceAllString(got.Stdout+got.Stderr, " and some time."), got.Code)
}

func TestWhy(t *testing.T) {
	for _, file := range testkit.Glob(t, "testdata/*.yaml") {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		t.Run(name, func(t *testing.T) {
			manifests := whyCluster(t, name)
			server, printed := testkit.NewAPIServer(t, manifests), ""
			for _, m := range regexp.MustCompile(`(?m)^# why (.*)$`).FindAllStringSubmatch(manifests, -1) {
				printed += transcript(t, server, m[1])
			}
			if printed == "" {
				t.Fatal("the file has no command")
			}
			testkit.Golden(t, "testdata/"+name+".txt", printed)
		})
	}
}

func TestWhyWhenTheAPIServerRefuses(t *testing.T) {
	for name, tc := range map[string]struct {
		cluster, args string
		fault         testkit.Fault
	}{
		"revisions-unavailable": {"newer-rules", "app/shop", testkit.Refuse("/compositionrevisions$", http.StatusServiceUnavailable)},
		"revisions-forbidden":   {"newer-rules", "app/shop", testkit.Refuse("/compositionrevisions$", http.StatusForbidden)},
		"no-revision":           {"newer-rules", "app/shop", testkit.Refuse("/compositionrevisions", http.StatusForbidden)},
		"version-throttled":     {"finalizer", "app/shop", testkit.Refuse("^/version$", http.StatusTooManyRequests)},
		"events-forbidden":      {"no-cause", "app/shop", testkit.Refuse("/events$", http.StatusForbidden)},
		"pods-forbidden":        {"pods", "app/shop", testkit.Refuse("/pods$", http.StatusForbidden)},
		"group-unavailable":     {"provider-error", "", testkit.Refuse("^/apis/http.m.crossplane.io/", http.StatusInternalServerError)},
		"resource-forbidden":    {"provider-error", "app/shop", testkit.Refuse("/requests/api$", http.StatusForbidden)},
		"resource-unavailable":  {"provider-error", "app/shop", testkit.Refuse("/requests/api$", http.StatusInternalServerError)},
		"xrs-forbidden":         {"provider-error", "", testkit.Refuse("/apps$", http.StatusForbidden)},
		"unauthorized":          {"provider-error", "app/shop", testkit.Refuse("", http.StatusUnauthorized)},
	} {
		t.Run(name, func(t *testing.T) {
			server := testkit.NewAPIServer(t, whyCluster(t, tc.cluster), tc.fault)
			testkit.Golden(t, "testdata/refusals/"+name+".txt", transcript(t, server, strings.TrimSpace(tc.args+" -n "+tc.cluster)))
		})
	}
}

func TestAScanOf36XRsReadsAsItsFewCauses(t *testing.T) {
	manifests := whyCluster(t)
	for _, name := range []string{"provider-error", "no-service-account", "pending-volume", "later-patch"} {
		original := testkit.ReadFile(t, "testdata/"+name+".yaml")
		xrAndItsObjects, revision, _ := strings.Cut(original, "apiVersion: apiextensions.crossplane.io/v1\n")
		revision, events, _ := strings.Cut(revision, "\n---\n{")
		manifests += "---\napiVersion: apiextensions.crossplane.io/v1\n" + revision + "\n"
		for i := range 9 {
			manifests += regexp.MustCompile(`(namespace|uid): `+name).ReplaceAllString("---\n"+xrAndItsObjects+"{"+events, fmt.Sprintf("$1: team%d-%s", i, name))
		}
	}
	server := testkit.NewAPIServer(t, manifests)
	testkit.Golden(t, "testdata/scans/36-xrs.txt", transcript(t, server, "-A"))
}

func TestAScanListsEventsOnceForANamespace(t *testing.T) {
	server := testkit.NewAPIServer(t, whyCluster(t, "deep"))
	runWith(t, server, "-A")
	lists := slices.DeleteFunc(server.Requests(), func(r string) bool { return !strings.Contains(r, "/namespaces/deep/events") })
	// There is one list for each type of event.
	if len(lists) != 2 || !strings.HasSuffix(lists[0], "type%3DWarning&limit=500") {
		t.Errorf("got %q", lists)
	}
	testkit.Golden(t, "testdata/scans/nested.txt", transcript(t, server, "-A"))
}

func TestPodsAreListedOnceForANamespace(t *testing.T) {
	server := testkit.NewAPIServer(t, whyCluster(t, "pods"))
	runWith(t, server, "app/shop", "-n", "pods")
	if lists := slices.DeleteFunc(server.Requests(), func(r string) bool { return !strings.Contains(r, "/pods?") }); len(lists) != 1 {
		t.Errorf("got %q", lists)
	}
}
