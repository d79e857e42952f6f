package cluster

import (
	"context"
	"path"
	"sync"

	"google.golang.org/protobuf/types/known/structpb"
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
	Running *structpb.Struct
	Error   string

	// Newest is Running if there is no newer one, or we may not list them.
	Newest *structpb.Struct
}

// Number returns a revision's number.
func Number(revision *structpb.Struct) int {
	return int(object.Field(revision, "spec", "revision").GetNumberValue())
}

// A revisionCache keeps each revision from being fetched twice.
type revisionCache struct {
	mu sync.Mutex

	// byName holds a failed lookup too.
	byName map[string]Revisions

	// newest is keyed by Composition, and holds nil where listing gave nothing.
	newest map[string]*structpb.Struct
}

func (c *Client) revisionsOf(ctx context.Context, xr *structpb.Struct) (Revisions, error) {
	composition := object.String(CrossplaneSpec(xr), "compositionRef", "name")
	name := object.String(CrossplaneSpec(xr), "compositionRevisionRef", "name")
	if name == "" {
		return Revisions{}, nil
	}

	cache := &c.revisions
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if _, listed := cache.newest[composition]; !listed {
		if err := c.listRevisions(ctx, composition); err != nil && !isAnswer(err) {
			return Revisions{}, c.cannotRead(err)
		}
	}
	found, ok := cache.byName[name]
	if !ok {
		// We may not list, or the XR runs a revision of another Composition.
		revision, err := c.get(ctx, compositionRevisions, "", name)
		if err != nil && !isAnswer(err) {
			return Revisions{}, c.cannotRead(err)
		}
		found.Running = revision
		if err != nil {
			found.Error = err.Error()
		}
		cache.byName[name] = found
	}
	if found.Newest = cache.newest[composition]; found.Newest == nil {
		found.Newest = found.Running
	}
	return found, nil
}

func (c *Client) listRevisions(ctx context.Context, composition string) error {
	cache := &c.revisions
	cache.newest[composition] = nil
	// Crossplane cuts the name to the length of a label's value, so others may share the label.
	label := "crossplane.io/composition-name=" + composition[:min(len(composition), 63)]
	return c.list(ctx, compositionRevisions, "", metav1.ListOptions{LabelSelector: label}, func(revision *structpb.Struct) {
		cache.byName[object.Name(revision)] = Revisions{Running: revision}
		owner := object.String(controllerOf(revision), "name")
		if (owner == composition || owner == "") && Number(revision) > Number(cache.newest[composition]) {
			cache.newest[composition] = revision
		}
	})
}

// Functions maps the name of each installed Function to its package. It returns nil if we may not list them.
func (c *Client) Functions(ctx context.Context) map[string]string {
	packages := map[string]string{}
	err := c.list(ctx, functionRevisions, "", metav1.ListOptions{}, func(revision *structpb.Struct) {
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
