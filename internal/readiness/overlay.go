package readiness

import (
	"strconv"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An overlay is a resource's labels or annotations: the desired ones, and the
// live ones under any other key. It implements labels.Labels.
type overlay struct {
	live, desired *structpb.Struct
}

func newOverlay(r Resource, field string) overlay {
	return overlay{live: object.Struct(r.Observed, "metadata", field), desired: object.Struct(r.Desired, "metadata", field)}
}

func (o *overlay) value(key string) *structpb.Value {
	if v := object.Field(o.desired, key); v != nil {
		return v
	}
	return object.Field(o.live, key)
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
