package object

import (
	"iter"
	"math"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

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

// String names the type in a message.
func (k Kind) String() string {
	return [...]string{
		Absent: "nothing", NullKind: "null", NumberKind: "a number", StringKind: "a string",
		BoolKind: "a boolean", ObjectKind: "an object", ListKind: "a list",
	}[k]
}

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
	var nested wire.Message
	become := func(next Value) {
		// A damaged length can make the rest of an object look like a field that replaces it.
		wire.Count(nested.Bytes())
		v = next
		nested = wire.Message{}
	}
	merge := func(kind Kind, payload []byte) {
		if v.kind != kind {
			become(Value{kind: kind})
		}
		nested.Merge(payload)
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
		v.object = &Object{encoded: nested.Bytes()}
	case ListKind:
		v.list = &list{encoded: nested.Bytes()}
	}
	return v
}
