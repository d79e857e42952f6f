package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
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
		c.Input = []string{"input.yaml"}
		testkit.Must(t, os.WriteFile(c.Input[0], []byte(inputFile), 0o600))
	}
	var stdout, stderr bytes.Buffer
	err := c.Run(strings.NewReader(objects), &stdout, &stderr)
	if all := fmt.Sprint(&stdout, &stderr, err); strings.Contains(all, canary) {
		t.Errorf("resource data was printed: %s", all)
	}
	return result{stdout.String(), stderr.String(), err}
}

func (r result) rows(t *testing.T) []diagnosis.Row {
	t.Helper()
	var rows []diagnosis.Row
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
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: c}, status: {conditions: [{type: Established, status: "True"}]}}`
	got := explain(t, "table", input(`resources: [{kind: Role}, {kind: Secret}], exclude: [{labelSelector: {matchLabels: {"on": "no"}}}], ttl: 1m`),
		docs(inXR("a"), inXR("b"), widget, widget, crd, bucket))
	want := `NAME           KIND                        VERDICT  REASON
"key" ("a/s")  "Secret"                    marked   selected by resources[1], and has no conditions
"key" ("b/s")  "Secret"                    marked   selected by resources[1], and has no conditions
"w" ("w")      "Widget"                    left     stuck: it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule
"w" ("w")      "Widget"                    left     stuck: it has no status, but may just be new. If its kind never has one (the why command can tell), it needs a rule
"c"            "CustomResourceDefinition"  left     stuck: its kind has no Ready condition, so it needs a rule that waits for Established
"b"            "Bucket"                    left     waiting: it has no Ready condition yet

2 marked, 4 left, 3 of them stuck. ` + caveat + `Rules that selected nothing:
  resources[0]: {kind: "Role"}
  exclude[0]: {labelSelector: {matchLabels: {"on": "no"}}}
warning: the input has rules and no autoDetect, so the known kinds are not marked. Fix: to leave them off, write autoDetect: None. To mark them, write autoDetect: KnownKinds.

Give the step this input:

