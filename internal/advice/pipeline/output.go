package pipeline

import (
	"cmp"
	"regexp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// An Output is a resource that a Go template or KCL may write. We can't run either, so we read what their source shows.
type Output struct {
	// If the source computes the name, only its start is known.
	nameStart   string
	nameIsWhole bool

	// isUnconditional is true if the source writes it every time.
	isUnconditional bool

	// sample holds what the source plainly states of the resource. It is nil unless the source names one.
	sample *object.Object
	kind   schema.GroupKind

	// document is the text of a template that writes it, if no part of that stands under a condition.
	document string

	ReadyAnnotation
}

// A ReadyAnnotation is what the ready annotation of go-templating or KCL does to a resource, if it has one.
type ReadyAnnotation struct {
	// MayMark is true if it may be "True", and MayHold if it may be "False".
	MayMark, MayHold bool

	// IsFixed is true if the resource always has it, with one and the same value.
	IsFixed bool

	// MayBeWithheld is true if it is "True" at times, and at other times may be neither that nor "False".
	MayBeWithheld bool

	// isAlwaysThere is true if the resource has it in every branch, whatever its value.
	isAlwaysThere bool
}

// AlwaysMarks is true if the annotation is "True" under no condition.
func (a ReadyAnnotation) AlwaysMarks() bool {
	return a.IsFixed && a.MayMark
}

// AlwaysHolds is true if the annotation is "False" under no condition.
func (a ReadyAnnotation) AlwaysHolds() bool {
	return a.IsFixed && a.MayHold
}

func (a ReadyAnnotation) hasOneValue() bool {
	return a.MayMark != a.MayHold
}

func (a ReadyAnnotation) isPresent() bool {
	return a.MayMark || a.MayHold
}

// anyOutput may be any resource.
var anyOutput = Output{}

func (o Output) is(name string) bool {
	return o.nameIsWhole && o.nameStart == name
}

// mayBe goes by the name, and where that is computed also by the kind.
func (o Output) mayBe(name string, kind schema.GroupKind) bool {
	if o.nameIsWhole {
		return o.nameStart == name
	}
	isAnotherKind := o.kind.Kind != "" && kind.Kind != "" && o.kind != kind
	return strings.HasPrefix(name, o.nameStart) && !isAnotherKind
}

// Composed returns as much of the resource as the source states, which may be neither a name nor a type.
func (o Output) Composed() Composed {
	r := readiness.Resource{Name: o.Name(), Observed: cmp.Or(o.sample, object.From(&structpb.Struct{}))}
	return Composed{Resource: r, HasOwnVerdict: o.givesAVerdict(), annotation: o.ReadyAnnotation, document: o.document}
}

func (o Output) givesAVerdict() bool {
	return o.MayMark || o.AlwaysHolds()
}

// Name returns the resource's name, with * for a part that is computed, or "" if all of it is.
func (o Output) Name() string {
	if o.nameIsWhole || o.nameStart == "" {
		return o.nameStart
	}
	return o.nameStart + "*"
}

var (
	// stringOrComment also finds strings, as a # in one starts no comment. It passes over an escaped quote,
	// which starts no string. Otherwise each of those would cost a search to the end of its line.
	stringOrComment = regexp.MustCompile(`(?m)\\[\\"]|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?:^|[ \t])#.*`)

	// readyAnnotation finds either function's annotation. It captures a literal value.
	readyAnnotation = regexp.MustCompile(`(?m)(?:gotemplating\.fn\.crossplane\.io|krm\.kcl\.dev)/ready\b` +
		`(?:["']?[ \t]*[:=][ \t]*["'](True|False)["'][ \t\r]*(?:[,{}]|$))?`)
)

// blankComments puts spaces in place of the comments of YAML or KCL, so that all else stays where it is.
func blankComments(source string) string {
	return stringOrComment.ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '"' || found[0] == '\'' || found[0] == '\\' {
			return found
		}
		return strings.Repeat(" ", len(found))
	})
}

// readyAnnotationIn returns what the annotations in some source may do. It can't tell whether they stand under a condition.
func readyAnnotationIn(source string) ReadyAnnotation {
	var a ReadyAnnotation
	for _, m := range readyAnnotation.FindAllStringSubmatch(source, -1) {
		a.MayMark = a.MayMark || m[1] != "False"
		a.MayHold = a.MayHold || m[1] != "True"
	}
	return a
}
