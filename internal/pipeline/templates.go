package pipeline

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// We can't run a Go template or KCL, so this file looks for signs in their source.

// An Output is a resource that some source may write.
type Output struct {
	// If the source computes the name, only its start is known.
	nameStart   string
	nameIsWhole bool

	// sample holds what the source plainly states of the resource. It is nil unless the source names one.
	sample *object.Object

	// MayMark and MayHold say what the resource's ready annotation may do, if it has one.
	MayMark, MayHold bool

	// AlwaysMarks is true if that annotation is "True" under no condition.
	AlwaysMarks bool
}

var anyOutput = Output{}

func (o Output) is(name string) bool {
	return o.nameIsWhole && o.nameStart == name
}

func (o Output) mayBe(name string) bool {
	return o.is(name) || !o.nameIsWhole && strings.HasPrefix(name, o.nameStart)
}

// Name returns the resource's name, with * for a part that is computed, or "" if all of it is.
func (o Output) Name() string {
	if o.nameIsWhole || o.nameStart == "" {
		return o.nameStart
	}
	return o.nameStart + "*"
}

var (
	templateComment = regexp.MustCompile(`(?s)\{\{(- )?/\*.*?\*/( -)?\}\}`)

	// stringOrComment also finds strings, as a # in one starts no comment.
	stringOrComment = regexp.MustCompile(`(?m)"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?:^|[ \t])#.*`)

	// readyAnnotation finds either function's annotation. It captures a literal value.
	readyAnnotation = regexp.MustCompile(`(?m)(?:gotemplating\.fn\.crossplane\.io|krm\.kcl\.dev)/ready\b` +
		`(?:["']?[ \t]*[:=][ \t]*["'](True|False)["'][ \t\r]*(?:[,{}]|$))?`)

	// templateName finds where a Go template names a resource. It captures the literal
	// start of the name, and the end of the name if that follows at once.
	templateName = regexp.MustCompile(`composition-resource-name["']?:[ \t]*["']?([\w./-]*)(["',}]|[ \t\r]*\n)?|setResourceNameAnnotation\s*(?:"([\w./-]*)(")?)?`)

	// nameInADict finds the annotation's key as an argument, as to dict.
	nameInADict = regexp.MustCompile(`gotemplating\.fn\.crossplane\.io/composition-resource-name"\s+[^:\s]`)

	documentSeparator = regexp.MustCompile(`(?m)^\s*---`)
	templateType      = regexp.MustCompile(`(?m)^(apiVersion|kind): *["']?([\w./-]+)["']?[ \t\r]*$`)
	writesForProvider = regexp.MustCompile(`(?:^|[\s{,])forProvider:`)
	branches          = regexp.MustCompile(`\{\{-?\s*(if|else|with|define)\b`)

	// kclOption finds a call that reads the function's parameters.
	kclOption = regexp.MustCompile(`\boption\([^)]*\)`)

	// kclWritesResource finds KCL code that writes a field of a resource. A field after a dot is one that it reads.
	kclWritesResource = regexp.MustCompile(`composition-resource-name["']\s*[=:][^=]|(^|[^.\w]|[^.\w]spec\.)forProvider("?\s*[=:]\s*\{|[.\w]*\s*=[^=])|` +
		`(^|[^.\w])metadata("?\s*[=:]\s*(\{|\w[\w.]*\()|\.name\s*=[^=])`)
)

// withoutComments drops those that start with #, as in YAML and KCL.
func withoutComments(source string) string {
	return stringOrComment.ReplaceAllStringFunc(source, func(found string) string {
		if found[0] == '"' || found[0] == '\'' {
			return found
		}
		return ""
	})
}

// annotatedIn returns an output of any name, with the ready annotations that some source sets.
func annotatedIn(source string) Output {
	var o Output
	for _, m := range readyAnnotation.FindAllStringSubmatch(source, -1) {
		o.MayMark, o.MayHold = o.MayMark || m[1] != "False", o.MayHold || m[1] != "True"
	}
	return o
}

func goTemplatingEffects(input *object.Object) Effects {
	if object.Struct(input, "inline") == nil {
		return Effects{Composes: Perhaps, Opaque: true, Outputs: []Output{anyOutput}}
	}
	templates := []string{object.String(input, "inline", "template")}
	for v := range object.Items(input, "inline", "templates") {
		templates = append(templates, v.Text())
	}
	source := withoutComments(templateComment.ReplaceAllString(strings.Join(templates, "\n---\n"), "")) + "\n"

	var e Effects
	if nameInADict.MatchString(source) {
		e.Composes, e.Outputs = Perhaps, []Output{anyOutput}
	}
	for _, document := range documentSeparator.Split(source, -1) {
		o, names := annotatedIn(document), templateName.FindAllStringSubmatch(document, -1)
		o.AlwaysMarks = o.MayMark && !o.MayHold && !branches.MatchString(document)
		// A helper template can be included anywhere.
		if o != anyOutput && (len(names) == 0 || strings.Contains(document, `define "`)) {
			e.Outputs = append(e.Outputs, o)
		}
		o.sample = sampleIn(document)
		for _, m := range names {
			// Only one of the two ways to name a resource has matched.
			o.nameStart, o.nameIsWhole = m[1]+m[3], m[2]+m[4] != ""
			e.Outputs, e.Composes = append(e.Outputs, o), Surely
		}
	}
	return e
}

// sampleIn returns an object with the type that a document states, if it states one, and a managed resource's field if it has that.
func sampleIn(document string) *object.Object {
	sample := object.From(&structpb.Struct{})
	if writesForProvider.MatchString(document) {
		sample = sample.With("spec", sample.With("forProvider", sample.Value()).Value())
	}
	// With our annotation, the type alone would not say whether we select it.
	if lines := templateType.FindAllStringSubmatch(document, -1); len(lines) == 2 && lines[0][1] != lines[1][1] && !strings.Contains(document, v1beta1.AnnotationReady) {
		for _, line := range lines {
			sample = sample.With(line[1], object.ValueOf(structpb.NewStringValue(line[2])))
		}
	}
	return sample
}

func kclEffects(input *object.Object) Effects {
	source, target := withoutComments(object.String(input, "spec", "source")), object.String(input, "spec", "target")
	// Code always assigns something, so anything else is the address of a module.
	inline := strings.Contains(source, "=") && !strings.Contains(strings.Fields(source)[0], "://")
	e := Effects{Opaque: !inline || object.String(input, "spec", "dependencies") != ""}
	if target == "XR" {
		return e
	}
	e.Outputs = []Output{annotatedIn(source)}
	// What looks like a resource in KCL may be the XR, or never be returned.
	if target != "PatchDesired" && (!inline || kclWritesResource.MatchString(kclOption.ReplaceAllString(source, "params"))) {
		e.Composes = Perhaps
	}
	return e
}
