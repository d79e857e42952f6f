// Package lint checks our step in the Compositions of some files.
package lint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/manifest"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// ErrFoundErrors is the outcome when a Composition has an error.
var ErrFoundErrors = errors.New("a Composition has an error")

// Command holds the arguments of lint.
type Command struct {
	Output string   `short:"o" enum:"text,json" default:"text" placeholder:"text|json" help:"The format to print."`
	Paths  []string `arg:"" name:"path" help:"Files, or directories to search for YAML and JSON files. - is standard input."`
}

// A finding is one of a pipeline's, with its file. Its JSON is a stable format.
type finding struct {
	File string `json:"file"`
	pipeline.Finding
}

type report struct {
	findings []finding

	checked, withoutOurStep, otherDocuments, unreadable int
}

// Run checks every file that it can read, whatever is wrong with the others.
func (c *Command) Run(stdin io.Reader, stdout, stderr io.Writer) error {
	var rep report
	seen := map[string]bool{}
	for _, path := range c.Paths {
		for _, file := range manifest.Expand(path) {
			if !seen[file] {
				rep.checkFile(file, file != path, stdin)
			}
			seen[file] = true
		}
	}
	if err := rep.print(c.Output, stdout, stderr); err != nil {
		return err
	}

	switch {
	case rep.unreadable > 0:
		return errors.New("could not read " + text.Count(rep.unreadable, "file"))
	case rep.checked == 0:
		return errors.New("found no Composition with a function-always-ready step, so nothing was checked")
	case rep.count(pipeline.Error) > 0:
		return ErrFoundErrors
	}
	return nil
}

func (rep *report) checkFile(path string, foundInDirectory bool, stdin io.Reader) {
	data, err := manifest.ReadText(path, stdin)
	if err != nil {
		rep.addUnreadable(path, err)
		return
	}
	// A repository also holds other tools' settings, such as renovate.json, often with comments.
	if foundInDirectory && filepath.Ext(path) == ".json" && !bytes.Contains(data, []byte("apiVersion")) {
		rep.otherDocuments++
		return
	}
	file, err := manifest.Parse(data)
	if err != nil {
		rep.addUnreadable(path, err)
		return
	}
	for _, e := range file.Entries {
		if !pipeline.IsComposition(e.Object) {
			rep.otherDocuments++
			continue
		}
		p := pipeline.Read(e.Object, nil)
		if len(p.OurSteps()) > 0 {
			rep.checked++
		} else {
			rep.withoutOurStep++
		}
		for _, f := range p.Lint() {
			rep.findings = append(rep.findings, finding{path, f})
		}
	}
}

func (rep *report) addUnreadable(path string, err error) {
	rep.unreadable++
	rep.findings = append(rep.findings, finding{path, pipeline.Finding{
		Severity: pipeline.Error, Reason: "Unreadable", Message: err.Error() + ".", Fix: "correct the file, or pass paths that leave it out",
	}})
}

func (rep *report) count(severity pipeline.Severity) int {
	n := 0
	for _, f := range rep.findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

func (rep *report) print(format string, stdout, stderr io.Writer) error {
	summary := fmt.Sprintf("Checked %s: %s, %s. Skipped %s without the step, and %s.\n",
		text.Count(rep.checked, "Composition"), text.Count(rep.count(pipeline.Error), "error"), text.Count(rep.count(pipeline.Warning), "warning"),
		text.Count(rep.withoutOurStep, "Composition"), text.Count(rep.otherDocuments, "other document"))
	if format == "json" {
		// Standard output stays one array.
		_, err := io.WriteString(stderr, summary)
		return errors.Join(err, text.WriteJSON(stdout, rep.findings))
	}

	var b strings.Builder
	for _, f := range rep.findings {
		b.WriteString(manifest.DisplayName(f.File) + ": " + f.String() + "\n")
	}
	_, err := io.WriteString(stdout, b.String()+summary)
	return err
}
