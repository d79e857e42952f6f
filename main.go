// Command function-always-ready is a Crossplane composition function that marks
// composed resources ready when they exist but will never get a Ready condition.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"github.com/crossplane-contrib/function-always-ready/internal/command/explain"
	"github.com/crossplane-contrib/function-always-ready/internal/command/lint"
	"github.com/crossplane-contrib/function-always-ready/internal/command/why"
)

const program = "function-always-ready"

// version is set by the linker in release builds.
var version string

type cli struct {
	Version kong.VersionFlag `help:"Print the version and exit."`

	// Crossplane starts the function with no arguments, or with flags alone.
	Serve   serveCommand    `cmd:"" default:"withargs" help:"Serve the function. This is the default, so its flags also work with no command."`
	Why     why.Command     `cmd:"" help:"Say why an XR in a cluster is not Ready, and what to change."`
	Lint    lint.Command    `cmd:"" help:"Check this function's step in Compositions."`
	Explain explain.Command `cmd:"" help:"Say what the function would do with objects from files."`
}

func main() {
	err := run(os.Args[1:])
	switch {
	case errors.Is(err, why.ErrNotReady), errors.Is(err, lint.ErrFoundErrors), errors.Is(err, explain.ErrCheckFailed):
		// The command worked, and has printed what it found.
		os.Exit(2)
	case err != nil:
		fmt.Fprintf(os.Stderr, "%s: %v\n", program, err)
		os.Exit(1)
	}
}

func run(args []string) error {
	var c cli
	parser := kong.Must(&c, kong.Name(program), kong.Vars{"version": buildVersion()}, kong.Help(printHelp),
		kong.Description("A Crossplane composition function that marks resources ready that never get a Ready condition."))
	parsed, err := parser.Parse(args)
	if err != nil {
		return withHelpAdvice(err)
	}

	switch parsed.Selected().Name {
	case "why":
		return c.Why.Run(context.Background(), os.Stdout, os.Stderr)
	case "lint":
		collectOften()
		return c.Lint.Run(os.Stdin, os.Stdout, os.Stderr)
	case "explain":
		collectOften()
		return c.Explain.Run(os.Stdin, os.Stdout, os.Stderr)
	}
	return c.Serve.run()
}

// printHelp follows the list of commands with the server's flags, as those work with no command.
func printHelp(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || ctx.Selected() != nil {
		return err
	}
	serve, err := kong.Trace(ctx.Kong, []string{"serve"})
	if err != nil {
		return err
	}
	fmt.Println()
	return kong.DefaultHelpPrinter(options, serve)
}

func withHelpAdvice(err error) error {
	command := program
	if e, ok := errors.AsType[*kong.ParseError](err); ok && e.Context.Selected() != nil && e.Context.Selected().Name != "serve" {
		command += " " + e.Context.Selected().Name
	}
	return fmt.Errorf("%w; see %s --help", err, command)
}

// collectOften trades time for memory, since parsing YAML takes many times a file's size.
func collectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(40)
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
