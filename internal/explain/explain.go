// Package explain runs the server's decision offline, on objects from files.
package explain

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// ErrStuck is the outcome of --check when a resource is stuck.
var ErrStuck = errors.New("a resource is stuck")

// Command holds the arguments of explain.
type Command struct {
	Input  *string  `placeholder:"FILE" help:"An Input, or a file with a Composition that has this function's step. Without it the defaults apply."`
	Output string   `short:"o" enum:"table,json" default:"table" placeholder:"table|json" help:"The format to print."`
	Check  bool     `help:"Exit 2 if a resource is stuck."`
	Files  []string `arg:"" name:"file" help:"YAML or JSON from kubectl get, from crossplane composition render, or plain manifests. - is standard input."`
}

// Run prints the verdict on every object, or nothing if a file is at fault.
func (c *Command) Run(stdin io.Reader, stdout, stderr io.Writer) error {
	s, err := c.readStep(stdin)
	if err != nil {
		return err
	}
	all, err := c.readResources(stdin)
	if err != nil {
		return err
	}

	rep := s.report(all)
	if c.Output == "json" {
		err = rep.printJSON(stdout, stderr)
	} else {
		err = rep.printTable(stdout)
	}
	if err == nil && c.Check && rep.stuck > 0 {
		return ErrStuck
	}
	return err
}

func (c *Command) readStep(stdin io.Reader) (s step, err error) {
	if c.Input == nil {
		err = s.parse(nil)
		return s, err
	}
	if *c.Input == "-" && slices.Contains(c.Files, "-") {
		return s, errors.New("standard input can hold the input or the objects, not both")
	}
	docs, err := readFile(*c.Input, stdin)
	if err == nil {
		s, err = findStep(entries(docs))
	}
	return s, inFile(*c.Input, err)
}

func (c *Command) readResources(stdin io.Reader) ([]readiness.Resource, error) {
	var all []readiness.Resource
	blank := true
	for _, path := range c.Files {
		docs, err := readFile(path, stdin)
		if err != nil {
			return nil, inFile(path, err)
		}
		found, err := resources(entries(docs))
		if err != nil {
			return nil, inFile(path, err)
		}
		all = append(all, found...)
		blank = blank && !slices.ContainsFunc(docs, func(d *structpb.Value) bool { return d.GetStructValue() != nil || d.GetListValue() != nil })
	}
	// An empty List is an answer, but no text at all must not pass --check.
	if blank {
		return nil, inFile(c.Files[0], errors.New("is empty; did the command that wrote it fail?"))
	}
	return all, nil
}

func readFile(path string, stdin io.Reader) ([]*structpb.Value, error) {
	if path == "-" {
		return readDocuments(stdin)
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close() //nolint:errcheck // It is only read.
	return readDocuments(f)
}

func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	// A PathError would repeat the path, unquoted.
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	name := strconv.Quote(path)
	if path == "-" {
		name = "standard input"
	}
	return fmt.Errorf("%s: %w", name, err)
}
