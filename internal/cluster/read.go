package cluster

import (
	"context"
	"errors"
	"fmt"

	"google.golang.org/protobuf/types/known/structpb"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/pager"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

var (
	secretsResource = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	podsResource    = schema.GroupVersionResource{Version: "v1", Resource: "pods"}
	eventsResource  = schema.GroupVersionResource{Version: "v1", Resource: "events"}
)

func (c *Client) get(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (o *object.Object, err error) {
	err = c.patience.ask(ctx, resource, func(ctx context.Context) error {
		o, err = c.request(ctx, resource, namespace, name)
		return err
	})
	return o, err
}

func (c *Client) request(ctx context.Context, resource schema.GroupVersionResource, namespace, name string) (*object.Object, error) {
	if resource != secretsResource {
		u, err := c.objects.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return nil, err
		}
		return toObject(u)
	}

	partial, err := c.metadata.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	partial.APIVersion, partial.Kind = "v1", "Secret"
	return toObject(partial)
}

// list reads a page at a time, and passes each object to visit.
func (c *Client) list(ctx context.Context, resource schema.GroupVersionResource, namespace string, options metav1.ListOptions, visit func(*object.Object)) error {
	pages := pager.New(func(ctx context.Context, options metav1.ListOptions) (page runtime.Object, err error) {
		err = c.patience.ask(ctx, resource, func(ctx context.Context) error {
			page, err = c.objects.Resource(resource).Namespace(namespace).List(ctx, options)
			return err
		})
		return page, err
	})
	return pages.EachListItem(ctx, options, func(item runtime.Object) error {
		o, err := toObject(item)
		visit(o)
		return err
	})
}

func toObject(o runtime.Object) (*object.Object, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(o)
	if err != nil {
		return nil, err
	}
	// These are often half of an object, and we never read them.
	unstructured.RemoveNestedField(fields, "metadata", "managedFields")
	s, err := structpb.NewStruct(fields)
	return object.From(s), err
}

// fetch fills in a node from its Ref. It returns only an error that is fatal.
func (c *Client) fetch(ctx context.Context, n *Node) error {
	n.Role = c.types.roles[n.Ref.GroupKind()]
	mapping, err := c.types.mapping(n.Ref.GVK())
	switch {
	case err != nil && c.types.unavailable[n.Ref.GVK().Group]:
		n.Problem, n.Detail = Unreadable, "the API server of its group does not answer"
		return nil
	case err != nil:
		n.Problem = TypeNotServed
		return nil //nolint:nilerr // That is the answer.
	case !isNamespaced(mapping):
		n.Ref.Namespace = ""
	}
	if !couldExist(n.Ref, isNamespaced(mapping)) {
		n.Problem = NotFound
		return nil
	}

	n.Object, err = c.get(ctx, mapping.Resource, n.Ref.Namespace, n.Ref.Name)
	switch {
	case isFatal(err):
		return c.cannotRead(err)
	case apierrors.IsNotFound(err):
		n.Problem = NotFound
	case apierrors.IsForbidden(err):
		n.Problem, n.Detail = Forbidden, err.Error()
	case err != nil:
		n.Problem, n.Detail = Unreadable, err.Error()
	}
	return nil
}

// couldExist is false for a reference that cannot even be turned into a request.
func couldExist(ref Ref, namespaced bool) bool {
	if namespaced && ref.Namespace == "" {
		return false
	}
	return len(rest.IsValidPathSegmentName(ref.Name)) == 0 && len(rest.IsValidPathSegmentName(ref.Namespace)) == 0
}

// isFatal is true for an error that any other request would meet too.
func isFatal(err error) bool {
	return apierrors.IsUnauthorized(err) || errors.Is(err, context.Canceled)
}

func (c *Client) cannotRead(err error) error {
	return fmt.Errorf("cannot read the cluster of context %s: %s", text.Quote(c.Context), text.QuoteMessage(err.Error()))
}
