package readiness

import (
	"cmp"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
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

// Type returns the desired type, or the live one where that states none.
func (r Resource) Type() object.Type {
	d, o := object.TypeOf(r.Desired), object.TypeOf(r.Observed)
	return object.Type{APIVersion: cmp.Or(d.APIVersion, o.APIVersion), Kind: cmp.Or(d.Kind, o.Kind)}
}

// A facts is a Resource with what selectors compare read once, since up to
// MaxRules of them may look at it.
type facts struct {
	Resource

	apiVersion, lowerKind   string
	groupKind               schema.GroupKind
	metadataName, namespace string
	labels, annotations     overlay
}

func readFacts(r Resource) *facts {
	t := r.Type()
	live, desired := object.Field(r.Observed, "metadata").GetStructValue(), object.Field(r.Desired, "metadata").GetStructValue()
	merge := func(key string) overlay {
		return overlay{live: object.Field(live, key).GetStructValue(), desired: object.Field(desired, key).GetStructValue()}
	}
	return &facts{
		Resource:     r,
		apiVersion:   t.APIVersion,
		lowerKind:    strings.ToLower(t.Kind),
		groupKind:    t.GroupKind(),
		metadataName: object.String(live, "name"),
		namespace:    object.String(live, "namespace"),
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
	return cmp.Or(object.Field(o.desired, key), object.Field(o.live, key))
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
