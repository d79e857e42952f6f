package pipeline

import (
	"regexp"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// We can't run a Go template or KCL, so this file looks for signs in their source.

// An Output is a resource that some source may write.
type Output struct {
	// If the source computes the name, only its start is known.
	nameStart   string
	nameIsWhole bool

	// resourceType is empty unless the source plainly states it.
	resourceType object.Type

	// These say what the resource's ready annotation may do, if it has one.
	MayMark, MayHold bool
}

var anyOutput = Output{}

func (o Output) is(name string) bool {
	return o.nameIsWhole && o.nameStart == name
}

func (o Output) mayBe(name string) bool {
	return o.is(name) || !o.nameIsWhole && strings.HasPrefix(name, o.nameStart)
}

var (
	commentLine = regexp.MustCompile(`(?m)^[ \t]*#.*$`)

	// readyAnnotation finds either function's annotation outside a comment. It captures a literal value.
	readyAnnotation = regexp.MustCompile(`(?m)^[^#\n]*(?:gotemplating\.fn\.crossplane\.io|krm\.kcl\.dev)/ready\b` +
		`(?:["']?[ \t]*[:=][ \t]*["'](True|False)["'][ \t\r]*(?:[,{}#]|$))?`)

	// templateName finds where a Go template names a resource. It captures the literal
	// start of the name, and the end of the name if that follows at once.
	templateName = regexp.MustCompile(`composition-resource-name["']?:[ \t]*["']?([\w./-]*)(["',}]|[ \t\r]*\n)?|setResourceNameAnnotation\s*(?:"([\w./-]*)(")?)?`)

	documentSeparator = regexp.MustCompile(`(?m)^\s*---`)
	templateType      = regexp.MustCompile(`(?m)^(apiVersion|kind): *["']?([\w./-]+)["']?\s*$`)

	// These find KCL code that writes a field. A field after a dot is one that it reads.
	kclWritesResource = regexp.MustCompile(`composition-resource-name["']\s*[=:][^=]|(^|[^.\w]|[^.\w]spec\.)forProvider("?\s*[=:]\s*\{|[.\w]*\s*=[^=])`)
	kclWritesMetadata = regexp.MustCompile(`(^|[^.\w])metadata("?\s*[=:]\s*(\{|\w[\w.]*\()|\.name\s*=[^=])`)
	kclWritesStatus   = regexp.MustCompile(`(^|[^.\w])status("?\s*[=:]\s*\{|[.\w]*\s*=[^=])`)
)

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
	for _, v := range object.List(input, "inline", "templates") {
		templates = append(templates, v.Text())
	}

	var e Effects
	for _, document := range documentSeparator.Split(commentLine.ReplaceAllString(strings.Join(templates, "\n---\n"), ""), -1) {
		o, names := annotatedIn(document), templateName.FindAllStringSubmatch(document, -1)
		// A helper template can be included anywhere.
		if o != anyOutput && (len(names) == 0 || strings.Contains(document, `define "`)) {
			e.Outputs = append(e.Outputs, o)
		}
		o.resourceType = typeIn(document)
		for _, m := range names {
			// Only one of the two ways to name a resource has matched.
			o.nameStart, o.nameIsWhole = m[1]+m[3], m[2]+m[4] != ""
			e.Outputs, e.Composes = append(e.Outputs, o), Surely
		}
	}
	return e
}

func typeIn(document string) object.Type {
	lines := templateType.FindAllStringSubmatch(document, -1)
	// With our annotation, the type alone would not say whether we select it.
	if len(lines) != 2 || lines[0][1] == lines[1][1] || strings.Contains(document, v1beta1.AnnotationReady) {
		return object.Type{}
	}
	fields := map[string]string{lines[0][1]: lines[0][2], lines[1][1]: lines[1][2]}
	return object.Type{APIVersion: fields["apiVersion"], Kind: fields["kind"]}
}

func kclEffects(input *object.Object) Effects {
	source, target := commentLine.ReplaceAllString(object.String(input, "spec", "source"), ""), object.String(input, "spec", "target")
	// Code always assigns something, so anything else is the address of a module.
	inline := strings.Contains(source, "=") && !strings.Contains(strings.Fields(source)[0], "://")
	e := Effects{Opaque: !inline || object.String(input, "spec", "dependencies") != ""}
	if target == "XR" {
		return e
	}
	e.Outputs = []Output{annotatedIn(source)}

	switch {
	case target == "PatchDesired":
	case !inline:
		e.Composes = Perhaps
	case kclWritesResource.MatchString(source), kclWritesMetadata.MatchString(source) && !kclWritesStatus.MatchString(source):
		e.Composes = Surely
	case kclWritesMetadata.MatchString(source):
		// The metadata may be that of the XR whose status it writes.
		e.Composes = Perhaps
	}
	return e
}
