package cluster

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Role is what a kind is to Crossplane.
type Role int

// The values of Role.
const (
	Composed Role = iota
	XR
	Claim
)

// A Ref names an object.
type Ref struct {
	object.Type

	Namespace, Name string
}

// A Problem is why a Node has no object.
type Problem int

// The values of Problem.
const (
	NoProblem Problem = iota
	NotFound
	TypeNotServed
	ControlledByAnother // Crossplane counts such an object as absent.
	Forbidden
	Unreadable // The API server answered with another error, or not in time.
)

// A Node is an XR, a claim, or something that one of those refers to.
type Node struct {
	Ref  Ref
	Role Role

	// Resource is what the API server calls its kind, if that is served.
	Resource schema.GroupResource

	// Position is its index among the references of its XR.
	Position int

	// Object is nil if there is a Problem. Detail then holds the API server's
	// message, or the other controller's kind and name.
	Object  *object.Object
	Problem Problem
	Detail  string

	// Repeated is true for an XR or claim that is shown with its children elsewhere.
	Repeated bool

	// Children are an XR's resources, or a claim's XR.
	Children []*Node

	// Revisions are set for an XR that has selected one.
	Revisions Revisions

	// xrUID is that of the XR that refers to it, if one does.
	xrUID string
}

func newNode(o *object.Object, role Role) *Node {
	return &Node{Ref: Ref{object.TypeOf(o), object.Namespace(o), object.Name(o)}, Role: role, Object: o}
}

// references returns a node, yet to be fetched, for each object that an XR or a claim leads to.
func (n *Node) references() []*Node {
	refs, xrUID := slices.Collect(object.Objects(object.CrossplaneSpec(n.Object), "resourceRefs")), n.uid()
	if n.Role == Claim {
		refs, xrUID = []*object.Object{object.Struct(n.Object, "spec", "resourceRef")}, ""
	}
	var nodes []*Node
	for i, ref := range refs {
		// Crossplane skips a reference without a name, and keeps a namespaced XR to its namespace.
		name, namespace := object.String(ref, "name"), cmp.Or(n.Ref.Namespace, object.String(ref, "namespace"))
		if name != "" {
			nodes = append(nodes, &Node{Ref: Ref{object.TypeOf(ref), namespace, name}, Position: i, xrUID: xrUID})
		}
	}
	return nodes
}

// checkController drops an object that another than its XR controls, as Crossplane does.
func (n *Node) checkController() {
	controller := object.Controller(n.Object)
	if n.xrUID == "" || controller == nil || object.String(controller, "uid") == n.xrUID {
		return
	}
	n.Object, n.Problem = nil, ControlledByAnother
	n.Detail = object.String(controller, "kind") + "/" + object.String(controller, "name")
}

func (n *Node) uid() string {
	return object.UID(n.Object)
}

// IsSecret is true for a node whose object holds only its type and its metadata.
func (n *Node) IsSecret() bool {
	return n.Ref.GroupKind() == schema.GroupKind{Kind: "Secret"}
}