apiVersion: alwaysready.fn.crossplane.io/v1beta1
kind: Input
autoDetect: None
resources:
- {kind: "Role"}
- {kind: "Secret"}
- {apiVersion: "apiextensions.k8s.io", kind: "CustomResourceDefinition", readyConditions: ["Established"]}
- {apiVersion: "example.org", kind: "Widget"} # Right only if this kind never has a status.
exclude:
- {labelSelector: {matchLabels: {"on": "no"}}}
ttl: "1m"
`
	if diff := cmp.Diff(want, got.stdout); diff != "" || !errors.Is(got.err, ErrCheckFailed) {
		t.Errorf("error %v, -want +got:\n%s", got.err, diff)
	}
}

func TestJSON(t *testing.T) {
	got := explain(t, "json", "", docs(secret, `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, status: {conditions: [{type: Available, status: "True"}]}}`))
	want := `[
  {
    "name": "s",
    "apiVersion": "v1",
    "kind": "Secret",
    "namespace": "",
    "metadataName": "s",
    "marked": true,
    "reason": "NoConditions",
    "message": "selected by autoDetect as a known kind, and has no conditions",
    "state": "Ready"
  },
  {
    "name": "",
    "apiVersion": "apiregistration.k8s.io/v1",
    "kind": "APIService",
    "namespace": "",
    "metadataName": "",
    "marked": false,
    "reason": "NotSelected",
    "message": "its kind has no Ready condition, so it needs a rule that waits for Available",
    "state": "Stuck",
    "fix": {
      "apiVersion": "apiregistration.k8s.io",
      "kind": "APIService",
      "readyConditions": [
        "Available"
      ]
    }
  }
]
`
	if diff := cmp.Diff(want, got.stdout); diff != "" || !strings.HasPrefix(got.stderr, "1 marked, 1 left, 1 of them stuck. "+caveat) {
		t.Errorf("stderr %q, -want +got:\n%s", got.stderr, diff)
	}
}

func TestTheInputGoesIntoEveryRun(t *testing.T) {
	repeated := composition(autoReadyStep, bareStep, sequencerStep, ourStep("autoDetect: KnownKinds"))
	if got := explain(t, "table", repeated, widget).stdout; !strings.Contains(got, `Give each of the steps "bare" and "ours" this input:`) {
		t.Errorf("got:\n%s", got)
	}
}

func TestReasonsAndStates(t *testing.T) {
	const (
		xr       = "{apiVersion: example.org/v1, kind: App, metadata: {name: shop}}"
		composed = "{apiVersion: v1, kind: Secret, metadata: {annotations: {crossplane.io/composition-resource-name: s}, " +
			"ownerReferences: [{apiVersion: example.org/v1, kind: App, name: shop}]}}"
		rendered    = "{apiVersion: render.crossplane.io/v1beta1, kind: Result, message: hello}"
		readyBucket = `{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, status: {conditions: [{type: Ready, status: "True"}]}}`
		boundClaim  = "{apiVersion: v1, kind: PersistentVolumeClaim, status: {phase: Bound}}"
		asComposed  = "metadata: {annotations: {crossplane.io/composition-resource-name: x}}"
	)
	off, broad := ourStep("autoDetect: None"), `resources: [{name: "*"}]`
	cases := map[string]struct{ input, objects, want string }{
		"render's XR and results":       {"", docs(xr, composed, rendered), "Composite Waiting, NoConditions Ready"},
		"an XR that owns nothing yet":   {input(broad), "{apiVersion: a/v1, kind: App, spec: {crossplane: {resourceRefs: []}}}", "Composite Waiting"},
		"a Ready legacy XR":             {input(broad), `{apiVersion: a/v1, kind: App, spec: {resourceRefs: []}, status: {conditions: [{type: Ready, status: "True"}]}}`, "Composite Ready"},
		"a composed XR":                 {input(broad), "{apiVersion: a/v1, kind: App, " + asComposed + ", spec: {crossplane: {resourceRefs: []}}}", "SelfReporting Waiting"},
		"a composed Composition":        {"", "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, " + asComposed + "}", "NoConditions Ready"},
		"a kind that ends in List":      {"", "{apiVersion: a/v1, kind: AllowList, metadata: {name: a}, items: [x]}", "NotSelected Stuck"},
		"a schema could decide":         {input("autoDetect: Schema"), widget, "NeedsSchema Unknown"},
		"no schema could":               {input("autoDetect: Schema"), "{apiVersion: a/v1, kind: A, status: {}}", "NotSelected Stuck"},
		"auto-ready is assumed":         {input(broad), docs(boundClaim, readyBucket), "SelfReporting Ready, ReadyTrue Ready"},
		"a claim that is not bound":     {"", strings.Replace(boundClaim, "Bound", "Pending", 1), "NotSelected Waiting"},
		"with auto-ready":               {composition(autoReadyStep, off), docs(secret, readyBucket, boundClaim), "AutoReady Ready, NotSelected Ready, NotSelected Ready"},
		"without auto-ready":            {composition(off), docs(secret, readyBucket, boundClaim), "NotSelected Stuck, NotSelected Stuck, NotSelected Stuck"},
		"with auto-ready in one of two": {docs(composition(autoReadyStep, off), composition(off)), secret, "NotSelected Stuck"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := explain(t, "json", tc.input, tc.objects)
			var rows []string
			for _, r := range got.rows(t) {
				rows = append(rows, string(r.Reason)+" "+string(r.State))
			}
			if strings.Join(rows, ", ") != tc.want || errors.Is(got.err, ErrCheckFailed) != strings.Contains(tc.want, "Stuck") {
				t.Errorf("got %q and error %v, want %s", rows, got.err, tc.want)
			}
		})
	}
}

func TestRefusesWhatHoldsNoObjects(t *testing.T) {
	const why = "run: function-always-ready why"
	for name, tc := range map[string]struct{ objects, want string }{
		"nothing":             {"", "standard input: is empty"},
		"only comments":       {"# nothing\n---\n", "standard input: is empty"},
		"plain text":          {docs(secret, canary), "standard input: document 2: is not a Kubernetes object"},
		"kubectl's table":     {"NAME  AGE\nshop  3d\n", "kubectl get needs -o yaml"},
		"no apiVersion":       {"kind: Secret", "document 1: is not a Kubernetes object"},
		"an empty item":       {"kind: List\nitems: [{}]", "document 1, item 1: is not a Kubernetes object"},
		"an impossible kind":  {`{apiVersion: v1, kind: "Role.\e"}`, `kind "Role.\x1b" has a character that none can have`},
		"an impossible group": {"{apiVersion: Apps/v1, kind: Role}", `apiVersion "Apps/v1"`},
		"Compositions":        {docs(composition(ourStep("typo: 1")), "{apiVersion: apiextensions.crossplane.io/v2, kind: CompositeResourceDefinition}"), "run: function-always-ready lint"},
		"a trace as a table":  {"NAME         SYNCED   READY   STATUS\nStack/shop   True     False   Creating: Unready resources: a\n", why},
		"a wide trace":        {"NAME         RESOURCE   SYNCED   READY   STATUS\n", why},
		"a trace as JSON":     {`{"object": {"kind": "Stack"}, "children": []}`, why},
		"a trace as a graph":  {"graph  {\n\tn1[label=a];\n}\n", why},
	} {
		t.Run(name, func(t *testing.T) {
			explain(t, "table", "", tc.objects).expectError(t, tc.want)
		})
	}
}

func TestWarnings(t *testing.T) {
	for name, tc := range map[string]struct {
		input, objects, want string
		fails                bool
	}{
		"an empty List":                        {"", "{apiVersion: v1, kind: List, items: []}", "Warning: standard input holds no objects", false},
		"a Composition among objects":          {"", docs(composition(), secret), "run: function-always-ready lint", false},
		"an exact rule for a managed resource": {input("resources: [{name: b}]"), bucket, `or use when: Exists, for "b".`, false},
		"a lint warning":                       {input("resources: [{apiVersion: core/v1}]"), secret, `warning: resources[0].apiVersion is "core/v1"`, false},
		"a lint error":                         {composition(steps.Compose, autoReadyStep, sequencerStep, bareStep), secret, `error: Composition "c": step "bare": it comes after function-sequencer`, true},
	} {
		t.Run(name, func(t *testing.T) {
			if got := explain(t, "table", tc.input, tc.objects); !strings.Contains(got.stdout, tc.want) || (got.err != nil) != tc.fails {
				t.Errorf("got error %v and:\n%s", got.err, got.stdout)
			}
		})
	}
}

func TestNamesStayInert(t *testing.T) {
	objects := docs(`{apiVersion: v1, kind: Secret, metadata: {name: "a\nb\u009b\u202e\t\e[2J\U000E0041"}}`,
		"{apiVersion: v1, kind: Secret, metadata: {name: "+strings.Repeat("x", 1<<20)+"}}")
	t.Run("table", func(t *testing.T) {
		out := explain(t, "table", "", objects).stdout
		if strings.Count(out, "\n") != 5 || !isInert(out) || len(out) > 2000 || !strings.Contains(out, `"a\nb\u009b\u202e\t\x1b[2J\U000e0041"`) {
			t.Errorf("got %.2000q", out)
		}
	})
	t.Run("JSON", func(t *testing.T) {
		got := explain(t, "json", "", objects)
		if !isInert(got.stdout) || got.rows(t)[0].Name != "a\nb\u009b\u202e\t\x1b[2J\U000E0041" {
			t.Errorf("got %.2000q", got.stdout)
		}
	})
}

func isInert(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsFunc(s, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) })
}

func TestReadsSeveralFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"a.yaml": widget, "empty.yaml": "", "one,1.yaml": marksWidget, "same.yaml": input(marksWidget), "other.yaml": "ttl: 1m"} {
		testkit.Must(t, os.WriteFile(name, []byte(text), 0o600))
	}
	run := func(c Command) result {
		var stdout, stderr bytes.Buffer
		c.Output = "json"
		err := c.Run(strings.NewReader(secret), &stdout, &stderr)
		return result{stdout.String(), stderr.String(), err}
	}

	got := run(Command{Files: []string{"a.yaml", "empty.yaml", "-"}, Input: []string{"one,1.yaml", "same.yaml"}})
	if rows := got.rows(t); got.err != nil || len(rows) != 2 || !rows[0].Marked || rows[1].State != diagnosis.Ready || !strings.Contains(got.stderr, `"empty.yaml" holds no objects`) {
		t.Errorf("got %+v", got)
	}
	for name, tc := range map[string]struct {
		command Command
		want    string
	}{
		"a missing file":                {Command{Files: []string{"a.yaml", "b\n.yaml"}}, `"b\n.yaml": no such file`},
		"a directory":                   {Command{Files: []string{"."}}, `".": is a directory`},
		"an empty --input":              {Command{Files: []string{"a.yaml"}, Input: []string{""}}, `"": no such file`},
		"standard input twice":          {Command{Files: []string{"-"}, Input: []string{"-"}}, "not both"},
		"a second --input that differs": {Command{Files: []string{"-"}, Input: []string{"same.yaml", "other.yaml"}}, `"other.yaml": document 1: its input differs from that of "same.yaml"`},
	} {
		t.Run(name, func(t *testing.T) { run(tc.command).expectError(t, tc.want) })
	}
}

// FuzzExplain reads each file as objects and as an input. Whatever it holds, the
// output is inert and an error comes alone.
func FuzzExplain(f *testing.F) {
	f.Add(docs(secret, widget, bucket))
	f.Add(composition(autoReadyStep, sequencerStep, ourStep(marksWidget)))
	f.Add(input(`resources: [{name: "\u202e.*", readyConditions: ["\e"]}], metadata: {"\u009b": 1}`))
	f.Fuzz(func(t *testing.T, file string) {
		for _, c := range []Command{{Files: []string{"-"}}, {Input: []string{"-"}, Files: []string{"../../../example/selectors/observed.yaml"}}} {
			var out strings.Builder
			if err := c.Run(strings.NewReader(file), &out, &out); err != nil {
				if out.Len() > 0 {
					t.Errorf("output %q before the error %v", &out, err)
				}
				out.WriteString(err.Error())
			}
			if out.Len() == 0 || !isInert(out.String()) {
				t.Errorf("output is empty or not inert: %q", &out)
			}
		}
	})
}

func TestTheCompositionsOwnXRGetsNoRule(t *testing.T) {
	const (
		forApps = "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, " +
			"spec: {compositeTypeRef: {apiVersion: example.org/v1, kind: App}, pipeline: [" + steps.Auto + ", " + steps.Ours + "]}}"
		app = "{apiVersion: example.org/v2, kind: App, metadata: {name: shop}}"
	)
	for name, tc := range map[string]struct {
		input, objects string
		isTheXR        bool
	}{
		"the Composition is the input": {forApps, app, true},
		"it is among the objects":      {"", docs(forApps, app), true},
		"another XR composes this one": {forApps, strings.Replace(app, "name: shop", "annotations: {crossplane.io/composition-resource-name: a}", 1), false},
	} {
		got := explain(t, "json", tc.input, tc.objects)
		if strings.Contains(got.stdout, `"Composite"`) != tc.isTheXR || tc.isTheXR && strings.Contains(got.stdout+got.stderr, "fix") {
			t.Errorf("%s: got %s%s", name, got.stdout, got.stderr)
		}
	}
}
