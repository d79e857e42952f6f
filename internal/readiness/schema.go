package readiness

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Schemas looks up the OpenAPI schema of a type, and returns nil if it has none.
// A nil Schemas means that there is no way to get any.
type Schemas func(object.Type) *object.Object

// A Presence is what a schema says about a field.
type Presence int

// The values of Presence.
const (
	SchemaMissing Presence = iota
	RuledOut
	Declared
	Allowed // The schema takes any field there.
)

// Field says whether objects of a type can have the field at a path.
func (s Schemas) Field(t object.Type, path ...string) Presence {
	if s == nil {
		return SchemaMissing
	}
	schema := s(t)
	if schema == nil {
		return SchemaMissing
	}
	for _, name := range path {
		properties := object.Struct(schema, "properties")
		switch {
		case object.Has(properties, name):
			schema = object.Struct(properties, name)
		case properties.Len() == 0,
			object.Has(schema, "x-kubernetes-preserve-unknown-fields"),
			object.Has(schema, "additionalProperties"):
			return Allowed
		default:
			return RuledOut
		}
	}
	return Declared
}

// schemaCouldSelect is true if it is worth asking for the resource's schema. Even an
// empty status shows that the schema does not rule one out.
func (p *Policy) schemaCouldSelect(f *Facts) bool {
	return p.AutoDetect == v1beta1.AutoDetectSchema && !object.IsSet(object.Field(f.Observed, "status")) && !f.needsExactRule()
}
