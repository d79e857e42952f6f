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

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

var (
	secretsResource = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	podsResource    = schema.GroupVersionResource{Version: "v1", Resource: "pods"}
	eventsResource  = schema.GroupVersionResource{Version: "v1", Resource: "events"}
)

func (c *Client) get(b *batch, resource schema.GroupVersionResource, namespace, name string) (*object.Object, error) {
	var found runtime.Object
	err := b.ask(func(ctx context.Context) (err error) {
		if resource == secretsResource {
			found, err = c.secretMetadata(ctx, namespace, name)
		} else {
			found, err = c.objects.Resource(resource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(found)
	if err != nil {
		return nil, err
	}
	return toObject(fields)
}

func (c *Client) secretMetadata(ctx context.Context, namespace, name string) (*metav1.PartialObjectMetadata, error) {
	secret, err := c.metadata.Resource(secretsResource).Namespace(namespace).Get(ctx, name, metav1.GetOptions{})
	if err == nil {
		secret.APIVersion, secret.Kind = "v1", "Secret"
	}
	return secret, err
}

func toObject(fields map[string]any) (*object.Object, error) {
	// These are often half of an object, and we never read them.
	unstructured.RemoveNestedField(fields, "metadata", "managedFields")
	s, err := structpb.NewStruct(fields)
	return object.From(s), err
}

// fetch fills in a node from its Ref. It returns only an error that is fatal.
func (c *Client) fetch(b *batch, n *Node) error {
	mapping, err := c.types.mapping(n.Ref.GVK())
	if err != nil {
		n.Problem = TypeNotServed
		if err := c.types.unavailable[n.Ref.GVK().Group]; err != nil {
			n.Problem, n.Detail = Unreadable, "cannot list the types of its group: "+err.Error()
		}
		return nil
	}
	n.Resource = mapping.Resource.GroupResource()
	if !isNamespaced(mapping) {
		n.Ref.Namespace = ""
	}
	if !couldExist(n.Ref, isNamespaced(mapping)) {
		n.Problem = NotFound
		return nil
	}

	n.Object, err = c.get(b, mapping.Resource, n.Ref.Namespace, n.Ref.Name)
	switch {
	case isFatal(err):
		return c.cannotRead(err)
	case apierrors.IsNotFound(err):
		n.Problem = NotFound
	case apierrors.IsForbidden(err):
		n.Problem, n.Detail = Forbidden, err.Error()
	case err != nil:
		n.Problem, n.Detail = Unreadable, err.Error()
	default:
		n.checkController()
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

// onlyIfFatal returns nil for an error that costs just its own request.
func (c *Client) onlyIfFatal(err error) error {
	if isFatal(err) {
		return c.cannotRead(err)
	}
	return nil
}
