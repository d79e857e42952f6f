package pipeline

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// documentSeparator does not match an indented line, such as the first of a certificate.
var documentSeparator = regexp.MustCompile(`(?m)^---(?:\s|$|` + computed + `)`)

// These find a template that reads the marks of earlier steps.
var (
	readsDesired = regexp.MustCompile(`\bdesired\b`)
	readsAMark   = regexp.MustCompile(`[."]ready\b|READY_`)
)

// goTemplatingEffects takes the type of the XR, which a template can write too.
func goTemplatingEffects(input *object.Object, xr object.Type) Effects {
	source := inlineTemplate(input)
	left, right := delimiters(object.Struct(input, "delims"))
	if limit := pastTheLimitForCode(len(source), strings.Count(source, left)); limit != "" {
		return unreadableCode(limit)
	}
	main, helpers, parses := parseTemplate(source, left, right)
	if !parses {
		return unreadableCode("")
	}
	e := effectsOfText(textOf(main, xr))
	for _, helper := range helpers {
		// A helper can be included anywhere, or nowhere.
		ofHelper := effectsOfText(textOf(helper, xr))
		e.Composes = max(e.Composes, min(ofHelper.Composes, Perhaps))
		for _, o := range ofHelper.Outputs {
			o.isUnconditional, o.IsFixed, o.document = false, false, ""
			// A helper that only ever says "True" may be included under a condition.
			o.isAlwaysThere = o.isAlwaysThere && (o.MayHold || o.sample != nil)
			e.Outputs = append(e.Outputs, o)
		}
	}
	// With no source the function fails, or reads a default folder. The template then shows only what its author meant.
	if object.String(input, "source") == "" {
		e.Composes = min(e.Composes, Perhaps)
	}
	unfixWhereBranchesDiffer(e.Outputs)
	findWithheldAnnotations(e.Outputs, strings.Contains(source, "Unspecified"))
	e.readsMarks = readsDesired.MatchString(source) && readsAMark.MatchString(source)
	return e
}

// inlineTemplate returns what function-go-templating runs, or "" if that is not in the input.
func inlineTemplate(input *object.Object) string {
	if cmp.Or(object.String(input, "source"), "Inline") != "Inline" {
		return ""
	}
	var several []string
	for source := range object.Items(input, "inline", "templates") {
		several = append(several, source.Text())
	}
	return cmp.Or(object.String(input, "inline", "template"), strings.Join(several, "\n---\n"))
}

func delimiters(delims *object.Object) (left, right string) {
	if object.IsSet(object.Field(delims, "left")) && object.IsSet(object.Field(delims, "right")) {
		return cmp.Or(object.String(delims, "left"), "{{"), object.String(delims, "right")
	}
	return "{{", "}}"
}

// parseTemplate returns a template, and those that it defines.
func parseTemplate(source, left, right string) (main *parse.Tree, helpers []*parse.Tree, parses bool) {
	if source == "" {
		return nil, nil, false
	}

	// No template can define this name by accident.
	main, defined := parse.New(computed), map[string]*parse.Tree{}
	main.Mode = parse.SkipFuncCheck
	if _, err := main.Parse(source, left, right, defined); err != nil {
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
		// We can't follow an annotation through actions, so only a "False" among them shows that it is never just left out.
		passed := ReadyAnnotation{MayMark: true, MayHold: true, isAlwaysThere: t.passesFalse}
		e.Outputs = append(e.Outputs, Output{ReadyAnnotation: passed})
	}

	text, start := blankComments(string(t.text)), 0
	for _, separator := range append(documentSeparator.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		for _, o := range (document{text[start:separator[0]], start, t}).outputs() {
			e.Outputs = append(e.Outputs, o)
			if o.sample != nil {
				e.Composes = Surely
			}
		}
		// What follows the dashes belongs to the next document.
		start = separator[0] + len("---")
	}
	return e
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

// findWithheldAnnotations also goes by name, as a template may write a resource in one place with the annotation,
// and in another without. The value "Unspecified" is as good as none.
func findWithheldAnnotations(outputs []Output, mayBeUnspecified bool) {
	mayBeAbsent := map[string]bool{}
	for _, o := range outputs {
		mayBeAbsent[o.Name()] = mayBeAbsent[o.Name()] || !o.isAlwaysThere && o.nameIsWhole
	}
	for i, o := range outputs {
		outputs[i].MayBeWithheld = o.MayMark && (!o.isAlwaysThere || mayBeAbsent[o.Name()] || mayBeUnspecified && o.MayHold)
	}
}
