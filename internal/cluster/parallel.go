package cluster

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func inParallel(ctx context.Context, n int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(maxParallelRequests)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

// byNamespace calls list once for each namespace, with its nodes. It returns all that they found, and the first error.
func byNamespace[T any](ctx context.Context, nodes []*Node, list func(context.Context, string, []*Node) (map[*Node]T, error)) (map[*Node]T, error) {
	in := map[string][]*Node{}
	for _, n := range nodes {
		// The events of a cluster-scoped object are in the default namespace.
		namespace := cmp.Or(n.Ref.Namespace, metav1.NamespaceDefault)
		in[namespace] = append(in[namespace], n)
	}
	namespaces := slices.Sorted(maps.Keys(in))
	parts, errs := make([]map[*Node]T, len(namespaces)), make([]error, len(namespaces))
	err := inParallel(ctx, len(namespaces), func(ctx context.Context, i int) error {
		parts[i], errs[i] = list(ctx, namespaces[i], in[namespaces[i]])
		return nil
	})

	found := map[*Node]T{}
	for _, part := range parts {
		maps.Copy(found, part)
	}
	return found, cmp.Or(err, cmp.Or(errs...))
}
