package readiness

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Schemas looks up the OpenAPI schema of a type, and returns nil if it has none.
// A nil Schemas means that there is no way to get any.
type Schemas func(object.Type) *structpb.Struct

// A schemaStatus is what a schema says about its kind's status.
type schemaStatus int

const (
	schemaMissing schemaStatus = iota
	statusRuledOut
	statusDeclared
	statusAllowed // The schema takes any field.
)

func (s Schemas) statusOf(f *facts) schemaStatus {
	if s == nil {
		return schemaMissing
	}
	schema := s(f.Type())
	properties := object.Struct(schema, "properties")
	switch {
	case schema == nil:
		return schemaMissing
	case object.Field(properties, "status") != nil:
		return statusDeclared
	case len(properties.GetFields()) == 0,
		object.Field(schema, "x-kubernetes-preserve-unknown-fields") != nil,
		object.Field(schema, "additionalProperties") != nil:
		return statusAllowed
	}
	return statusRuledOut
}

// schemaCouldSelect is true if it is worth asking for the resource's schema.
func (p *Policy) schemaCouldSelect(f *facts) bool {
	return p.autoDetect == v1beta1.AutoDetectSchema && !object.IsSet(object.Field(f.Observed, "status")) && !f.needsExactRule()
}
