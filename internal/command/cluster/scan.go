package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A Scan is the result of looking for XRs and claims that are not Ready, or not Synced.
type Scan struct {
	// Roots are those that no other leads to.
	Roots []*Node

	// Total counts all XRs, and Unread those that no root leads to.
	Total, Unread int

	// Unlisted are the kinds that could not be listed, and SilentGroups the API groups that did not say which kinds they have.
	Unlisted, SilentGroups []string

	// Missed is set if the scan may have missed an XR or claim. It holds the API server's first error.
	Missed error
}

// Scan reads every XR and claim that is not Ready or not Synced, and all that it leads to. It looks at
// cluster-scoped XRs, and at those in the client's namespace or in all.
func (c *Client) Scan(ctx context.Context, allNamespaces bool) (Scan, error) {
	scan := Scan{SilentGroups: slices.Sorted(maps.Keys(c.types.unavailable))}
	if len(c.types.kindsOf(XR)) == 0 {
		return Scan{}, cmp.Or(c.types.missedGroup(""), fmt.Errorf("the cluster of context %s has no types of XR", text.Quote(c.Context)))
	}

	var xrUIDs []string
	troubled := map[Role][]*Node{}
	for _, l := range c.listComposites(ctx, allNamespaces) {
		if isFatal(l.err) {
			return Scan{}, c.cannotRead(l.err)
		}
		if l.err != nil {
			scan.Unlisted = append(scan.Unlisted, l.kind.String())
			err := fmt.Errorf("cannot list %s: %s", text.Quote(l.kind.String()), text.QuoteMessage(l.err.Error()))
			scan.Missed = cmp.Or(scan.Missed, err)
		}
		if l.role == XR {
			xrUIDs = append(xrUIDs, l.uids...)
		}
		troubled[l.role] = append(troubled[l.role], l.troubled...)
	}
	scan.Missed = cmp.Or(scan.Missed, c.types.missedGroup(""))

	r := c.newTreeReader(ctx)
	scan.Roots = topmost(troubled[XR], troubled[Claim])
	r.expand(scan.Roots)
	// What is left has a controller that does not lead to it, or is part of a cycle.
	for _, n := range troubled[XR] {
		if !r.expanded[n.uid()] {
			scan.Roots = append(scan.Roots, n)
			r.expand([]*Node{n})
		}
	}
	scan.Total = len(xrUIDs)
	scan.Unread = len(slices.DeleteFunc(xrUIDs, func(uid string) bool { return r.expanded[uid] }))
	return scan, r.finish()
}

// topmost returns the claims that do more than wait for one of the XRs, and the XRs that none of either leads to.
func topmost(xrs, claims []*Node) []*Node {
	type key struct {
		kind schema.GroupKind
		name string
	}
	uids, unready, claimed := map[string]bool{}, map[key]bool{}, map[key]bool{}
	for _, n := range xrs {
		uids[n.uid()] = true
		unready[key{n.Ref.GroupKind(), n.Ref.Name}] = !object.IsReady(n.Object)
	}
	var roots []*Node
	for _, claim := range claims {
		ref := object.Struct(claim.Object, "spec", "resourceRef")
		xr := key{object.TypeOf(ref).GroupKind(), object.String(ref, "name")}
		if !unready[xr] || object.IsUnsynced(claim.Object) {
			roots = append(roots, claim)
			claimed[xr] = true
		}
	}
	for _, n := range xrs {
		isNested := uids[object.String(object.Controller(n.Object), "uid")]
		if !isNested && !claimed[key{n.Ref.GroupKind(), n.Ref.Name}] {
			roots = append(roots, n)
		}
	}
	return roots
}

// A listing is what a scan finds of one kind. Beside an error, it has the pages that did come.
type listing struct {
	kind schema.GroupKind
	role Role

	uids     []string
	troubled []*Node
	err      error
}

// listComposites lists all the kinds of XRs and claims at once.
func (c *Client) listComposites(ctx context.Context, allNamespaces bool) []*listing {
	var listings []*listing
	var kinds sync.WaitGroup
	for _, kind := range slices.Concat(c.types.kindsOf(XR), c.types.kindsOf(Claim)) {
		l := &listing{kind: kind, role: c.types.roles[kind]}
		listings = append(listings, l)
		kinds.Go(func() { l.err = c.fill(ctx, l, allNamespaces) })
	}
	kinds.Wait()
	return listings
}

func (c *Client) fill(ctx context.Context, l *listing, allNamespaces bool) error {
	mapping, err := c.types.mapper.RESTMapping(l.kind)
	if err != nil {
		return err
	}
	q := query{resource: mapping.Resource}
	if isNamespaced(mapping) && !allNamespaces {
		q.namespace = c.Namespace
	}
	b := c.clock.openBatch(ctx)
	defer b.close()
	return c.list(b, q, func(o *object.Object) {
		l.uids = append(l.uids, object.UID(o))
		if !object.IsReady(o) || object.IsUnsynced(o) {
			l.troubled = append(l.troubled, newNode(o, l.role))
		}
	})
}
