// Package object reads the fields of a Kubernetes object in place, and decodes no more of it than that takes.
// A field of an unexpected type reads as absent, unless its reader says otherwise.
package object

import (
	"iter"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Field returns the value at a path, which may be Absent.
func Field(o *Object, path ...string) Value {
	var v Value
	for _, key := range path {
		v = o.get(key)
		o = v.Object()
	}
	return v
}

// Has reports whether there is a value at a path, even null.
func Has(o *Object, path ...string) bool {
	return Field(o, path...).Kind() != Absent
}

// Number returns the number at a path, or 0.
func Number(o *Object, path ...string) float64 {
	return Field(o, path...).Number()
}

// String returns the string at a path, or "".
func String(o *Object, path ...string) string {
	return Field(o, path...).Text()
}

// Struct returns the object at a path, or nil.
func Struct(o *Object, path ...string) *Object {
	return Field(o, path...).Object()
}

// Items yields the items of the list at a path.
func Items(o *Object, path ...string) iter.Seq[Value] {
	return Field(o, path...).Items()
}

// Objects yields the items of the list at a path, with nil for any that is not an object.
func Objects(o *Object, path ...string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		for item := range Items(o, path...) {
			if !yield(item.Object()) {
				return
			}
		}
	}
}

// Find returns the first object that passes a test in the list at a path, or nil.
func Find(o *Object, test func(*Object) bool, path ...string) *Object {
	for item := range Objects(o, path...) {
		if item != nil && test(item) {
			return item
		}
	}
	return nil
}

// Time returns the timestamp at a path, or the zero time.
func Time(o *Object, path ...string) time.Time {
	return parseTime(String(o, path...))
}

func parseTime(s string) time.Time {
	t, _ := time.Parse(time.RFC3339, s) // An error comes with the zero time.
	return t
}

// IsSet is false for a value that is absent or null.
func IsSet(v Value) bool {
	return v.Kind() != Absent && v.Kind() != NullKind
}

// IsString reports whether a value is a string, which may be empty.
func IsString(v Value) bool {
	return v.Kind() == StringKind
}

// Name returns metadata.name.
func Name(o *Object) string {
	return String(o, "metadata", "name")
}

// Namespace returns metadata.namespace.
func Namespace(o *Object) string {
	return String(o, "metadata", "namespace")
}

// ResourceName returns the name that a composed object has in its Composition.
func ResourceName(o *Object) string {
	return String(o, "metadata", "annotations", "crossplane.io/composition-resource-name")
}

// Created returns metadata.creationTimestamp.
func Created(o *Object) time.Time {
	return Time(o, "metadata", "creationTimestamp")
}

// Generation returns metadata.generation.
func Generation(o *Object) int64 {
	return int64(Number(o, "metadata", "generation"))
}

// IsBeingDeleted reports whether an object has a deletion timestamp.
func IsBeingDeleted(o *Object) bool {
	return IsSet(Field(o, "metadata", "deletionTimestamp"))
}

// HasFinalizer reports whether an object has a finalizer of this name.
func HasFinalizer(o *Object, name string) bool {
	for finalizer := range Items(o, "metadata", "finalizers") {
		if finalizer.Text() == name {
			return true
		}
	}
	return false
}

// UID returns metadata.uid.
func UID(o *Object) string {
	return String(o, "metadata", "uid")
}

// Controller returns the owner reference of an object's controller, or nil.
func Controller(o *Object) *Object {
	return Find(o, func(ref *Object) bool { return Field(ref, "controller").Bool() }, "metadata", "ownerReferences")
}

// A Type is an apiVersion and a kind.
type Type struct {
	APIVersion, Kind string
}

// TypeOf returns the type that an object states.
func TypeOf(o *Object) Type {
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
