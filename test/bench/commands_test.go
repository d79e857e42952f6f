//go:build linux

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

// Linux starts a child's peak memory at its parent's. So make runs these apart from the others, and none holds its input in memory.

// measureCommand runs the program, checks what it prints, and reports its peak memory.
func measureCommand(b *testing.B, want string, args ...string) {
	for b.Loop() {
		cmd := testkit.Command(b, nil, args...)
		if got := testkit.Finish(b, cmd); !strings.Contains(got.Stdout, want) {
			b.Fatalf("want %q, got exit %d: %.2000s%s", want, got.Code, got.Stdout, got.Stderr)
		}
		b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
	}
}

// writeWidgets writes a YAML List of just under this many MiB.
func writeWidgets(b *testing.B, path string, mib int) {
	file, err := os.Create(path)
	testkit.Must(b, err)
	next := "apiVersion: v1\nkind: List\nitems:\n"
	for i, size := 0, 0; size+len(next) < mib<<20; i++ {
		_, err := file.WriteString(next)
		testkit.Must(b, err)
		size += len(next)

		var item strings.Builder
		fmt.Fprintf(&item, "- apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: widget-%d\n  spec:\n", i)
		for j := range 60 {
			fmt.Fprintf(&item, "    setting%d: value-%d-of-%d\n", j, j, i)
		}
		next = item.String()
	}
	testkit.Must(b, file.Close())
}

func BenchmarkExplain(b *testing.B) {
	path := filepath.Join(b.TempDir(), "widgets.yaml")
	writeWidgets(b, path, 127)
	measureCommand(b, "of them stuck", "explain", path)
}

func BenchmarkLintBesideOtherFiles(b *testing.B) {
	dir := b.TempDir()
	writeWidgets(b, filepath.Join(dir, "widgets.yaml"), 20)
	measureCommand(b, "Checked 1 Composition", "lint", dir, "example/provider-config")
}

// A largeTemplate is some parts, each written so many times with its index in place of each #, and the next in place of each +.
type largeTemplate []struct {
	part  string
	times int
}

const (
	nameLine  = `    gotemplating.fn.crossplane.io/composition-resource-name: `
	readyLine = `    gotemplating.fn.crossplane.io/ready: \"True\"\n`
	aRole     = `---\napiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata:\n  annotations:\n`
)

var largeTemplates = map[string]largeTemplate{
	"2,000 names in one chain": {{aRole + `{{ if .a }}\n`, 1}, {`{{ else if eq .a # }}\n` + nameLine + `r#\n` + readyLine, 2000}, {"{{ end }}", 1}},
	"20,000 chained variables": {{`{{ $v0 := .observed }}`, 1}, {`{{ $v+ := $v#.a }}\n`, 20_000}},
	"a million nested ifs":     {{"{{ if 1 }}", 1_000_000}, {"{{ end }}", 1_000_000}},
	"25,000 chained variables": {{`{{ $v0 := .observed }}`, 1}, {`{{ $v+ := $v#.a }}\n`, 24_999}},
	"100,000 escaped quotes":   {{`x: `, 1}, {`\\\"'a'`, 100_000}},
	"25,000 unclosed ifs":      {{"{{ if 1 }}", 25_000}},
	"5,000 computed names":     {{aRole + nameLine + `{{ .a# }}\n`, 2499}, {aRole + nameLine + `r#-{{ .a }}\n` + readyLine, 2500}},
}

func BenchmarkLintOfALargeTemplate(b *testing.B) {
	for name, template := range largeTemplates {
		b.Run(name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "composition.yaml")
			file, err := os.Create(path)
			testkit.Must(b, err)
			// Flush reports an error of any write.
			w := bufio.NewWriter(file)
			_, _ = w.WriteString("apiVersion: apiextensions.crossplane.io/v1\nkind: Composition\nspec:\n  compositeTypeRef: {}\n  pipeline:\n  - " +
				strings.Join([]string{steps.Compose, steps.Auto, steps.Ours}, "\n  - ") +
				"\n  - {step: large, functionRef: {name: function-go-templating}, input: {source: Inline, inline: {template: \"")
			for _, t := range template {
				for i := range t.times {
					_, _ = w.WriteString(strings.ReplaceAll(strings.ReplaceAll(t.part, "#", strconv.Itoa(i)), "+", strconv.Itoa(i+1)))
				}
			}
			_, _ = w.WriteString("\"}}}\n")
			testkit.Must(b, errors.Join(w.Flush(), file.Close()))
			measureCommand(b, "Checked 1 Composition", "lint", path)
		})
	}
}

// servingList answers with a whole list in one page, as an API server may do.
func servingList(resource string, count int, item func(i int) string) testkit.Fault {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, resource) {
			return false
		}
		// The client reports a broken response.
		separator := `{"items": [`
		for i := range count {
			_, _ = io.WriteString(w, separator+item(i))
			separator = ","
		}
		_, _ = io.WriteString(w, "]}")
		return true
	}
}

const xrWithADeployment = `
{apiVersion: example.org/v1, kind: App, metadata: {name: shop, namespace: default, uid: shop}, spec: {crossplane: {
  compositionRef: {name: app}, compositionRevisionRef: {name: app-1}, resourceRefs: [{apiVersion: apps/v1, kind: Deployment, name: web}]}}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default, uid: web}, status: {replicas: 1}}`

// manyFields returns JSON of about this many bytes, in fields as small as those of a Composition or a Pod.
func manyFields(bytes int) string {
	const item = `{"name": "setting", "valueFrom": {"secretKeyRef": {"name": "web", "key": "token"}}},`
	return "[" + strings.Repeat(item, bytes/len(item)) + "{}]"
}

func BenchmarkWhyWith500Revisions(b *testing.B) {
	input := manyFields(60 << 10)
	server := testkit.NewAPIServer(b, xrWithADeployment, servingList("/compositionrevisions", 500, func(i int) string {
		return fmt.Sprintf(`{"metadata": {"name": "app-%d"}, "spec": {"revision": %[1]d, "pipeline": [{"input": {"a": %s}}]}}`, i+1, input)
	}))
	measureCommand(b, "the newest is 500", "why", "app/shop", "--kubeconfig", server.Kubeconfig)
}

func BenchmarkWhyWith20000EvictedPods(b *testing.B) {
	env := manyFields(3 << 10)
	server := testkit.NewAPIServer(b, xrWithADeployment, servingList("/pods", 20_000, func(i int) string {
		return fmt.Sprintf(`{"metadata": {"name": "web-1-%d", "ownerReferences": [{"kind": "ReplicaSet", "name": "web-1", "controller": true}]}, `+
			`"spec": {"containers": [{"env": %s}]}, "status": {"phase": "Failed", "reason": "Evicted"}}`, i, env)
	}))
	measureCommand(b, "and 19999 more", "why", "app/shop", "--kubeconfig", server.Kubeconfig)
}
