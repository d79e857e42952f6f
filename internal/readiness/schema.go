package readiness

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// Schemas looks up the OpenAPI schema of a type, and returns nil if it has none.
// A nil Schemas means that Crossplane is too old to send any.
type Schemas func(Type) *structpb.Struct

// schemaCouldSelect is true if it is worth asking for the resource's schema.
func (p *Policy) schemaCouldSelect(s *subject) bool {
	return p.autoDetect == v1beta1.AutoDetectSchema && !isSet(Field(s.Observed, "status")) && s.health() == silent
}

// rulesOutStatus is true if no object of the schema can ever hold a status.
func rulesOutStatus(schema *structpb.Struct) bool {
	properties := Field(schema, "properties").GetStructValue()
	return len(properties.GetFields()) > 0 &&
		Field(properties, "status") == nil &&
		Field(schema, "x-kubernetes-preserve-unknown-fields") == nil &&
		Field(schema, "additionalProperties") == nil
}
