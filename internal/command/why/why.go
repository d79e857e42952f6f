// Package why says why XRs in a cluster are not Ready, and what to change.
package why

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// ErrNotReady is the outcome when an XR is not Ready, or one of its resources is missing.
var ErrNotReady = errors.New("an XR is not Ready, or lacks a resource")

// Command holds the arguments of why.
type Command struct {
	Type string `arg:"" optional:"" help:"The type of an XR or claim, or TYPE/NAME. Without it, every one that is not Ready or not Synced."`
	Name string `arg:"" optional:"" help:"Its name."`

	Namespace     string `short:"n" placeholder:"NAMESPACE" help:"The namespace. The default is the context's."`
	AllNamespaces bool   `short:"A" help:"Look for unready XRs in every namespace."`
	Context       string `placeholder:"NAME" help:"The kubeconfig context to use."`
	Kubeconfig    string `placeholder:"FILE" help:"The kubeconfig file. The default is kubectl's."`
	Output        string `short:"o" enum:"table,json" default:"table" placeholder:"table|json" help:"The format to print."`
}

// Run reads the cluster, and prints what holds the XRs back.
func (c *Command) Run(ctx context.Context, stdout, stderr io.Writer) error {
	typeName, name, err := c.target()
	if err != nil {
		return err
	}
	rep, err := c.read(ctx, typeName, name, stderr)
	if err != nil {
		return err
	}

	if c.Output == "json" {
		// Standard output stays one array.
		notes := newPage(stderr)
		rep.printEnding(notes)
		err = errors.Join(text.WriteJSON(stdout, rep.rows()), notes.flush())
	} else {
		out := newPage(stdout)
		rep.printBody(out)
		rep.printEnding(out)
		err = out.flush()
	}
	if err != nil {
		return err
	}
	if rep.anyItem((*item).isUnready) || rep.anyItem((*item).isMissing) {
		return ErrNotReady
	}
	return rep.scanErr
}

// target returns the XR that the arguments name, or nothing for a scan.
func (c *Command) target() (typeName, name string, err error) {
	typeName, name, hasSlash := strings.Cut(c.Type, "/")
	if !hasSlash {
		name = c.Name
	}
	hasTwoNames := hasSlash && c.Name != ""
	switch {
	case c.Type == "" && c.Name == "":
		return "", "", nil
	case typeName == "" || name == "" || hasTwoNames:
		return "", "", errors.New("give one XR as TYPE/NAME or TYPE NAME, or give nothing to see every XR that is not Ready")
	case c.AllNamespaces:
		return "", "", errors.New("-A cannot be used with a name; pass -n with its namespace")
	}
	return typeName, name, nil
}

func (c *Command) read(ctx context.Context, typeName, name string, stderr io.Writer) (*report, error) {
	started := time.Now()
	showProgress, clearProgress := progressOn(stderr)
	defer clearProgress()
	client, err := cluster.Connect(ctx, cluster.Options{
		Kubeconfig: c.Kubeconfig, Context: c.Context, Namespace: c.Namespace, Progress: showProgress,
	})
	if err != nil {
		return nil, err
	}

	if name != "" {
		root, err := client.Tree(ctx, typeName, name)
		if err != nil {
			return nil, err
		}
		return investigate(ctx, client, []*cluster.Node{root}), nil
	}

	scan, err := client.Scan(ctx, c.AllNamespaces)
	if err != nil {
		return nil, err
	}
	var scanErr error
	if scan.Missed != nil {
		scanErr = fmt.Errorf("found no unready XR, but may have missed one: %w", scan.Missed)
		if len(scan.Roots) == 0 {
			return nil, scanErr
		}
	}
	rep := investigate(ctx, client, scan.Roots)
	rep.scanErr = scanErr
	where := "the namespace " + text.Quote(client.Namespace) + " or cluster-scoped"
	if c.AllNamespaces {
		where = "the whole cluster"
	}
	cost := fmt.Sprintf(" That took %s and %.1f s.", text.Count(client.Requests(), "request"), time.Since(started).Seconds())
	rep.scanSummary = rep.summarize(scan, where) + cost
	return rep, nil
}

// progressOn returns functions that show and clear a count of requests, if w is a terminal.
func progressOn(w io.Writer) (show func(requests int), erase func()) {
	if _, ok := terminalWidth(w); !ok {
		return nil, func() {}
	}
	// Progress that cannot be written is no loss.
	write := func(line string) { _, _ = fmt.Fprintf(w, "\r%-40s\r", line) }
	show = func(requests int) {
		if requests%100 == 0 {
			write(fmt.Sprintf("Reading the cluster: %d requests", requests))
		}
	}
	return show, func() { write("") }
}

func terminalWidth(w io.Writer) (int, bool) {
	f, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(f.Fd()))
	return width, err == nil
}
