package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// canary stands wherever a file holds data. No output may repeat it.
const canary = "c2VjcmV0"

const (
	secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {token: " + canary + "}}"
	widget = "{apiVersion: example.org/v1, kind: Widget, metadata: {name: w}, spec: {token: " + canary + "}}"
	bucket = "{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, metadata: {name: b}, spec: {forProvider: {}}}"

	caveat = "Earlier steps were not run, and every object is taken to exist.\n"
)

func docs(each ...string) string {
	return strings.Join(each, "\n---\n")
}

func input(fields string) string {
	return "{apiVersion: alwaysready.fn.crossplane.io/v1beta1, kind: Input, " + fields + "}"
}

type result struct {
	stdout, stderr string
	err            error
}

// explain runs with --check on objects from standard input, and with the text of
// an input file unless that is empty.
func explain(t *testing.T, output, inputFile, objects string) result {
	t.Helper()
	c := &Command{Output: output, Check: true, Files: []string{"-"}}
	if inputFile != "" {
		t.Chdir(t.TempDir())
		c.Input = new("input.yaml")
		testkit.Must(t, os.WriteFile(*c.Input, []byte(inputFile), 0o600))
	}
	var stdout, stderr bytes.Buffer
	err := c.Run(strings.NewReader(objects), &stdout, &stderr)
	if all := fmt.Sprint(&stdout, &stderr, err); strings.Contains(all, canary) {
		t.Errorf("resource data was printed: %s", all)
	}
	return result{stdout.String(), stderr.String(), err}
}

func (r result) rows(t *testing.T) []row {
	t.Helper()
	var rows []row
	if err := json.Unmarshal([]byte(r.stdout), &rows); err != nil {
		t.Fatalf("%v; explain returned %v", err, r.err)
	}
	return rows
}

func (r result) expectError(t *testing.T, want string) {
	t.Helper()
	if r.err == nil || !strings.Contains(r.err.Error(), want) || r.stdout != "" {
		t.Errorf("got error %v and output %.200q, want only an error with %q", r.err, r.stdout, want)
	}
}

func TestTable(t *testing.T) {
	inXR := func(namespace string) string {
		return "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: " + namespace + ", annotations: {crossplane.io/composition-resource-name: key}}}"
	}
	got := explain(t, "table", input("resources: [{kind: Role}, {kind: Secret}], exclude: [{name: gone}]"), docs(inXR("a"), inXR("b"), widget, bucket))
	want := `NAME           KIND      VERDICT  REASON
"key" ("a/s")  "Secret"  marked   selected by resources[1], and has no conditions
"key" ("b/s")  "Secret"  marked   selected by resources[1], and has no conditions
"w"            "Widget"  left     stuck: nothing selects it; if it never reports Ready, add to resources: {apiVersion: "example.org/v1", kind: "Widget"}
"b"            "Bucket"  left     nothing selects it; it reports its own health, and has no Ready=True

2 marked, 2 left, 1 of them stuck. ` + caveat + `Rules that selected nothing: resources[0], exclude[0].
`
	if diff := cmp.Diff(want, got.stdout); diff != "" || !errors.Is(got.err, ErrStuck) {
		t.Errorf("error %v, -want +got:\n%s", got.err, diff)
	}
}

func TestJSON(t *testing.T) {
	got := explain(t, "json", "", secret)
	want := result{stderr: "1 marked, 0 left, 0 of them stuck. " + caveat, stdout: `[
  {
    "name": "s",
    "apiVersion": "v1",
    "kind": "Secret",
    "namespace": "",
    "metadataName": "s",
    "marked": true,
    "reason": "NoConditions",
    "message": "selected by autoDetect as a known kind, and has no conditions"
  }
]
`}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := explain(t, "json", "", "{apiVersion: v1, kind: List, items: []}"); got.stdout != "[]\n" || got.err != nil {
		t.Errorf("an empty List: got %+v", got)
	}
}

