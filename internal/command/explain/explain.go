// Package explain runs the server's decision and diagnosis offline, on objects from files.
package explain

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/command/manifest"
)

// ErrCheckFailed is the outcome of --check when a resource is stuck, or the pipeline has an error.
var ErrCheckFailed = errors.New("the check failed")

// Command holds the arguments of explain.
type Command struct {
	Input  []string `sep:"none" placeholder:"FILE" help:"An Input, or a file with a Composition that has this function's step. Without it the defaults apply."`
	Output string   `short:"o" enum:"table,json" default:"table" placeholder:"table|json" help:"The format to print."`
	Check  bool     `help:"Exit 2 if a resource is stuck, or the Composition has an error."`
	Files  []string `arg:"" name:"file" help:"YAML or JSON from kubectl get, from crossplane composition render, or plain manifests. - is standard input."`
}

// Run prints a row for every object, or nothing if a file is at fault.
func (c *Command) Run(stdin io.Reader, stdout, stderr io.Writer) error {
	if slices.Contains(c.Input, manifest.Stdin) && slices.Contains(c.Files, manifest.Stdin) {
		return errors.New("standard input can hold the input or the objects, not both")
	}
	pipelines, err := readPipelines(c.Input, stdin)
	if err != nil {
		return err
	}
	objects, err := readObjects(c.Files, stdin)
	if err != nil {
		return err
	}

	rep := newReport(pipelines, objects)
	if c.Output == "json" {
		err = rep.printJSON(stdout, stderr)
	} else {
		err = rep.printTable(stdout)
	}
	hasError := slices.ContainsFunc(rep.findings, func(f lint.Finding) bool { return f.Severity == lint.Error })
	failsTheCheck := hasError || rep.count(diagnosis.Stuck) > 0
	if err == nil && c.Check && failsTheCheck {
		return ErrCheckFailed
	}
	return err
}

func inFile(path string, err error) error {
	return fmt.Errorf("%s: %w", manifest.DisplayName(path), err)
}
