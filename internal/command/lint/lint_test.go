package lint

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const (
	compose = "{step: compose, functionRef: {name: function-go-templating}}, {step: auto, functionRef: {name: function-auto-ready}}"
	good    = compose + ", {step: ours, functionRef: {name: function-always-ready}}"
	invalid = compose + ", {step: ours, functionRef: {name: function-always-ready}, input: {ttl: soon}}"
	other   = compose + ", {step: ours, functionRef: {name: function-always-ready}, input: {autoDetect: None, resources: [{kind: Role}]}}"
)

func composition(name, steps string) string {
	return "apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nmetadata: {name: " + name + "}\nspec: {compositeTypeRef: {}, pipeline: [" + steps + "]}\n"
}

// run runs in a new directory with these files.
func run(t *testing.T, c Command, stdin string, files map[string]string) (stdout, stderr string, err error) {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	testkit.Must(t, os.CopyFS(".", tree))
	var out, errOut strings.Builder
	err = c.Run(strings.NewReader(stdin), &out, &errOut)
	return out.String(), errOut.String(), err
}

func TestARepository(t *testing.T) {
	got, _, err := run(t, Command{Paths: []string{".", "apis/a.yaml"}}, "", map[string]string{
		"apis/a.yaml":             composition("a", good) + "---\n" + composition("b", other),
		"apis/deep/c.YML":         composition("c", invalid),
		"apis/kustomization.yaml": "resources: [a.yaml]",
		"apis/patch.json":         `[{"op": "remove", "path": "/spec"}]`,
		"apis/without.yaml":       composition("d", compose) + "---\nkind: Function\n",
		"apis/legacy.yaml":        "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, metadata: {name: old}, spec: {compositeTypeRef: {}, resources: []}}",
		"renovate.json":           "{\n// a comment: \"\n}",
		"chart/templates/a.yaml":  "{{- if .Values.a }}\nkind: CompositionUsage\n{{- end }}",
		".hidden.yaml":            composition("hidden", invalid),
		"empty.yaml":              "",
		"README.md":               "a: [",
		".git/config.yaml":        "a: [",
	})
	want := `"apis/deep/c.YML": error: Composition "c": step "ours": invalid input: ttl: is "soon"; use a duration such as 90s or 5m that is not negative. Fix: correct the input; until then Crossplane changes none of the XR's resources.
"apis/legacy.yaml": warning: Composition "old": its mode is Resources, so it runs no function. Fix: to use functions, convert it to mode: Pipeline first.
Checked 3 Compositions: 1 error, 1 warning. Skipped 2 Compositions without the step, 1 other document and 5 files with no Composition.
`
	if diff := cmp.Diff(want, got); diff != "" || !errors.Is(err, ErrFoundErrors) {
		t.Errorf("error %v, -want +got:\n%s", err, diff)
	}
}

func TestOutcomes(t *testing.T) {
	for name, tc := range map[string]struct {
		paths       string
		stdin       string
		files       map[string]string
		prints, err string
	}{
		"Helm's output":                  {"-", "---\n# Source: a/templates/empty.yaml\n---\n# Source: a/templates/c.yaml\n" + composition("a", good), nil, "Checked 1 Composition: 0 errors", ""},
		"a List":                         {"-", `{kind: List, items: [{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {pipeline: [` + good + "]}}]}", nil, "Checked 1 ", ""},
		"a named file of any extension":  {"a.txt", "", map[string]string{"a.txt": composition("a", good)}, "Checked 1 ", ""},
		"an unrendered template":         {".", "", map[string]string{"a.yaml": composition("{{ .Values.name }}", good), "b.yaml": composition("b", good)}, "render it first", "could not read 1 file"},
		"a missing file before an error": {"absent -", composition("a", invalid), nil, `ttl: is "soon"`, "could not read 1 file"},
		"a broken manifest in JSON":      {".", "", map[string]string{"a.json": `{"kind": "Composition", `}, `"a.json": error`, "could not read 1 file"},
		"a broken file that is named":    {". a.yaml", "", map[string]string{"a.yaml": "a: [", "b.yaml": composition("b", good)}, `"a.yaml": error`, "could not read 1 file"},
		"a mistyped kind":                {"-", "{kind: composition, spec: {compositeTypeRef: {}, pipeline: [" + good + "]}}", nil, `its kind is "composition"`, ErrFoundErrors.Error()},
		"one in a directory":             {".", "", map[string]string{"a.yaml": "{kind: composition, spec: {compositeTypeRef: {}, pipeline: [" + good + "]}}"}, `its kind is "composition"`, ErrFoundErrors.Error()},
		"no step of ours":                {"-", composition("a", compose), nil, "Skipped 1 Composition", "nothing was checked"},
		"an empty directory":             {".", "", nil, "Checked 0 ", "nothing was checked"},
	} {
		t.Run(name, func(t *testing.T) {
			got, _, err := run(t, Command{Paths: strings.Fields(tc.paths)}, tc.stdin, tc.files)
			if !strings.Contains(got, tc.prints) || (err == nil) != (tc.err == "") || err != nil && !strings.Contains(err.Error(), tc.err) {
				t.Errorf("got error %v and:\n%s", err, got)
			}
		})
	}
}

func TestJSON(t *testing.T) {
	got, summary, _ := run(t, Command{Output: "json", Paths: []string{"-"}}, composition(`"a\u202e"`, "{step: ours, functionRef: {name: always-ready}}, "+compose), nil)
	want := `[
  {
    "file": "-",
    "composition": "a\u202e",
    "step": "ours",
    "severity": "error",
    "reason": "StepIsFirst",
    "message": "it is the first step, so it sees no resources.",
    "fix": "move it, so that it runs after step \"auto\""
  }
]
`
	if diff := cmp.Diff(want, got); diff != "" || !strings.HasPrefix(summary, "Checked 1 Composition: 1 error") {
		t.Errorf("summary %q, -want +got:\n%s", summary, diff)
	}
}

func TestFollowsLinksOnce(t *testing.T) {
	outside := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(outside, "a.yaml"), []byte(composition("a", invalid)), 0o600))
	t.Chdir(t.TempDir())
	for link, target := range map[string]string{"apis": outside, "same": outside, "same.yaml": "apis/a.yaml", "loop": ".", "dangling.yaml": "absent"} {
		testkit.Must(t, os.Symlink(target, link))
	}
	var out strings.Builder
	err := (&Command{Paths: []string{"."}}).Run(nil, &out, &out)
	if got := out.String(); !errors.Is(err, ErrFoundErrors) || !strings.HasPrefix(got, `"apis/a.yaml": error`) || !strings.Contains(got, "Checked 1 Composition: 1 error") {
		t.Errorf("got error %v and:\n%s", err, got)
	}
}

func TestAFileOverTheLimitFailsOnlyIfItIsNamedOrHoldsAComposition(t *testing.T) {
	for name, tc := range map[string]struct {
		start, path string
		fails       bool
	}{
		"unrelated":     {"[", ".", false},
		"named":         {"[", "large.json", true},
		"a Composition": {composition("b", good), ".", true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			testkit.Must(t, os.WriteFile("a.yaml", []byte(composition("a", good)), 0o600))
			testkit.Must(t, os.WriteFile("large.json", []byte(tc.start), 0o600))
			testkit.Must(t, os.Truncate("large.json", 129<<20))
			var out strings.Builder
			err := (&Command{Paths: []string{"a.yaml", tc.path}}).Run(nil, &out, &out)
			if (err != nil) != tc.fails || !strings.Contains(out.String(), "over the limit") {
				t.Errorf("got error %v and:\n%s", err, &out)
			}
		})
	}
}
