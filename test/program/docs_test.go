package program

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/calls"
)

func pages(t *testing.T) []string {
	return append(testkit.Glob(t, "docs/*.md"), "README.md", "example/README.md")
}

func TestEveryInputInTheDocsIsValid(t *testing.T) {
	parsed, mentioned := 0, 0
	for _, page := range pages(t) {
		mentioned += strings.Count(strings.Join(testkit.CodeBlocks(t, page, "yaml"), ""), "apiVersion: "+v1beta1.Group)
		for _, block := range testkit.CodeBlocks(t, page, "yaml") {
			for _, doc := range testkit.Decode[structpb.Value](t, strings.NewReader(block)) {
				for _, v := range append(calls.ValuesBelow(doc), doc) {
					if object.TypeOf(object.ValueOf(v).Object()).GroupKind().Group != v1beta1.Group {
						continue
					}
					parsed++
					if _, err := readiness.Parse(object.ValueOf(v).Object()); err != nil {
						t.Errorf("%s: %v", page, err)
					}
				}
			}
		}
	}
	if parsed == 0 || parsed != mentioned {
		t.Errorf("parsed %d of the %d inputs in the docs", parsed, mentioned)
	}
}

// make e2e checks the README's sample of why, and make render those of the demo and the examples' README.
func TestTheDocsShowRealOutput(t *testing.T) {
	checked := 0
	for _, page := range append(testkit.Glob(t, "docs/*.md"), "README.md") {
		for _, sample := range testkit.CodeBlocks(t, page, "console") {
			line, want := testkit.SplitSample(sample)
			if line = strings.Replace(line, "go run .", program, 1); strings.HasPrefix(line, program+" why") || line == "make demo" {
				continue
			}
			checked++
			t.Run(line, func(t *testing.T) {
				got := testkit.Finish(t, testkit.Command(t, nil, strings.Fields(line)[1:]...))
				if diff := cmp.Diff(testkit.Outcome{Stdout: want}, got); diff != "" {
					t.Errorf("-%s +real:\n%s", page, diff)
				}
			})
		}
	}
	if checked < 2 {
		t.Errorf("found %d samples", checked)
	}
}

func TestTheREADMEsCompositionAndInputWork(t *testing.T) {
	blocks := testkit.CodeBlocks(t, "README.md", "yaml")
	if got := testkit.Run(t, testkit.Command(t, nil, "lint", testkit.WriteFile(t, blocks[2]))); !strings.HasPrefix(got, "Checked 1 Composition: 0 errors, 0 warnings") {
		t.Errorf("lint printed:\n%s", got)
	}
	if diff := cmp.Diff(blocks[1], testkit.ReadFile(t, "example/quickstart/input.yaml")); diff != "" {
		t.Errorf("-README +the file that its command reads:\n%s", diff)
	}
}

func TestTheMigrationPageGivesTheRulesOfExplain(t *testing.T) {
	page := testkit.ReadFile(t, "docs/migrating.md")
	for name, o := range testkit.EndlessWaits {
		_, kind, _ := strings.Cut(o.Type, "kind: ")
		row := regexp.MustCompile(`(?m)^\| [^|]*\b` + kind + `\b[^|]*\|.*\| (.*) \|$`).FindStringSubmatch(page)
		if row == nil {
			t.Fatalf("%s: the page has no row for it", name)
		}
		want := testkit.Struct("{name: it, " + strings.Trim(strings.TrimPrefix(row[1], "nothing else"), "`") + "}")
		if got := adviceFor(t, o); !proto.Equal(want, testkit.Struct(got)) {
			t.Errorf("%s: the page has %s, and explain %s", name, row[1], got)
		}
	}
}

func TestTheDocsListEveryFlag(t *testing.T) {
	for name, page := range map[string]string{"serve": "operating", "why": "why", "lint": "lint", "explain": "explain"} {
		t.Run(name, func(t *testing.T) {
			text := testkit.ReadFile(t, "docs/"+page+".md")
			help := testkit.Run(t, testkit.Command(t, nil, name, "--help"))
			_, help, _ = strings.Cut(help, "Print the version and exit.")
			flags := regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`).FindAllStringSubmatch(help, -1)
			if len(flags) == 0 {
				t.Fatalf("found no flags in:\n%s", help)
			}
			for _, flag := range flags {
				if short, long := flag[1], flag[2]; !strings.Contains(text, long) && (short == "" || !strings.Contains(text, "["+short)) {
					t.Errorf("%s is not documented", long)
				}
			}
		})
	}
}

func TestTheDocsShowARealHint(t *testing.T) {
	req := calls.NewRequest("", calls.Resources{"flag": "{apiVersion: example.org/v1, kind: FeatureFlag}"})
	want := call(t, req).GetResults()[0].GetMessage() + "\n"
	if !slices.Contains(testkit.CodeBlocks(t, "docs/troubleshooting.md", "text"), want) {
		t.Errorf("docs/troubleshooting.md lacks the hint %s", want)
	}
}

// anchors returns the anchors that GitHub gives a page's headings.
func anchors(t *testing.T, page string) []string {
	var all []string
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(testkit.ReadFile(t, page), -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

func TestLinksInTheDocsResolve(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`).FindAllStringSubmatch(testkit.ReadFile(t, page), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}
