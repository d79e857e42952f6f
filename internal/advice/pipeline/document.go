package pipeline

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v2"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// metaGroup is that of the documents which tell function-go-templating something, and compose nothing.
const metaGroup = "meta.gotemplating.fn.crossplane.io"

// nameOrSection finds a resource's name, or a key that starts some annotations or labels. It captures that key,
// or else the literal start of the name, and the end of the name if that follows at once.
var nameOrSection = regexp.MustCompile(`(?m)(?:^|[\s{,"'])(annotations|labels|matchLabels)["']?:|` +
	`(?:gotemplating\.fn\.crossplane\.io/|` + computed + `/?)composition-resource-name["']?:[ \t]*["']?([\w./-]*)(["',}]|[ \t\r]*$)?`)

// A document is one of the YAML documents in a template's text, and its offset there.
type document struct {
	text   string
	offset int
	in     *templateText
}

// A nameInText is where a document names a resource. It has several if they stand in different branches.
type nameInText struct {
	offset  int
	start   string
	isWhole bool
}

func (d document) outputs() []Output {
	stated, names := typeIn(d.text), d.names()
	sample := sampleIn(d.text, stated, d.alwaysExcludes(names))
	sampleType, annotation := object.TypeOf(sample), readyAnnotationIn(d.text)
	switch {
	case stated.GroupKind().Group == metaGroup:
		return nil
	case len(names) > 0:
		return d.namedOutputs(names, sample, annotation)
	case !annotation.isPresent(), sampleType.IsValid() && sampleType == d.in.xr:
		return nil
	}
	// It is not the XR, so it gets its name in some way that we can't see.
	annotation.isAlwaysThere = slices.Contains(d.annotatedBranches(), nil)
	annotation.IsFixed = annotation.hasOneValue() && annotation.isAlwaysThere
	return []Output{{ReadyAnnotation: annotation}}
}

func (d document) namedOutputs(names []nameInText, sample *object.Object, annotation ReadyAnnotation) []Output {
	branches := d.annotatedBranches()
	isAlwaysThere := slices.Contains(branches, nil)
	branches = slices.DeleteFunc(branches, func(b *branch) bool { return b == nil })
	slices.SortFunc(branches, func(a, b *branch) int { return cmp.Compare(a.start, b.start) })

	var outputs []Output
	annotatedUpTo := 0
	for _, name := range names {
		// The annotation comes with the name if the name stands within the annotation's branch.
		for ; len(branches) > 0 && branches[0].start <= name.offset; branches = branches[1:] {
			annotatedUpTo = max(annotatedUpTo, branches[0].end)
		}
		annotation.isAlwaysThere = isAlwaysThere || name.offset < annotatedUpTo
		annotation.IsFixed = annotation.hasOneValue() && annotation.isAlwaysThere
		outputs = append(outputs, Output{
			nameStart:       name.start,
			nameIsWhole:     name.isWhole,
			isUnconditional: d.in.branchAt(name.offset) == nil,
			sample:          sample,
			kind:            object.TypeOf(sample).GroupKind(),
			ReadyAnnotation: annotation,
		})
	}
	hasNoBranch := d.in.partAt(d.offset) == d.in.partAt(d.offset+len(strings.TrimRight(d.text, " \t\r\n"))-1)
	if len(outputs) == 1 && outputs[0].isUnconditional && hasNoBranch {
		outputs[0].document = d.text
	}
	return outputs
}

// names passes over a label that has the annotation's key, as in a selector.
func (d document) names() []nameInText {
	var names []nameInText
	isAmongLabels := false
	for _, at := range nameOrSection.FindAllStringSubmatchIndex(d.text, -1) {
		if isASection := at[2] >= 0; isASection {
			isAmongLabels = d.text[at[2]:at[3]] != "annotations"
		} else if !isAmongLabels {
			start, hasEnd := d.text[at[4]:at[5]], at[6] >= 0
			names = append(names, nameInText{d.offset + at[0], start, hasEnd && start != ""})
		}
	}
	return names
}

// annotatedBranches returns each branch that has a ready annotation, itself or in both sides of a condition within it.
func (d document) annotatedBranches() []*branch {
	isAnnotated := map[*branch]bool{}
	for _, at := range readyAnnotation.FindAllStringIndex(d.text, -1) {
		for b := d.in.branchAt(d.offset + at[0]); !isAnnotated[b]; b = b.parent {
			isAnnotated[b] = true
			if b == nil || b.otherwise == nil || !isAnnotated[b.otherwise] {
				break
			}
		}
	}
	return slices.Collect(maps.Keys(isAnnotated))
}

// alwaysExcludes is true if the document's one resource has our annotation as "false", whenever it is written.
func (d document) alwaysExcludes(names []nameInText) bool {
	at := ourExclusion.FindStringIndex(d.text)
	return at != nil && len(names) == 1 && d.in.branchAt(d.offset+at[0]) == d.in.branchAt(names[0].offset)
}

// showsAllItsAnnotations is true for a document that is YAML as it stands, and has a resource's name among annotations
// of which none is computed. Any other may get a ready annotation from an include or a variable, or compose nothing.
func showsAllItsAnnotations(document, name string) bool {
	var resource struct {
		Metadata struct{ Annotations map[string]string }
	}
	if yaml.Unmarshal([]byte(document), &resource) != nil {
		return false
	}
	for key, value := range resource.Metadata.Annotations {
		if strings.Contains(key+value, computed) {
			return false
		}
	}
	return resource.Metadata.Annotations[nameAnnotationKey] == name
}
