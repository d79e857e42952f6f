package server

import (
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/crossplane-contrib/function-always-ready/internal/wire"
)

// A codec is gRPC's own, except that it uses Decode.
type codec struct {
	encoding.CodecV2
}

func newCodec() codec {
	return codec{encoding.GetCodecV2(grpcproto.Name)}
}

func (c codec) Unmarshal(data mem.BufferSlice, v any) error {
	if m, ok := v.(proto.Message); ok {
		// gRPC reuses its buffers, so the message gets a copy to point into.
		return Decode(data.Materialize(), m)
	}
	return c.CodecV2.Unmarshal(data, v)
}

// Decode is proto.Unmarshal into an empty message, except that each Struct keeps its bytes as unknown fields.
// Package object reads those, and proto.Marshal writes them back as they came.
func Decode(encoded []byte, m proto.Message) error {
	return wire.Catch(func() { decoder{}.decodeInto(m.ProtoReflect(), encoded) })
}

// A decoder holds the bytes of each Struct that has occurred more than once, which no encoder does.
type decoder map[proto.Message]*wire.Message

func (d decoder) addToStruct(s protoreflect.Message, encoded []byte) {
	if len(s.GetUnknown()) == 0 {
		s.SetUnknown(encoded)
		return
	}
	merged := d[s.Interface()]
	if merged == nil {
		merged = &wire.Message{}
		merged.Merge(s.GetUnknown())
		d[s.Interface()] = merged
	}
	merged.Merge(encoded)
	s.SetUnknown(merged.Bytes())
}

func (d decoder) decodeInto(m protoreflect.Message, encoded []byte) {
	if m.Descriptor().FullName() == "google.protobuf.Struct" {
		d.addToStruct(m, encoded)
		return
	}
	for f := range wire.Fields(encoded) {
		switch field := m.Descriptor().Fields().ByNumber(f.Number); {
		case f.Type != protowire.BytesType || !holdsMessages(field):
			if (proto.UnmarshalOptions{Merge: true}).Unmarshal(f.Encoded, m.Interface()) != nil {
				panic(wire.ErrDamaged)
			}
		case field.IsMap():
			key, value := wire.MapEntry(f.Payload)
			entries := m.Mutable(field).Map()
			entry := entries.NewValue()
			d.decodeInto(entry.Message(), value)
			entries.Set(protoreflect.ValueOfString(key).MapKey(), entry)
		case field.IsList():
			d.decodeInto(m.Mutable(field).List().AppendMutable().Message(), f.Payload)
		default:
			d.decodeInto(m.Mutable(field).Message(), f.Payload)
		}
	}
}

// holdsMessages is true for a message, a list of those, or a map from strings to those.
func holdsMessages(field protoreflect.FieldDescriptor) bool {
	if field != nil && field.IsMap() {
		return field.MapKey().Kind() == protoreflect.StringKind && field.MapValue().Message() != nil
	}
	return field != nil && field.Message() != nil
}
