package cluster

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Tree reads one XR or claim, and all that it leads to.
func (c *Client) Tree(ctx context.Context, typeName, name string) (*Node, error) {
	mapping, err := c.types.resolve(typeName)
	if err != nil {
		return nil, err
	}
	apiVersion, kind := mapping.GroupVersionKind.ToAPIVersionAndKind()
	root := &Node{Ref: Ref{object.Type{APIVersion: apiVersion, Kind: kind}, c.Namespace, name}}
	if err := c.fetch(ctx, root); err != nil {
		return nil, err
	}
	switch {
	case root.Problem == NotFound && isNamespaced(mapping):
		return nil, fmt.Errorf("context %s has no %s %s in the namespace %s; pass -n for another", text.Quote(c.Context), kind, text.Quote(name), text.Quote(c.Namespace))
	case root.Problem == NotFound:
		return nil, fmt.Errorf("context %s has no %s %s", text.Quote(c.Context), kind, text.Quote(name))
	case root.Problem != NoProblem:
		return nil, fmt.Errorf("cannot read %s %s: %s", kind, text.Quote(name), text.QuoteMessage(root.Detail))
	}
	return root, c.expand(ctx, []*Node{root}, map[string]bool{})
}

// A Scan is the result of looking for unready XRs.
type Scan struct {
	// Roots are the unready XRs that no other unready XR leads to.
	Roots []*Node

	// Total counts all XRs, Ready ones too.
	Total int

	// Unlisted are the kinds of XR that could not be listed.
	Unlisted []string
}

// Scan reads every XR that is not Ready, and all that it leads to. It looks at
// cluster-scoped XRs, and at those in the client's namespace or in all.
func (c *Client) Scan(ctx context.Context, allNamespaces bool) (Scan, error) {
	scan, unready, err := c.listUnready(ctx, allNamespaces)
	if err != nil {
		return Scan{}, err
	}
	isUnready := map[string]bool{}
	for _, n := range unready {
		isUnready[n.uid()] = true
	}
	scan.Roots = slices.DeleteFunc(slices.Clone(unready), func(n *Node) bool { return isUnready[object.String(controllerOf(n.Object), "uid")] })

	expanded := map[string]bool{}
	if err := c.expand(ctx, scan.Roots, expanded); err != nil {
		return Scan{}, err
	}
	// What is left has an unready controller that does not lead to it, or is part of a cycle.
	for _, n := range unready {
		if expanded[n.uid()] {
			continue
		}
		scan.Roots = append(scan.Roots, n)
		if err := c.expand(ctx, []*Node{n}, expanded); err != nil {
			return Scan{}, err
		}
	}
	return scan, nil
}

func (c *Client) listUnready(ctx context.Context, allNamespaces bool) (scan Scan, unready []*Node, err error) {
	kinds := c.types.xrKinds()
	if len(kinds) == 0 {
		return Scan{}, nil, fmt.Errorf("the cluster of context %s has no types of XR", text.Quote(c.Context))
	}
	results := make([]struct {
		total   int
		unready []*Node
		failed  bool
	}, len(kinds))
	err = inParallel(ctx, len(kinds), func(ctx context.Context, i int) error {
		mapping, err := c.types.mapper.RESTMapping(kinds[i])
		if err != nil {
			return err
		}
		namespace, result := "", &results[i]
		if isNamespaced(mapping) && !allNamespaces {
			namespace = c.Namespace
		}
		err = c.list(ctx, mapping.Resource, namespace, metav1.ListOptions{}, func(xr *object.Object) {
			result.total++
			if !object.IsReady(xr) {
				result.unready = append(result.unready, newNode(xr, XR))
			}
		})
		if isFatal(err) {
			return c.cannotRead(err)
		}
		result.failed = err != nil
		return nil
	})
	for i, result := range results {
		scan.Total += result.total
		unready = append(unready, result.unready...)
		if result.failed {
			scan.Unlisted = append(scan.Unlisted, kinds[i].String())
		}
	}
	return scan, unready, err
}

// expand reads the trees below some nodes, a level at a time. It expands each XR only
// once, so references that form a cycle end.
func (c *Client) expand(ctx context.Context, level []*Node, expanded map[string]bool) error {
	for len(level) > 0 {
		var parents, children []*Node
		for _, n := range level {
			if n.Object == nil || n.Role == Composed {
				continue
			}
			if n.Repeated = expanded[n.uid()]; n.Repeated {
				continue
			}
			expanded[n.uid()] = true
			n.Children = n.references()
			parents, children = append(parents, n), append(children, n.Children...)
		}

		if err := inParallel(ctx, len(children), func(ctx context.Context, i int) error { return c.fetch(ctx, children[i]) }); err != nil {
			return err
		}
		if err := inParallel(ctx, len(parents), func(ctx context.Context, i int) error { return c.complete(ctx, parents[i]) }); err != nil {
			return err
		}
		level = children
	}
	return nil
}

// complete reads what else is needed to judge a node whose children have been fetched.
func (c *Client) complete(ctx context.Context, n *Node) (err error) {
	if n.Role != XR {
		return nil
	}
	for _, child := range n.Children {
		if owner := controllerOf(child.Object); owner != nil && object.String(owner, "uid") != n.uid() {
			child.Object, child.Problem, child.Detail = nil, ControlledByAnother, object.String(owner, "kind")+"/"+object.String(owner, "name")
		}
	}
	n.Revisions, err = c.revisionsOf(ctx, n.Object)
	return err
}

func inParallel(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxParallelRequests)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}
