package readiness

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxKeptMistakes is more than fit in a message. Further ones are only counted.
const maxKeptMistakes = 32

// mistakes collects what is wrong with an input, in the order it is read.
type mistakes struct {
	first []string
	total int
}

func (m *mistakes) err() error {
	if m.total == 0 {
		return nil
	}
	return errors.New(text.List("invalid input: ", m.first, m.total, text.MaxMessage))
}

// An inputValue is a value in the input. Its require methods read it as one type,
// and record a mistake with its path if it is another. A decoding library would
// stop at the first wrong type, and read null as absent, which widens a rule.
type inputValue struct {
	value    object.Value
	path     *field.Path
	mistakes *mistakes
}

func (in inputValue) failf(format string, a ...any) {
	in.mistakes.total++
	if len(in.mistakes.first) < maxKeptMistakes {
		in.mistakes.first = append(in.mistakes.first, fmt.Sprintf("%s: %s.", in.path, fmt.Sprintf(format, a...)))
	}
}

func (in inputValue) wrongType(want string) {
	got := cmp.Or(in.value.Kind(), object.NullKind).String()
	// The value is not shown, as YAML may have changed it: 0123 is 83 by now.
	lacksQuotes := got == "a number" || got == "a boolean"
	if want == "a string" && lacksQuotes {
		got += "; quote it"
	}
	in.failf("must be %s, not %s", want, got)
}

// requireNonEmpty refuses a field that is null or empty, as a template leaves it.
func (in inputValue) requireNonEmpty() bool {
	var empty bool
	switch v := in.value; v.Kind() {
	case object.StringKind:
		empty = v.Text() == ""
	case object.ObjectKind:
		empty = v.Object().Len() == 0
	case object.ListKind:
		empty = v.Len() == 0
	default:
		empty = !object.IsSet(in.value)
	}
	if empty {
		in.failf("is empty; give it a value or remove it")
	}
	return !empty
}

func (in inputValue) requireString() (string, bool) {
	if !object.IsString(in.value) {
		in.wrongType("a string")
	}
	return in.value.Text(), object.IsString(in.value)
}

func requireOneOf[T ~string](in inputValue, legal ...T) T {
	s, ok := in.requireString()
	if ok && !slices.Contains(legal, T(s)) {
		in.failf("is %s; use %s", text.Quote(s), text.Join(legal, "or"))
	}
	return T(s)
}

func (in inputValue) requireList() iter.Seq[inputValue] {
	if in.value.Kind() != object.ListKind {
		in.wrongType("a list")
	}
	return func(yield func(inputValue) bool) {
		i := 0
		for item := range in.value.Items() {
			if !yield(inputValue{item, in.path.Index(i), in.mistakes}) {
				return
			}
			i++
		}
	}
}

// requireKeys returns an object's keys, sorted so that mistakes come in one order.
func (in inputValue) requireKeys() []string {
	if in.value.Object() == nil {
		in.wrongType("an object")
	}
	return in.value.Object().Keys()
}

// entry returns the value under a key that the user chose.
func (in inputValue) entry(key string) inputValue {
	return inputValue{object.Field(in.value.Object(), key), in.path.Key(text.Quote(key)), in.mistakes}
}

// child returns the value of a field, which may be absent.
func (in inputValue) child(name string) inputValue {
	return inputValue{object.Field(in.value.Object(), name), in.path.Child(name), in.mistakes}
}

// rejectUnknownFields records a mistake for each field of an object that is not
// legal, and returns the names of the others.
func (in inputValue) rejectUnknownFields(legal ...string) []string {
	var present []string
	for _, name := range in.requireKeys() {
		if slices.Contains(legal, name) {
			present = append(present, name)
			continue
		}
		suggestion := text.Join(legal, "or")
		for _, l := range legal {
			if strings.EqualFold(l, name) {
				suggestion = l
			}
		}
		if len(name) > text.MaxQuoted || !madeOf(name, letters+digits) {
			name = text.Quote(name)
		}
		in.child(name).failf("unknown field; use %s", suggestion)
	}
	return present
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
