// Package object reads the fields of a Kubernetes object in place. A field of an
// unexpected type reads as absent, unless its reader says otherwise.
package object

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Field returns the value at a path, or nil.
func Field(o *structpb.Struct, path ...string) *structpb.Value {
	var v *structpb.Value
	for _, key := range path {
		v = o.GetFields()[key]
		o = v.GetStructValue()
	}
	return v
}

// String returns the string at a path, or "".
func String(o *structpb.Struct, path ...string) string {
	return Field(o, path...).GetStringValue()
}

// Struct returns the object at a path, or nil.
func Struct(o *structpb.Struct, path ...string) *structpb.Struct {
	return Field(o, path...).GetStructValue()
}

// List returns the items of the list at a path, or nil.
func List(o *structpb.Struct, path ...string) []*structpb.Value {
	return Field(o, path...).GetListValue().GetValues()
}

// Time returns the timestamp at a path, or the zero time.
func Time(o *structpb.Struct, path ...string) time.Time {
	return parseTime(String(o, path...))
}

func parseTime(s string) time.Time {
	t, _ := time.Parse(time.RFC3339, s) // An error comes with the zero time.
	return t
}

// IsSet is false for a value that is absent or null.
func IsSet(v *structpb.Value) bool {
	_, null := v.GetKind().(*structpb.Value_NullValue)
	return v.GetKind() != nil && !null
}

// IsString reports whether a value is a string, which may be empty.
func IsString(v *structpb.Value) bool {
	_, ok := v.GetKind().(*structpb.Value_StringValue)
	return ok
}

// Name returns metadata.name.
func Name(o *structpb.Struct) string {
	return String(o, "metadata", "name")
}

// Namespace returns metadata.namespace.
func Namespace(o *structpb.Struct) string {
	return String(o, "metadata", "namespace")
}

// ResourceName returns the name that a composed object has in its Composition.
func ResourceName(o *structpb.Struct) string {
	return String(o, "metadata", "annotations", "crossplane.io/composition-resource-name")
}

// Created returns metadata.creationTimestamp.
func Created(o *structpb.Struct) time.Time {
	return Time(o, "metadata", "creationTimestamp")
}

// IsBeingDeleted reports whether an object has a deletion timestamp.
func IsBeingDeleted(o *structpb.Struct) bool {
	return IsSet(Field(o, "metadata", "deletionTimestamp"))
}

// HasFinalizer reports whether an object has a finalizer of this name.
func HasFinalizer(o *structpb.Struct, name string) bool {
	return slices.ContainsFunc(List(o, "metadata", "finalizers"), func(v *structpb.Value) bool { return v.GetStringValue() == name })
}

// A Type is an apiVersion and a kind.
type Type struct {
	APIVersion, Kind string
}

// TypeOf returns the type that an object states.
func TypeOf(o *structpb.Struct) Type {
	return Type{String(o, "apiVersion"), String(o, "kind")}
}

var (
	validAPIVersion = regexp.MustCompile(`^([a-z0-9.-]+/)?[a-z0-9-]+$`)
	validKind       = regexp.MustCompile(`^[A-Za-z0-9-]+$`)
)

// IsValid is false for a type that no cluster can have.
func (t Type) IsValid() bool {
	return validAPIVersion.MatchString(t.APIVersion) && validKind.MatchString(t.Kind)
}

// GVK splits the apiVersion into its group and version.
func (t Type) GVK() schema.GroupVersionKind {
	group, version, hasGroup := strings.Cut(t.APIVersion, "/")
	if !hasGroup {
		return schema.GroupVersionKind{Version: t.APIVersion, Kind: t.Kind}
	}
	return schema.GroupVersionKind{Group: group, Version: version, Kind: t.Kind}
}

// GroupKind returns the type without its version.
func (t Type) GroupKind() schema.GroupKind {
	return t.GVK().GroupKind()
}
