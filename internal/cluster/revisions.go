package cluster

import (
	"context"
	"path"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

var (
	compositionRevisions = schema.GroupVersionResource{Group: "apiextensions.crossplane.io", Version: "v1", Resource: "compositionrevisions"}
	functionRevisions    = schema.GroupVersionResource{Group: "pkg.crossplane.io", Version: "v1", Resource: "functionrevisions"}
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

// A revisionCache keeps each revision from being fetched twice.
type revisionCache struct {
	mu sync.Mutex

	// byName holds the fields on the running revision, and byComposition those on the
	// newest. Both hold failed lookups too.
	byName, byComposition map[string]Revisions
}

func (c *Client) revisionsOf(ctx context.Context, xr *object.Object) (Revisions, error) {
	composition, name := object.CompositionName(xr), object.RevisionName(xr)
	if name == "" {
		return Revisions{}, nil
	}

	cache := &c.revisions
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if _, listed := cache.byComposition[composition]; !listed {
		if err := c.listRevisions(ctx, composition); isFatal(err) {
			return Revisions{}, c.cannotRead(err)
		}
	}
	found, ok := cache.byName[name]
	if !ok {
		// We may not list, or the XR runs a revision of another Composition.
		revision, err := c.get(ctx, compositionRevisions, "", name)
		if isFatal(err) {
			return Revisions{}, c.cannotRead(err)
		}
		found.Running = revision
		if err != nil {
			found.Error = err.Error()
		}
		cache.byName[name] = found
	}
	found.Newest, found.ListError = cache.byComposition[composition].Newest, cache.byComposition[composition].ListError
	return found, nil
}

func (c *Client) listRevisions(ctx context.Context, composition string) error {
	found := Revisions{ListError: "no revision has the Composition's name in its label"}
	options := metav1.ListOptions{LabelSelector: object.CompositionLabel + "=" + composition}
	err := c.list(ctx, compositionRevisions, "", options, func(revision *object.Object) {
		c.revisions.byName[object.Name(revision)] = Revisions{Running: revision}
		if object.RevisionNumber(revision) > object.RevisionNumber(found.Newest) {
			found = Revisions{Newest: revision}
		}
	})
	if err != nil {
		// The pages that we did not get may hold a newer one.
		found = Revisions{ListError: err.Error()}
	}
	c.revisions.byComposition[composition] = found
	return err
}

// Functions maps the name of each installed Function to its package. It returns nil if we may not list them.
func (c *Client) Functions(ctx context.Context) map[string]string {
	packages := map[string]string{}
	err := c.list(ctx, functionRevisions, "", metav1.ListOptions{}, func(revision *object.Object) {
		if object.String(revision, "spec", "desiredState") == "Active" {
			// Only the last part of the address names the function.
			packages[object.String(revision, "metadata", "labels", "pkg.crossplane.io/package")] = path.Base(object.String(revision, "spec", "image"))
		}
	})
	if err != nil {
		return nil
	}
	return packages
}
