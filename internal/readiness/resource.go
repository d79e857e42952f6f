package readiness

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// A Resource is a desired composed resource. It is read in place, and a field
// of an unexpected type reads as absent unless its reader says otherwise.
type Resource struct {
	// Name is the composition resource name.
	Name string

	// Desired is the object that earlier steps asked for. It may be partial.
	Desired *structpb.Struct

	// Observed is the live object, or nil if there is none.
	Observed *structpb.Struct

	// Decided is true if an earlier step called the resource ready or unready.
	Decided bool
}

// A Type is an apiVersion and a kind.
type Type struct {
	APIVersion, Kind string
}

// TypeOf returns the type that an object states.
func TypeOf(o *structpb.Struct) Type {
	return Type{String(o, "apiVersion"), String(o, "kind")}
}

// GroupKind returns the type without its version.
func (t Type) GroupKind() schema.GroupKind {
	group, _, found := strings.Cut(t.APIVersion, "/")
	if !found {
		group = ""
	}
	return schema.GroupKind{Group: group, Kind: t.Kind}
}

// Type returns the desired type, or the live one where that states none.
func (r Resource) Type() Type {
	d, o := TypeOf(r.Desired), TypeOf(r.Observed)
	return Type{cmp.Or(d.APIVersion, o.APIVersion), cmp.Or(d.Kind, o.Kind)}
}

// Field returns the value at a path, or nil.
func Field(o *structpb.Struct, path ...string) *structpb.Value {
	var v *structpb.Value
	for _, key := range path {
		v = o.GetFields()[key]
		o = v.GetStructValue()
	}
	return v
}

// String returns the string at a path, or "" if there is none.
func String(o *structpb.Struct, path ...string) string {
	return Field(o, path...).GetStringValue()
}

// isSet is false for a value that is absent or null.
func isSet(v *structpb.Value) bool {
	_, null := v.GetKind().(*structpb.Value_NullValue)
	return v.GetKind() != nil && !null
}

func isString(v *structpb.Value) bool {
	_, ok := v.GetKind().(*structpb.Value_StringValue)
	return ok
}

func hasFinalizer(o *structpb.Struct, name string) bool {
	return slices.ContainsFunc(Field(o, "metadata", "finalizers").GetListValue().GetValues(),
		func(v *structpb.Value) bool { return v.GetStringValue() == name })
}

// A subject is a Resource with what selectors compare read once, since up to
// MaxRules of them may look at it.
type subject struct {
	Resource

	apiVersion, lowerKind   string
	groupKind               schema.GroupKind
	metadataName, namespace string
	labels, annotations     overlay
}

func newSubject(r Resource) *subject {
	t := r.Type()
	live, desired := Field(r.Observed, "metadata").GetStructValue(), Field(r.Desired, "metadata").GetStructValue()
	merge := func(key string) overlay {
		return overlay{live: Field(live, key).GetStructValue(), desired: Field(desired, key).GetStructValue()}
	}
	return &subject{
		Resource:     r,
		apiVersion:   t.APIVersion,
		lowerKind:    strings.ToLower(t.Kind),
		groupKind:    t.GroupKind(),
		metadataName: String(live, "name"),
		namespace:    String(live, "namespace"),
		labels:       merge("labels"),
		annotations:  merge("annotations"),
	}
}

// An overlay is the live labels or annotations under the desired ones. It
// implements labels.Labels.
type overlay struct {
	live, desired *structpb.Struct
}

func (o *overlay) value(key string) *structpb.Value {
	return cmp.Or(Field(o.desired, key), Field(o.live, key))
}

// Lookup reads an unquoted number or boolean as its text, and any other value
// that is not a string as empty.
func (o *overlay) Lookup(key string) (string, bool) {
	v := o.value(key)
	switch k := v.GetKind().(type) {
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(k.BoolValue), true
	case *structpb.Value_NumberValue:
		return strconv.FormatFloat(k.NumberValue, 'f', -1, 64), true
	}
	return v.GetStringValue(), v != nil
}

func (o *overlay) Has(key string) bool {
	return o.value(key) != nil
}

func (o *overlay) Get(key string) string {
	s, _ := o.Lookup(key)
	return s
}
