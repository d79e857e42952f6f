package pipeline

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

var (
	documentSeparator = regexp.MustCompile(`(?m)^[ \t]*---`)

	// resourceName captures the literal start of a resource's name, and the end of the name if that follows at once.
	resourceName = regexp.MustCompile(`(?m)composition-resource-name["']?:[ \t]*["']?([\w./-]*)(["',}]|[ \t\r]*$)?`)
)

// goTemplatingEffects takes the type of the XR, which a template can write too.
func goTemplatingEffects(input *object.Object, xr object.Type) Effects {
	main, helpers, readable := parseTemplates(input)
	if !readable {
		return Effects{Composes: Perhaps, Opaque: true, Outputs: []Output{anyOutput}}
	}
	e := effectsOfText(textOf(main, xr))
	for _, helper := range helpers {
		// A helper can be included anywhere, or nowhere.
		ofHelper := effectsOfText(textOf(helper, xr))
		e.Composes = max(e.Composes, min(ofHelper.Composes, Perhaps))
		for _, o := range ofHelper.Outputs {
			o.isUnconditional, o.IsFixed = false, false
			e.Outputs = append(e.Outputs, o)
		}
	}
	unfixWhereBranchesDiffer(e.Outputs)
	return e
}

// parseTemplates returns an input's inline template, and those that it defines.
func parseTemplates(input *object.Object) (main *parse.Tree, helpers []*parse.Tree, readable bool) {
	if object.Struct(input, "inline") == nil {
		return nil, nil, false
	}
	sources := []string{object.String(input, "inline", "template")}
	for source := range object.Items(input, "inline", "templates") {
		sources = append(sources, source.Text())
	}

	// No template can define this name by accident.
	main, defined := parse.New(computed), map[string]*parse.Tree{}
	main.Mode = parse.SkipFuncCheck
	left, right := object.String(input, "delims", "left"), object.String(input, "delims", "right")
	if _, err := main.Parse(strings.Join(sources, "\n---\n"), left, right, defined); err != nil {
		return nil, nil, false
	}
	delete(defined, computed)
	for _, name := range slices.Sorted(maps.Keys(defined)) {
		helpers = append(helpers, defined[name])
	}
	return main, helpers, true
}

func effectsOfText(t *templateText) Effects {
	var e Effects
	if t.passesName {
		e.Composes = Perhaps
		e.Outputs = append(e.Outputs, anyOutput)
	}
	if t.passesReady {
		e.Outputs = append(e.Outputs, Output{ReadyAnnotation: ReadyAnnotation{MayMark: true, MayHold: true}})
	}

	text, start := blankComments(string(t.text)), 0
	for _, separator := range append(documentSeparator.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		for _, o := range (document{text[start:separator[0]], start, t}).outputs() {
			e.Outputs = append(e.Outputs, o)
			if o.sample != nil {
				e.Composes = Surely
			}
		}
		start = separator[1]
	}
	return e
}

// A document is one of the YAML documents in a template's text, and its offset there.
type document struct {
	text   string
	offset int
	in     *templateText
}

func (d document) outputs() []Output {
	sample, names := sampleIn(d.text), resourceName.FindAllStringSubmatchIndex(d.text, -1)
	if len(names) == 0 {
		// Unless the document is the XR's, it gets its name in some way that we can't see.
		isTheXR := object.TypeOf(sample).IsValid() && object.TypeOf(sample) == d.in.xr
		annotation := d.annotationFor(nil)
		if isTheXR || !annotation.isPresent() {
			return nil
		}
		return []Output{{ReadyAnnotation: annotation}}
	}

	var outputs []Output
	for _, at := range names {
		nameStart, hasEnd := d.text[at[2]:at[3]], at[4] >= 0
		branch := d.in.branchAt(d.offset + at[0])
		outputs = append(outputs, Output{
			nameStart:       nameStart,
			nameIsWhole:     hasEnd && nameStart != "",
			isUnconditional: branch == nil,
			sample:          sample,
			ReadyAnnotation: d.annotationFor(branch),
		})
	}
	return outputs
}

// annotationFor returns the document's ready annotation, for a resource that a branch names.
func (d document) annotationFor(named *branch) ReadyAnnotation {
	a := readyAnnotationIn(d.text)
	comesWithTheName := func(at []int) bool { return d.in.branchAt(d.offset + at[0]).contains(named) }
	a.IsFixed = a.MayMark != a.MayHold && slices.ContainsFunc(readyAnnotation.FindAllStringIndex(d.text, -1), comesWithTheName)
	return a
}

// unfixWhereBranchesDiffer is for a template that writes one resource in several places, such as once for healthy and once for not.
func unfixWhereBranchesDiffer(outputs []Output) {
	first, differs := map[string]ReadyAnnotation{}, map[string]bool{}
	for _, o := range outputs {
		if o.sample == nil {
			continue
		}
		if a, seen := first[o.Name()]; !seen {
			first[o.Name()] = o.ReadyAnnotation
		} else if a != o.ReadyAnnotation {
			differs[o.Name()] = true
		}
	}
	for i, o := range outputs {
		if differs[o.Name()] {
			outputs[i].IsFixed = false
		}
	}
}
