package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
}

// Scan reads every XR and claim that is not Ready or not Synced, and all that it leads to. It looks at
// cluster-scoped XRs, and at those in the client's namespace or in all.
func (c *Client) Scan(ctx context.Context, allNamespaces bool) (Scan, error) {
	if len(c.types.kindsOf(XR)) == 0 {
		return Scan{}, fmt.Errorf("the cluster of context %s has no types of XR", text.Quote(c.Context))
	}
	xrs, err := c.listAll(ctx, XR, allNamespaces)
	if err != nil {
		return Scan{}, err
	}
	claims, err := c.listAll(ctx, Claim, allNamespaces)
	if err != nil {
		return Scan{}, err
	}
	scan := Scan{Total: len(xrs.uids), Unlisted: append(xrs.unlisted, claims.unlisted...), SilentGroups: slices.Sorted(maps.Keys(c.types.unavailable))}
	scan.Roots = topmost(xrs.troubled, claims.troubled)

	expanded := map[string]bool{}
	if err := c.expand(ctx, scan.Roots, expanded); err != nil {
		return Scan{}, err
	}
	// What is left has a controller that does not lead to it, or is part of a cycle.
	for _, n := range xrs.troubled {
		if expanded[n.uid()] {
			continue
		}
		scan.Roots = append(scan.Roots, n)
		if err := c.expand(ctx, []*Node{n}, expanded); err != nil {
			return Scan{}, err
		}
	}
	scan.Unread = len(slices.DeleteFunc(xrs.uids, func(uid string) bool { return expanded[uid] }))
	return scan, nil
}

// topmost returns the claims that do more than wait for one of the XRs, and the XRs that none of either leads to.
func topmost(xrs, claims []*Node) []*Node {
	type key struct {
		kind schema.GroupKind
		name string
	}
	uids, unready, claimed := map[string]bool{}, map[key]bool{}, map[key]bool{}
	for _, n := range xrs {
		uids[n.uid()], unready[key{n.Ref.GroupKind(), n.Ref.Name}] = true, !object.IsReady(n.Object)
	}
	var roots []*Node
	for _, n := range claims {
		ref := object.Struct(n.Object, "spec", "resourceRef")
		if xr := (key{object.TypeOf(ref).GroupKind(), object.String(ref, "name")}); !unready[xr] || object.IsUnsynced(n.Object) {
			roots, claimed[xr] = append(roots, n), true
		}
	}
	for _, n := range xrs {
		if !claimed[key{n.Ref.GroupKind(), n.Ref.Name}] && !uids[object.String(object.Controller(n.Object), "uid")] {
			roots = append(roots, n)
		}
	}
	return roots
}

// A listing is what a scan finds of some kinds.
type listing struct {
	uids     []string
	troubled []*Node
	unlisted []string
}

func (c *Client) listAll(ctx context.Context, role Role, allNamespaces bool) (listing, error) {
	kinds := c.types.kindsOf(role)
	parts := make([]listing, len(kinds))
	err := inParallel(ctx, len(kinds), func(ctx context.Context, i int) error {
		mapping, err := c.types.mapper.RESTMapping(kinds[i])
		if err != nil {
			return err
		}
		namespace, part := "", &parts[i]
		if isNamespaced(mapping) && !allNamespaces {
			namespace = c.Namespace
		}
		err = c.list(ctx, mapping.Resource, namespace, metav1.ListOptions{}, func(o *object.Object) {
			n := newNode(o, role)
			part.uids = append(part.uids, n.uid())
			if !object.IsReady(o) || object.IsUnsynced(o) {
				part.troubled = append(part.troubled, n)
			}
		})
		if isFatal(err) {
			return c.cannotRead(err)
		}
		if err != nil {
			part.unlisted = []string{kinds[i].String()}
		}
		return nil
	})

	var all listing
	for _, part := range parts {
		all = listing{append(all.uids, part.uids...), append(all.troubled, part.troubled...), append(all.unlisted, part.unlisted...)}
	}
	return all, err
}
