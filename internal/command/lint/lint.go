// Package lint checks our step in the Compositions of some files.
package lint

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/manifest"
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
	Finding
}

type report struct {
	findings []finding

	checked, withoutOurStep, otherDocuments, otherFiles, unreadable int
}

var mentionsAComposition = regexp.MustCompile(`\bkind["']?\s*:\s*["']?Composition(Revision)?\b|\bcompositeTypeRef["']?\s*:`)

func mayHoldAComposition(data []byte) bool {
	// The pattern is slow on a large file, and seldom needed there.
	hasAWord := bytes.Contains(data, []byte("Composition")) || bytes.Contains(data, []byte("compositeTypeRef"))
	return hasAWord && mentionsAComposition.Match(data)
}

// Run checks every file that it can read, whatever is wrong with the others.
func (c *Command) Run(stdin io.Reader, stdout, stderr io.Writer) error {
	var rep report
	var finder manifest.Finder
	for _, path := range c.Paths {
		for _, file := range finder.Expand(path) {
			rep.checkFile(file, !slices.Contains(c.Paths, file), stdin)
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
	case rep.count(Error) > 0:
		return ErrFoundErrors
	}
	return nil
}

func (rep *report) checkFile(path string, foundInDirectory bool, stdin io.Reader) {
	data, err := manifest.ReadText(path, stdin)
	if errors.Is(err, manifest.ErrTooLarge) && foundInDirectory && !bytes.Contains(data, []byte("compositeTypeRef")) {
		rep.findings = append(rep.findings, finding{path, Finding{
			Severity: Warning, Reason: unreadable, Message: "was skipped, as it " + err.Error() + ".",
			Fix: "if it holds no Composition, pass paths that leave it out",
		}})
		return
	}
	if err != nil {
		rep.addUnreadable(path, err)
		return
	}
	// A repository also holds templates and other tools' files, and parsing takes many times a file's size.
	if foundInDirectory && !mayHoldAComposition(data) {
		rep.otherFiles++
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
		if p.HasOurStep() {
			rep.checked++
		} else {
			rep.withoutOurStep++
		}
		for _, f := range Check(p) {
			rep.findings = append(rep.findings, finding{path, f})
		}
	}
}

func (rep *report) addUnreadable(path string, err error) {
	rep.unreadable++
	rep.findings = append(rep.findings, finding{path, Finding{
		Severity: Error, Reason: unreadable, Message: err.Error() + ".", Fix: "correct the file, or pass paths that leave it out",
	}})
}

func (rep *report) count(severity Severity) int {
	n := 0
	for _, f := range rep.findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

func (rep *report) summary() string {
	skipped := []string{text.Count(rep.withoutOurStep, "Composition") + " without the step"}
	if rep.otherDocuments > 0 {
		skipped = append(skipped, text.Count(rep.otherDocuments, "other document"))
	}
	if rep.otherFiles > 0 {
		skipped = append(skipped, text.Count(rep.otherFiles, "file")+" with no Composition")
	}
	return fmt.Sprintf("Checked %s: %s, %s. Skipped %s.", text.Count(rep.checked, "Composition"),
		text.Count(rep.count(Error), "error"), text.Count(rep.count(Warning), "warning"), text.Join(skipped, "and"))
}

func (rep *report) print(format string, stdout, stderr io.Writer) error {
	summary := rep.summary() + "\n"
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
