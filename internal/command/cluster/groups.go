package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// groupBy sorts nodes by something that their objects have in common, so that one request can serve each group.
func groupBy(nodes []*Node, keyOf func(*object.Object) string) map[string][]*Node {
	groups := map[string][]*Node{}
	for _, n := range nodes {
		key := keyOf(n.Object)
		groups[key] = append(groups[key], n)
	}
	return groups
}

// A groupReader makes the requests for one group.
type groupReader func(b *batch, key string, nodes []*Node) error

// forEachGroup calls read for each group, as one batch. It returns the first error.
func (c *Client) forEachGroup(ctx context.Context, p patience, groups map[string][]*Node, read groupReader) error {
	keys := slices.Sorted(maps.Keys(groups))
	errs := make([]error, len(keys))
	b := c.clock.openBatchWith(ctx, p)
	defer b.close()
	b.each(len(keys), maxParallelRequests, func(i int) { errs[i] = read(b, keys[i], groups[keys[i]]) })
	return cmp.Or(errs...)
}
