package readiness

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Schemas looks up the OpenAPI schema of a type, and returns nil if it has none.
// A nil Schemas means that Crossplane is too old to send any.
type Schemas func(object.Type) *structpb.Struct

// schemaCouldSelect is true if it is worth asking for the resource's schema.
func (p *Policy) schemaCouldSelect(s *facts) bool {
	return p.autoDetect == v1beta1.AutoDetectSchema && !object.IsSet(object.Field(s.Observed, "status")) && s.health() == silent
}

// rulesOutStatus is true if no object of the schema can ever hold a status.
func rulesOutStatus(schema *structpb.Struct) bool {
	properties := object.Field(schema, "properties").GetStructValue()
	return len(properties.GetFields()) > 0 &&
		object.Field(properties, "status") == nil &&
		object.Field(schema, "x-kubernetes-preserve-unknown-fields") == nil &&
		object.Field(schema, "additionalProperties") == nil
}
