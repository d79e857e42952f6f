package readiness

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// mistakeItems is more mistakes than fit in a message.
const mistakeItems = 32

// mistakes collects what is wrong with an input, in the order it is read.
type mistakes struct {
	first []string
	total int
}

func (m *mistakes) err() error {
	if m.total == 0 {
		return nil
	}
	return errors.New(text.List("invalid input: ", m.first, m.total))
}

// A node is a value in the input. Its methods read it as one type, and record a
// mistake with its path if it is another. Decoding libraries stop at the first
// wrong type and read null as absent, which would widen a rule.
type node struct {
	value    *structpb.Value
	path     *field.Path
	mistakes *mistakes
}

func (n node) failf(format string, a ...any) {
	n.mistakes.total++
	if len(n.mistakes.first) < mistakeItems {
		n.mistakes.first = append(n.mistakes.first, fmt.Sprintf("%s: %s.", n.path, fmt.Sprintf(format, a...)))
	}
}

func (n node) wrongType(want string) {
	got := "null"
	switch n.value.GetKind().(type) {
	case *structpb.Value_StringValue:
		got = "a string"
	case *structpb.Value_NumberValue:
		got = "a number"
	case *structpb.Value_BoolValue:
		got = "a boolean"
	case *structpb.Value_ListValue:
		got = "a list"
	case *structpb.Value_StructValue:
		got = "an object"
	}
	// The value is not shown, as YAML may have changed it: 0123 is 83 by now.
	if want == "a string" && (got == "a number" || got == "a boolean") {
		got += "; quote it"
	}
	n.failf("must be %s, not %s", want, got)
}

// filled is false for a rule's field that is null or empty, as a template leaves it.
func (n node) filled() bool {
	v := n.value
	if !object.IsSet(v) || object.IsString(v) && v.GetStringValue() == "" ||
		v.GetStructValue() != nil && len(v.GetStructValue().GetFields()) == 0 ||
		v.GetListValue() != nil && len(v.GetListValue().GetValues()) == 0 {
		n.failf("is empty; give it a value or remove it")
		return false
	}
	return true
}

func (n node) str() (string, bool) {
	if !object.IsString(n.value) {
		n.wrongType("a string")
	}
	return n.value.GetStringValue(), object.IsString(n.value)
}

func oneOf[T ~string](n node, legal ...T) T {
	s, ok := n.str()
	if ok && !slices.Contains(legal, T(s)) {
		n.failf("is %s; use %s", text.Quote(s), alternatives(legal))
	}
	return T(s)
}

func (n node) items() []node {
	if n.value.GetListValue() == nil {
		n.wrongType("a list")
	}
	values := n.value.GetListValue().GetValues()
	items := make([]node, len(values))
	for i, v := range values {
		items[i] = node{v, n.path.Index(i), n.mistakes}
	}
	return items
}

// keys returns an object's keys, sorted so that every call words its mistakes alike.
func (n node) keys() []string {
	if n.value.GetStructValue() == nil {
		n.wrongType("an object")
	}
	return slices.Sorted(maps.Keys(n.value.GetStructValue().GetFields()))
}

// entry returns the value under a key that the user chose.
func (n node) entry(key string) node {
	return node{object.Field(n.value.GetStructValue(), key), n.path.Key(text.Quote(key)), n.mistakes}
}

// child returns the value of a field, which may be absent.
func (n node) child(name string) node {
	return node{object.Field(n.value.GetStructValue(), name), n.path.Child(name), n.mistakes}
}

// fields returns the names of an object's fields that are among the legal ones.
func (n node) fields(legal ...string) []string {
	return slices.DeleteFunc(n.keys(), func(name string) bool {
		if slices.Contains(legal, name) {
			return false
		}
		suggest := legal
		if i := slices.IndexFunc(legal, func(l string) bool { return strings.EqualFold(l, name) }); i >= 0 {
			suggest = legal[i : i+1]
		}
		shown := name
		if len(name) > text.MaxQuoted || !madeOf(name, letters+digits) {
			shown = text.Quote(name)
		}
		n.child(shown).failf("unknown field; use %s", alternatives(suggest))
		return true
	})
}

const (
	lower   = "abcdefghijklmnopqrstuvwxyz"
	letters = lower + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits  = "0123456789"
)

// madeOf is true if s is not empty and has only these characters.
func madeOf(s, characters string) bool {
	return s != "" && strings.Trim(s, characters) == ""
}

// alternatives returns "a, b or c".
func alternatives[T ~string](options []T) string {
	var b strings.Builder
	for i, o := range options {
		switch {
		case i == 0:
		case i == len(options)-1:
			b.WriteString(" or ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(string(o))
	}
	return b.String()
}
