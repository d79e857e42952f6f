// Package wire steps through the fields of an encoded protobuf message, without decoding them.
//
// Its functions panic with ErrDamaged where protobuf's own decoder would return an error. A field is read
// long after its request came, by code that has no use for an error, and the whole call must then fail.
package wire

import (
	"errors"
	"iter"
	"slices"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protowire"
)

// ErrDamaged is the value of a panic about bytes that are not valid protobuf.
var ErrDamaged = errors.New("the request is not valid protobuf")

// A Field is one occurrence of a field in a message.
type Field struct {
	Number protowire.Number
	Type   protowire.Type

	// Encoded is all of it, with its tag. Payload follows the tag and any length.
	Encoded, Payload []byte
}

// Is reports whether the field has this number and type. With another type, protobuf takes it for an unknown field.
func (f Field) Is(number protowire.Number, t protowire.Type) bool {
	return f.Number == number && f.Type == t
}

// Fields yields the fields of a message in the order that they were written.
func Fields(message []byte) iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for len(message) > 0 {
			number, t, tagSize := protowire.ConsumeTag(message)
			mustBe(tagSize > 0 && number <= protowire.MaxValidNumber)
			size := protowire.ConsumeFieldValue(number, t, message[tagSize:])
			mustBe(size >= 0)

			f := Field{number, t, message[:tagSize+size], message[tagSize : tagSize+size]}
			if t == protowire.BytesType {
				f.Payload, _ = protowire.ConsumeBytes(f.Payload)
			}
			// Without spare capacity, appending to a payload can't overwrite what follows it.
			f.Payload = slices.Clip(f.Payload)
			if !yield(f) {
				return
			}
			message = message[tagSize+size:]
		}
	}
}

// Text returns the value of a string field.
func (f Field) Text() string {
	mustBe(utf8.Valid(f.Payload))
	return string(f.Payload)
}

// A Message joins the occurrences of a message field, which is how protobuf merges them.
type Message struct {
	encoded []byte

	// isChecked is true once encoded is known to be whole. Checking it only once keeps many occurrences to linear time.
	isChecked bool
}

// Merge adds an occurrence. If there are several, it checks each, as two halves of a field must not make a whole one.
func (m *Message) Merge(next []byte) {
	if len(m.encoded) == 0 {
		m.encoded = next
		return
	}
	if !m.isChecked {
		Count(m.encoded)
		m.isChecked = true
	}
	Count(next)
	m.encoded = append(m.encoded, next...)
}

// Bytes returns the merged message.
func (m *Message) Bytes() []byte {
	return m.encoded
}

// Count returns how many fields a message has, and so checks that each is whole. It does not look inside them.
func Count(message []byte) int {
	n := 0
	for range Fields(message) {
		n++
	}
	return n
}

// MapEntry reads an entry of a map from strings to messages.
func MapEntry(entry []byte) (key string, value []byte) {
	var merged Message
	for f := range Fields(entry) {
		switch {
		case f.Is(1, protowire.BytesType):
			key = f.Text()
		case f.Is(2, protowire.BytesType):
			merged.Merge(f.Payload)
		}
	}
	return key, merged.Bytes()
}

// Catch runs a function that reads encoded fields, and returns ErrDamaged if one of them is.
func Catch(read func()) (err error) {
	defer func() {
		if p := recover(); IsDamage(p) {
			err = ErrDamaged
		} else if p != nil {
			panic(p)
		}
	}()
	read()
	return nil
}

// IsDamage reports whether a recovered value is ErrDamaged.
func IsDamage(recovered any) bool {
	err, _ := recovered.(error)
	return errors.Is(err, ErrDamaged)
}

func mustBe(valid bool) {
	if !valid {
		panic(ErrDamaged)
	}
}
