package object

import (
	"iter"
	"math"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// An Object is a JSON object. It decodes its own level when a field is first read, and leaves the levels
// below as they came. So it must not be read from two goroutines at once. A nil Object has no fields.
type Object struct {
	// These hold what is not opened yet.
	decoded map[string]*structpb.Value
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
	return &Object{decoded: s.GetFields(), encoded: s.ProtoReflect().GetUnknown()}
}

func (o *Object) open() []field {
	if o == nil {
		return nil
	}
	if o.decoded == nil && o.encoded == nil {
		return o.fields
	}
	fields := make([]field, 0, len(o.decoded)+wire.Count(o.encoded))
	for key, v := range o.decoded {
		fields = append(fields, field{key, ValueOf(v)})
	}
	for f := range wire.Fields(o.encoded) {
		if f.Is(structFields, protowire.BytesType) {
			key, value := wire.MapEntry(f.Payload)
			fields = append(fields, field{key, decodeValue(value)})
		}
	}
	*o = Object{fields: lastOfEachKey(fields)}
	return o.fields
}

// lastOfEachKey sorts fields. If a key is repeated, protobuf takes its last value.
func lastOfEachKey(fields []field) []field {
	slices.Reverse(fields)
	slices.SortStableFunc(fields, func(a, b field) int { return strings.Compare(a.key, b.key) })
	return slices.CompactFunc(fields, func(a, b field) bool { return a.key == b.key })
}

func (o *Object) get(key string) Value {
	fields := o.open()
	if i, found := slices.BinarySearchFunc(fields, key, func(f field, key string) int { return strings.Compare(f.key, key) }); found {
		return fields[i].value
	}
	return Value{}
}

// Keys returns the object's keys, sorted.
func (o *Object) Keys() []string {
	keys := make([]string, o.Len())
	for i, f := range o.open() {
		keys[i] = f.key
	}
	return keys
}

// Len returns how many fields the object has.
func (o *Object) Len() int {
	return len(o.open())
}

// With returns a copy of the object in which a key has another value, or none if that is Absent.
func (o *Object) With(key string, v Value) *Object {
	fields := lastOfEachKey(slices.Concat(o.open(), []field{{key, v}}))
	return &Object{fields: slices.DeleteFunc(fields, func(f field) bool { return f.value.kind == Absent })}
}

// Value returns the object as a value, which is Absent for nil.
func (o *Object) Value() Value {
	if o == nil {
		return Value{}
	}
	return Value{kind: ObjectKind, object: o}
}

// A Kind is the JSON type of a Value.
type Kind uint8

// The values of Kind.
const (
	Absent Kind = iota
	NullKind
	NumberKind
	StringKind
	BoolKind
	ObjectKind
	ListKind
)

// A Value is what an object has under a key, or a list at an index. Each accessor returns its zero value for another kind.
type Value struct {
	kind   Kind
	truth  bool
	number float64
	text   string
	object *Object
	list   *list
}

// A list keeps none of the items that are read from it, so that its length alone costs no memory.
type list struct {
	decoded []*structpb.Value
	encoded []byte
}

// Kind returns the value's JSON type.
func (v Value) Kind() Kind { return v.kind }

// Bool returns the value of a boolean.
func (v Value) Bool() bool { return v.truth }

// Number returns the value of a number.
func (v Value) Number() float64 { return v.number }

// Text returns the value of a string.
func (v Value) Text() string { return v.text }

// Object returns the value of an object.
func (v Value) Object() *Object { return v.object }

// Items yields the items of a list, one at a time.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.list == nil {
			return
		}
		for _, item := range v.list.decoded {
			if !yield(ValueOf(item)) {
				return
			}
		}
		for f := range wire.Fields(v.list.encoded) {
			if f.Is(listValues, protowire.BytesType) && !yield(decodeValue(f.Payload)) {
				return
			}
		}
	}
}

// Len returns how many items a list has, without decoding them.
func (v Value) Len() int {
	if v.list == nil {
		return 0
	}
	n := len(v.list.decoded)
	for f := range wire.Fields(v.list.encoded) {
		if f.Is(listValues, protowire.BytesType) {
			n++
		}
	}
	return n
}

// Item returns the item of a list at an index, which may be Absent.
func (v Value) Item(index uint) Value {
	for item := range v.Items() {
		if index == 0 {
			return item
		}
		index--
	}
	return Value{}
}

// ValueOf wraps a value that protobuf has decoded.
func ValueOf(v *structpb.Value) Value {
	switch k := v.GetKind().(type) {
	case *structpb.Value_NumberValue:
		return Value{kind: NumberKind, number: k.NumberValue}
	case *structpb.Value_StringValue:
		return Value{kind: StringKind, text: k.StringValue}
	case *structpb.Value_BoolValue:
		return Value{kind: BoolKind, truth: k.BoolValue}
	case *structpb.Value_StructValue:
		return Value{kind: ObjectKind, object: &Object{decoded: k.StructValue.GetFields()}}
	case *structpb.Value_ListValue:
		return Value{kind: ListKind, list: &list{decoded: k.ListValue.GetValues()}}
	}
	return Value{kind: NullKind}
}

// The numbers of the fields in google/protobuf/struct.proto.
const (
	structFields, listValues = 1, 1

	nullValue, numberValue, stringValue, boolValue, structValue, listValue = 1, 2, 3, 4, 5, 6
)

// decodeValue follows protobuf's rule for a oneof: the last field wins, and merges with the one before if that is of its kind.
func decodeValue(encoded []byte) Value {
	v := Value{kind: NullKind}
	var nested []byte
	become := func(next Value) {
		// A damaged length can make the rest of an object look like a field that replaces it.
		wire.Count(nested)
		v, nested = next, nil
	}
	merge := func(kind Kind, payload []byte) {
		if v.kind != kind {
			become(Value{kind: kind})
		}
		nested = wire.Merge(nested, payload)
	}
	for f := range wire.Fields(encoded) {
		switch {
		case f.Is(nullValue, protowire.VarintType):
			become(Value{kind: NullKind})
		case f.Is(numberValue, protowire.Fixed64Type):
			bits, _ := protowire.ConsumeFixed64(f.Payload)
			become(Value{kind: NumberKind, number: math.Float64frombits(bits)})
		case f.Is(stringValue, protowire.BytesType):
			become(Value{kind: StringKind, text: f.Text()})
		case f.Is(boolValue, protowire.VarintType):
			n, _ := protowire.ConsumeVarint(f.Payload)
			become(Value{kind: BoolKind, truth: n != 0})
		case f.Is(structValue, protowire.BytesType):
			merge(ObjectKind, f.Payload)
		case f.Is(listValue, protowire.BytesType):
			merge(ListKind, f.Payload)
		}
	}
	switch v.kind {
	case ObjectKind:
		v.object = &Object{encoded: nested}
	case ListKind:
		v.list = &list{encoded: nested}
	}
	return v
}
