package object

import (
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// An Object is a JSON object. A nil Object has no fields.
//
// Reading one that is already decoded never writes to it, so goroutines may share it. Only the server has
// encoded ones. Those open their own level when a field is first read, and belong to one call.
type Object struct {
	decoded map[string]*structpb.Value

	// encoded is nil once it has been opened into fields.
	encoded []byte

	// fields are sorted by key. For the few that most objects have, a map would take several times the memory.
	fields []field
}

type field struct {
	key   string
	value Value
}

// From wraps a Struct, which may be nil. The server's codec leaves a Struct's bytes in its unknown fields.
func From(s *structpb.Struct) *Object {
	if s == nil {
		return nil
	}
	if len(s.GetFields()) > 0 {
		return &Object{decoded: s.GetFields()}
	}
	return &Object{encoded: s.ProtoReflect().GetUnknown()}
}

func (o *Object) isDecoded() bool {
	return o != nil && o.decoded != nil
}

// open returns the fields of an object that is not decoded.
func (o *Object) open() []field {
	if o == nil {
		return nil
	}
	if len(o.encoded) == 0 {
		return o.fields
	}
	fields := make([]field, 0, wire.Count(o.encoded))
	for f := range wire.Fields(o.encoded) {
		if f.Is(structFields, protowire.BytesType) {
			key, value := wire.MapEntry(f.Payload)
			fields = append(fields, field{key, decodeValue(value)})
		}
	}
	o.fields = lastOfEachKey(fields)
	o.encoded = nil
	return o.fields
}

// lastOfEachKey sorts fields. If a key is repeated, protobuf takes its last value.
func lastOfEachKey(fields []field) []field {
	slices.Reverse(fields)
	slices.SortStableFunc(fields, func(a, b field) int { return strings.Compare(a.key, b.key) })
	return slices.CompactFunc(fields, func(a, b field) bool { return a.key == b.key })
}

func (o *Object) get(key string) Value {
	if o.isDecoded() {
		if v, found := o.decoded[key]; found {
			return ValueOf(v)
		}
		return Value{}
	}
	fields := o.open()
	i, found := slices.BinarySearchFunc(fields, key, func(f field, key string) int { return strings.Compare(f.key, key) })
	if !found {
		return Value{}
	}
	return fields[i].value
}

// Keys returns the object's keys, sorted.
func (o *Object) Keys() []string {
	if o.isDecoded() {
		return slices.Sorted(maps.Keys(o.decoded))
	}
	keys := make([]string, o.Len())
	for i, f := range o.open() {
		keys[i] = f.key
	}
	return keys
}

// Len returns how many fields the object has.
func (o *Object) Len() int {
	if o.isDecoded() {
		return len(o.decoded)
	}
	return len(o.open())
}

// With returns a copy of the object in which a key has another value, or none if that is Absent.
func (o *Object) With(key string, v Value) *Object {
	var fields []field
	for _, other := range o.Keys() {
		fields = append(fields, field{other, o.get(other)})
	}
	fields = lastOfEachKey(append(fields, field{key, v}))
	return &Object{fields: slices.DeleteFunc(fields, func(f field) bool { return f.value.kind == Absent })}
}

// Value returns the object as a value, which is Absent for nil.
func (o *Object) Value() Value {
	if o == nil {
		return Value{}
	}
	return Value{kind: ObjectKind, object: o}
}
