package cluster

import (
	"context"
	"fmt"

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
		if owner := object.Controller(child.Object); owner != nil && object.String(owner, "uid") != n.uid() {
			child.Object, child.Problem, child.Detail = nil, ControlledByAnother, object.String(owner, "kind")+"/"+object.String(owner, "name")
		}
	}
	n.Revisions, err = c.revisionsOf(ctx, n.Object)
	return err
}