func TestReasons(t *testing.T) {
	const (
		xr       = "{apiVersion: example.org/v1, kind: App, metadata: {name: shop}}"
		composed = "{apiVersion: v1, kind: Secret, metadata: {annotations: {crossplane.io/composition-resource-name: s}, " +
			"ownerReferences: [{apiVersion: example.org/v1, kind: App, name: shop}]}}"
		rendered = "{apiVersion: render.crossplane.io/v1beta1, kind: Result, message: hello}"
	)
	core := func(kind, spec string) string { return "{apiVersion: v1, kind: " + kind + ", spec: {" + spec + "}}" }
	off := ourStep("autoDetect: None")
	cases := map[string]struct {
		input, objects string
		want           string
		stuck          bool
	}{
		"render's XR and results":     {"", docs(xr, composed, rendered), "Composite NoConditions", false},
		"an XR that owns nothing yet": {input(`resources: [{name: "*"}]`), "{apiVersion: a/v1, kind: App, spec: {crossplane: {resourceRefs: []}}}", "Composite", false},
		"a legacy XR":                 {input(`resources: [{name: "*"}]`), "{apiVersion: a/v1, kind: App, spec: {resourceRefs: []}}", "Composite", false},
		"a composed XR": {
			input(`resources: [{name: "*"}]`),
			"{apiVersion: a/v1, kind: App, metadata: {annotations: {crossplane.io/composition-resource-name: x}}, spec: {crossplane: {resourceRefs: []}}}",
			"SelfReporting", true,
		},
		"a kind that ends in List": {"", "{apiVersion: a/v1, kind: AllowList, metadata: {name: a}, items: [x]}", "NotSelected", true},
		"a schema could decide":    {input("autoDetect: Schema"), widget, "NeedsSchema", false},
		"no schema could":          {input("autoDetect: Schema"), "{apiVersion: a/v1, kind: A, status: {}}", "NotSelected", true},
		"without auto-ready":       {composition(off), secret, "NotSelected", true},
		"with auto-ready": {
			composition(autoReadyStep, off),
			docs(secret, core("ConfigMap", ""), core("ServiceAccount", ""), core("Namespace", ""), core("Service", "type: NodePort")),
			"AutoReady AutoReady AutoReady AutoReady AutoReady", false,
		},
		"with auto-ready in one of two": {docs(composition(autoReadyStep, off), composition(off)), secret, "NotSelected", true},
		"beyond auto-ready":             {composition(autoReadyStep, off), docs(core("LimitRange", ""), "{apiVersion: a/v1, kind: Secret}"), "NotSelected NotSelected", true},
		"a LoadBalancer":                {composition(autoReadyStep, ourStep(`resources: [{name: "*"}]`)), core("Service", "type: LoadBalancer"), "SelfReporting", true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := explain(t, "json", tc.input, tc.objects)
			var reasons []string
			for _, r := range got.rows(t) {
				reasons = append(reasons, string(r.Reason))
			}
			if strings.Join(reasons, " ") != tc.want || errors.Is(got.err, ErrStuck) != tc.stuck {
				t.Errorf("got %v and error %v, want %s and stuck %v", reasons, got.err, tc.want, tc.stuck)
			}
		})
	}
}

func TestWarnsOfANamedManagedResource(t *testing.T) {
	for fields, want := range map[string]bool{
		"resources: [{name: b}]":                               true,
		"resources: [{name: b, when: NoReadyCondition}]":       true,
		"resources: [{name: b, when: Exists}]":                 false,
		`resources: [{name: "*"}]`:                             false,
		"resources: [{name: w}]":                               false,
		"resources: [{name: b}], exclude: [{kind: Bucket}]":    false,
		"resources: [{name: b}, {kind: Bucket, when: Exists}]": false,
	} {
		out := explain(t, "table", input(fields), docs(bucket, widget)).stdout
		if strings.Contains(out, "Warning: a named managed") != want || want && !strings.HasSuffix(out, `when: Exists: "b"`+"\n") {
			t.Errorf("%s: want warning %v, got:\n%s", fields, want, out)
		}
	}
}

func TestNamesStayInertInTheTable(t *testing.T) {
	out := explain(t, "table", "", docs(
		`{apiVersion: a/v1, kind: K, metadata: {name: "a\nb\u009b\u202e\t\e[2J"}}`,
		"{apiVersion: v1, kind: Secret, metadata: {name: "+strings.Repeat("x", 1<<20)+"}}",
	)).stdout
	if strings.Count(out, "\n") != 5 || strings.ContainsAny(out, "\x1b\t\u009b\u202e") || len(out) > 2000 || !strings.Contains(out, `"a\nb\u009b\u202e\t\x1b[2J"`) {
		t.Errorf("got %.2000q", out)
	}
}

func TestReadsSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Must(t, os.WriteFile("a.yaml", []byte(widget), 0o600))
	run := func(c Command) result {
		var stdout, stderr bytes.Buffer
		c.Output = "json"
		err := c.Run(strings.NewReader(secret), &stdout, &stderr)
		return result{stdout.String(), stderr.String(), err}
	}

	got := run(Command{Files: []string{"a.yaml", "-"}})
	if rows := got.rows(t); got.err != nil || len(rows) != 2 || rows[0].Reason != readiness.NotSelected || !rows[1].Marked {
		t.Errorf("got %+v", got)
	}
	run(Command{Files: []string{"a.yaml", "b\n.yaml"}}).expectError(t, `"b\n.yaml": no such file`)
	run(Command{Files: []string{"."}}).expectError(t, `".": is a directory`)
	run(Command{Files: []string{"a.yaml"}, Input: new("")}).expectError(t, `"": no such file`)
	run(Command{Files: []string{"-"}, Input: new("-")}).expectError(t, "not both")
}
