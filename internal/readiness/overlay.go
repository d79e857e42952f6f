package readiness

import (
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An overlay is a resource's labels or annotations: the desired ones, and the
// live ones under any other key. It implements labels.Labels.
type overlay struct {
	live, desired *object.Object
}

func newOverlay(r Resource, field string) overlay {
	return overlay{live: object.Struct(r.Observed, "metadata", field), desired: object.Struct(r.Desired, "metadata", field)}
}

func (o *overlay) value(key string) object.Value {
	if v := object.Field(o.desired, key); v.Kind() != object.Absent {
		return v
	}
	return object.Field(o.live, key)
}

// Lookup reads an unquoted number or boolean as its text, and any other value
// that is not a string as empty.
func (o *overlay) Lookup(key string) (string, bool) {
	v := o.value(key)
	if v.Kind() == object.BoolKind || v.Kind() == object.NumberKind {
		return object.FlowYAML(v), true
	}
	return v.Text(), v.Kind() != object.Absent
}

func (o *overlay) Has(key string) bool {
	return o.value(key).Kind() != object.Absent
}

func (o *overlay) Get(key string) string {
	s, _ := o.Lookup(key)
	return s
}
