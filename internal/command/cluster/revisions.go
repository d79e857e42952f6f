package cluster

import (
	"context"
	"path"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

var (
	compositionRevisions = schema.GroupVersionResource{
		Group: "apiextensions.crossplane.io", Version: "v1", Resource: "compositionrevisions",
	}
	functionRevisions = schema.GroupVersionResource{Group: "pkg.crossplane.io", Version: "v1", Resource: "functionrevisions"}
)

// Revisions are two CompositionRevisions of an XR's Composition. XRs that run the same
// revision share the same pointer.
type Revisions struct {
	// Running is the one that the XR runs. If it is nil, Error says why, unless the XR has none.
	Running *object.Object
	Error   string

	// Newest is Running if there is no newer one. If it is nil beside that, ListError says why.
	Newest    *object.Object
	ListError string
}

// readRevisions gives each XR its Revisions. It returns only an error that is fatal.
func (c *Client) readRevisions(ctx context.Context, xrs []*Node) error {
	xrs = slices.DeleteFunc(slices.Clone(xrs), func(xr *Node) bool { return object.RevisionName(xr.Object) == "" })
	byComposition := groupBy(xrs, object.CompositionName)
	if err := c.forEachGroup(ctx, usually, byComposition, c.listRevisions); err != nil {
		return err
	}

	// We may not list, or the XR runs a revision of another Composition.
	rest := slices.DeleteFunc(xrs, func(xr *Node) bool { return xr.Revisions.Running != nil })
	return c.forEachGroup(ctx, onASecondTry, groupBy(rest, object.RevisionName), c.getRevision)
}

// listRevisions keeps only the newest revision of a Composition, and those that its XRs run.
func (c *Client) listRevisions(b *batch, composition string, xrs []*Node) error {
	runners := groupBy(xrs, object.RevisionName)
	var newest *object.Object
	q := query{resource: compositionRevisions, labels: object.CompositionLabel + "=" + composition}
	err := c.list(b, q, func(revision *object.Object) {
		for _, xr := range runners[object.Name(revision)] {
			xr.Revisions.Running = revision
		}
		if object.RevisionNumber(revision) > object.RevisionNumber(newest) {
			newest = revision
		}
	})
	for _, xr := range xrs {
		switch {
		case err != nil:
			// The pages that we did not get may hold a newer one.
			xr.Revisions.ListError = err.Error()
		case newest == nil:
			xr.Revisions.ListError = "no revision has the Composition's name in its label"
		default:
			xr.Revisions.Newest = newest
		}
	}
	return c.onlyIfFatal(err)
}

func (c *Client) getRevision(b *batch, name string, xrs []*Node) error {
	revision, err := c.get(b, compositionRevisions, "", name)
	for _, xr := range xrs {
		xr.Revisions.Running = revision
		if err != nil {
			xr.Revisions.Error = err.Error()
		}
	}
	return c.onlyIfFatal(err)
}

// Functions maps the name of each installed Function to its package, after Tree or Scan. It is nil if they can't be listed.
func (c *Client) Functions() map[string]string {
	return c.functions
}

func (c *Client) readFunctions(ctx context.Context) map[string]string {
	packages := map[string]string{}
	b := c.clock.openBatch(ctx)
	defer b.close()
	err := c.list(b, query{resource: functionRevisions}, func(revision *object.Object) {
		if object.String(revision, "spec", "desiredState") == "Active" {
			// Only the last part of the address names the function.
			function := object.String(revision, "metadata", "labels", "pkg.crossplane.io/package")
			packages[function] = path.Base(object.String(revision, "spec", "image"))
		}
	})
	if err != nil {
		return nil
	}
	return packages
}
