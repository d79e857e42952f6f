package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func pages(t *testing.T) []string {
	return append(testkit.Glob(t, "docs/*.md"), "README.md")
}

func TestEveryInputInTheDocsIsValid(t *testing.T) {
	parsed, mentioned := 0, 0
	for _, page := range pages(t) {
		mentioned += strings.Count(strings.Join(testkit.CodeBlocks(t, page, "yaml"), ""), "apiVersion: "+v1beta1.Group)
		for _, block := range testkit.CodeBlocks(t, page, "yaml") {
			for _, doc := range testkit.Decode[structpb.Value](t, strings.NewReader(block)) {
				for _, v := range append(valuesBelow(doc), doc) {
					if object.TypeOf(v.GetStructValue()).GroupKind().Group != v1beta1.Group {
						continue
					}
					parsed++
					if _, err := readiness.Parse(v.GetStructValue()); err != nil {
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

func TestTheREADMEShowsRealOutput(t *testing.T) {
	line, want, _ := strings.Cut(testkit.CodeBlocks(t, "README.md", "console")[0], "\n")
	got := testkit.Finish(t, command(t, nil, strings.Fields(strings.TrimPrefix(line, "$ go run . "))...))
	if diff := cmp.Diff(testkit.Outcome{Stdout: want}, got); diff != "" {
		t.Errorf("-README +real:\n%s", diff)
	}
}

func TestTheDocsShowARealHint(t *testing.T) {
	req := newRequest("", resources{"traffic": "{apiVersion: traefik.io/v1alpha1, kind: TraefikService}"})
	want := call(t, quietFunction(), req).GetResults()[0].GetMessage() + "\n"
	if !slices.Contains(testkit.CodeBlocks(t, "docs/troubleshooting.md", "text"), want) {
		t.Errorf("docs/troubleshooting.md lacks the hint %s", want)
	}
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
			} else if anchor != "" && !strings.Contains(strings.ToLower(testkit.ReadFile(t, target)), "# "+strings.ReplaceAll(anchor, "-", " ")+"\n") {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}
