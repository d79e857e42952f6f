//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// canary is the data of every Secret here. The templates compute it, so only Secrets hold it.
const (
	canary     = "c2VjcmV0LWNhbmFyeQ=="
	someSecret = `apiVersion: v1, kind: Secret, data: {token: {{ "secret-canary" | b64enc }} }`
)

// An onCall is a user who runs why with the manual's permissions. A proxy checks that
// every request only reads, and that no response holds a Secret's data.
type onCall struct {
	*plane

	whyKubeconfig string

	// ours is our function, once it runs.
	ours *function

	mu       sync.Mutex
	requests []string
}

func (p *plane) newOnCall(t testing.TB) *onCall {
	p.createAll(t, testkit.CodeBlocks(t, "../../docs/why.md", "yaml")[0])
	p.create(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: composed-in-tests}, rules: [`+
		`{apiGroups: [""], resources: [configmaps, secrets, persistentvolumeclaims], verbs: [get]}, `+
		`{apiGroups: [standin.m.crossplane.io, helm.crossplane.io, apiextensions.crossplane.io, apps, batch, rbac.authorization.k8s.io], resources: ["*"], verbs: [get]}]}`)
	for _, role := range []string{"function-always-ready-why", "composed-in-tests"} {
		p.create(t, fmt.Sprintf("{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: %s}, "+
			"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: %[1]s}, subjects: [{kind: User, name: on-call}]}", role))
	}

	config := rest.CopyConfig(p.config)
	config.Impersonate.UserName = "on-call"
	transport, err := rest.TransportFor(config)
	testkit.Must(t, err)
	target, err := url.Parse(config.Host)
	testkit.Must(t, err)

	u := &onCall{plane: p}
	proxy := httptest.NewTLSServer(&httputil.ReverseProxy{
		Transport: transport,
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			// Otherwise a response could be compressed, and hide the canary.
			r.Out.Header.Del("Accept-Encoding")
			u.record(t, r.In)
		},
		ModifyResponse: func(rsp *http.Response) error {
			body, err := io.ReadAll(rsp.Body)
			// JSON holds the data in base64, and protobuf holds it plain.
			if strings.Contains(rsp.Request.URL.Path, "/secrets") && (bytes.Contains(body, []byte(canary)) || bytes.Contains(body, []byte("secret-canary"))) {
				t.Errorf("%s was sent a Secret's data", rsp.Request.URL)
			}
			rsp.Body = io.NopCloser(bytes.NewReader(body))
			return err
		},
	})
	t.Cleanup(proxy.Close)
	u.whyKubeconfig = testkit.Kubeconfig(t, proxy.URL, "")
	return u
}

func (u *onCall) record(t testing.TB, r *http.Request) {
	if r.Method != http.MethodGet || r.URL.Query().Has("watch") {
		t.Errorf("why sent %s %s", r.Method, r.URL)
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.requests = append(u.requests, r.URL.String())
}

// takeRequests returns the requests since it was last called.
func (u *onCall) takeRequests() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	taken := u.requests
	u.requests = nil
	return taken
}

func (u *onCall) why(t testing.TB, args string) testkit.Outcome {
	t.Helper()
	cmd := exec.Command(testkit.Tool(t, testkit.AlwaysReady), strings.Fields("why "+args)...)
	cmd.Env = []string{"KUBECONFIG=" + u.whyKubeconfig}
	got := testkit.Finish(t, cmd)
	if printed := got.Stdout + got.Stderr; strings.Contains(printed, canary) || strings.Contains(printed, inSpec) {
		t.Errorf("why printed a spec or data: %+v", got)
	}
	return got
}

// An answer is what why must say, once the XR's real Ready condition is as given.
type answer struct {
	// ready is "True", or the XR's "Unready resources", or empty if it has no such condition.
	ready string

	code int

	// rows are "owner name state", and then " fix" and " failing" if those apply. A generated name ends in *.
	rows []string

	says, lacks []string
}

var generatedSuffix = regexp.MustCompile(`\b(claim|shop)-[a-z0-9]{5}\b`)

func (p *plane) checkReady(t *testing.T, xr *unstructured.Unstructured, want string) error {
	current, err := p.refresh(t, xr)
	testkit.Must(t, err)
	c := testkit.Condition(current, "Ready")
	got := strings.TrimPrefix(c.Message, "Unready resources: ")
	if c.Status == "True" {
		got = "True"
	}
	if got != want {
		return fmt.Errorf("the XR has %+v, want %q", c, want)
	}
	return nil
}

// expect waits for an answer, and returns it as a table.
func (u *onCall) expect(t *testing.T, xr *unstructured.Unstructured, args string, want answer) string {
	t.Helper()
	var table string
	testkit.Eventually(t, func() error {
		if err := u.checkReady(t, xr, want.ready); err != nil {
			return err
		}
		asJSON, asTable := u.why(t, args+" -o json"), u.why(t, args)
		if asJSON.Code != want.code || asTable.Code != want.code {
			return fmt.Errorf("want exit %d, got %+v", want.code, asTable)
		}
		if diff := cmp.Diff(want.rows, summarize(t, asJSON.Stdout)); diff != "" {
			return fmt.Errorf("-want +got:\n%s\n%s", diff, asTable.Stdout)
		}
		table = asTable.Stdout
		return want.checkWords(table)
	})
	prose, _, _ := strings.Cut(table, ":\n\n- step:")
	for line := range strings.Lines(prose) {
		if utf8.RuneCountInString(line) > 81 {
			t.Errorf("this line is too long: %s", line)
		}
	}
	t.Logf("why %s\n%s", args, table)
	return table
}

func (want answer) checkWords(table string) error {
	words := testkit.Unwrap(table)
	for _, s := range want.says {
		if !strings.Contains(words, s) {
			return fmt.Errorf("want %q in:\n%s", s, table)
		}
	}
	for _, s := range want.lacks {
		if strings.Contains(words, s) {
			return fmt.Errorf("want no %q in:\n%s", s, table)
		}
	}
	return nil
}

type whyRow struct {
	Owner, Name, State string
	Fix                json.RawMessage
	Failing            bool
}

func summarize(t testing.TB, output string) []string {
	var rows []whyRow
	testkit.Must(t, json.Unmarshal([]byte(output), &rows))
	var lines []string
	for _, r := range rows {
		line := strings.TrimSpace(generatedSuffix.ReplaceAllString(r.Owner+" "+r.Name, "$1-*") + " " + r.State)
		if r.Fix != nil {
			line += " fix"
		}
		if r.Failing {
			line += " failing"
		}
		lines = append(lines, line)
	}
	return lines
}

// paste does what the end of why's output says, to the one Composition that it names.
func (u *onCall) paste(t *testing.T, table string) {
	t.Helper()
	changed := u.afterPasting(t, table)
	u.setPipeline(t, object(toJSON(t, changed)), changed.Spec.Pipeline...)
}

// afterPasting returns that Composition as it would then be.
func (u *onCall) afterPasting(t *testing.T, table string) testkit.Composition {
	t.Helper()
	name := regexp.MustCompile(`In Composition "(.*?)"`).FindStringSubmatch(testkit.Unwrap(table))
	if name == nil {
		t.Fatalf("want steps to paste in:\n%s", table)
	}
	composition, err := u.refresh(t, object("{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: "+name[1]+"}}"))
	testkit.Must(t, err)
	changed := *testkit.Decode[testkit.Composition](t, strings.NewReader(toJSON(t, composition)))[0]
	changed.Spec.Pipeline = testkit.PasteInto(t, changed.Spec.Pipeline, table)
	return changed
}
