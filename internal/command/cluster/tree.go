package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// Tree reads one XR or claim, and all that it leads to.
func (c *Client) Tree(ctx context.Context, typeName, name string) (*Node, error) {
	root, err := c.readRoot(ctx, typeName, name)
	if err != nil {
		return nil, err
	}
	r := c.newTreeReader(ctx)
	r.expand([]*Node{root})
	return root, r.finish()
}

func (c *Client) readRoot(ctx context.Context, typeName, name string) (*Node, error) {
	mapping, err := c.types.resolve(typeName)
	if err != nil {
		return nil, err
	}
	apiVersion, kind := mapping.GroupVersionKind.ToAPIVersionAndKind()
	root := &Node{Ref: Ref{object.Type{APIVersion: apiVersion, Kind: kind}, c.Namespace, name}}
	root.Role = c.types.roles[root.Ref.GroupKind()]

	b := c.clock.openBatch(ctx)
	defer b.close()
	if err := c.fetch(b, root); err != nil {
		return nil, err
	}
	absent := fmt.Sprintf("context %s has no %s %s", text.Quote(c.Context), kind, text.Quote(name))
	switch {
	case root.Problem == NotFound && isNamespaced(mapping):
		return nil, fmt.Errorf("%s in the namespace %s; pass -n for another", absent, text.Quote(c.Namespace))
	case root.Problem == NotFound:
		return nil, errors.New(absent)
	case root.Problem != NoProblem:
		return nil, fmt.Errorf("cannot read %s %s: %s", kind, text.Quote(name), text.QuoteMessage(root.Detail))
	}
	return root, nil
}

// A treeReader reads what some XRs and claims lead to. It waits only for nested XRs, which lead further.
// The other resources are read meanwhile, until finish.
type treeReader struct {
	client *Client

	// fail ends ctx, with an error that every request would meet.
	ctx  context.Context
	fail context.CancelCauseFunc

	// expanded holds the uid of each XR and claim whose children are known. xrs are the XRs among those.
	expanded map[string]bool
	xrs      []*Node

	resources sync.WaitGroup
}

func (c *Client) newTreeReader(ctx context.Context) *treeReader {
	r := &treeReader{client: c, expanded: map[string]bool{}}
	r.ctx, r.fail = context.WithCancelCause(ctx)
	return r
}

// expand goes down from some XRs and claims, a level at a time.
func (r *treeReader) expand(level []*Node) {
	for len(level) > 0 {
		var composites, resources []*Node
		for _, parent := range level {
			for _, child := range r.findChildren(parent) {
				child.Role = r.client.types.roles[child.Ref.GroupKind()]
				if child.Role == Composed {
					resources = append(resources, child)
				} else {
					composites = append(composites, child)
				}
			}
		}
		r.resources.Go(func() { r.fetchAll(resources) })
		r.fetchAll(composites)
		level = composites
	}
}

// findChildren gives each XR its children only once, so references that form a cycle end.
func (r *treeReader) findChildren(n *Node) []*Node {
	if n.Object == nil {
		return nil
	}
	if r.expanded[n.uid()] {
		n.Repeated = true
		return nil
	}
	r.expanded[n.uid()] = true
	if n.Role == XR {
		r.xrs = append(r.xrs, n)
	}
	n.Children = n.references()
	return n.Children
}

// fetchAll reads all the kinds at once. The more there are, the fewer of each it reads at a time.
func (r *treeReader) fetchAll(nodes []*Node) {
	byKind := map[schema.GroupKind][]*Node{}
	for _, n := range nodes {
		byKind[n.Ref.GroupKind()] = append(byKind[n.Ref.GroupKind()], n)
	}
	const requestsInAll, leastForAKind = 64, 2
	var kinds sync.WaitGroup
	for _, ofKind := range byKind {
		atATime := min(maxParallelRequests, max(leastForAKind, requestsInAll/len(byKind)))
		kinds.Go(func() {
			b := r.client.clock.openBatch(r.ctx)
			defer b.close()
			b.each(len(ofKind), atATime, func(i int) {
				if err := r.client.fetch(b, ofKind[i]); err != nil {
					r.fail(err)
				}
			})
		})
	}
	kinds.Wait()
}

// finish reads the XRs' revisions, and waits for their resources. It reads the Functions meanwhile, so that both can hang at once.
func (r *treeReader) finish() error {
	defer r.fail(nil)
	r.resources.Go(func() { r.client.functions = r.client.readFunctions(r.ctx) })
	if err := r.client.readRevisions(r.ctx, r.xrs); err != nil {
		r.fail(err)
	}
	r.resources.Wait()
	return context.Cause(r.ctx)
}
