package explain

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/command/manifest"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const useLint = "to check Compositions, run: function-always-ready lint PATH"

var (
	errTrace = errors.New("is the output of crossplane resource trace, or a table of XRs; " +
		"to see why an XR is not Ready, run: function-always-ready why TYPE/NAME")

	// traceText matches the start of a trace as a table, or as a graph.
	traceText = regexp.MustCompile(`^\s*(NAME .*SYNCED +READY|graph +\{)`)
)

// objects are what the files hold.
type objects struct {
	all []*object.Object

	// warnings are about the files.
	warnings []string
}

func readObjects(paths []string, stdin io.Reader) (objects, error) {
	var found objects
	allBlank := true
	for _, path := range paths {
		inThisFile, blank, err := readObjectFile(path, stdin)
		if err != nil {
			return objects{}, inFile(path, err)
		}
		if len(inThisFile) == 0 {
			found.warnings = append(found.warnings,
				"Warning: "+manifest.DisplayName(path)+" holds no objects. A kubectl get that finds nothing prints an empty List.")
		}
		found.all = append(found.all, inThisFile...)
		allBlank = allBlank && blank
	}
	// An empty List is an answer, but no text at all must not pass --check.
	if allBlank {
		return objects{}, inFile(paths[0], errors.New("is empty; did the command that wrote it fail?"))
	}

	if slices.ContainsFunc(found.all, isUncomposedComposition) {
		if !slices.ContainsFunc(found.all, couldBeComposed) {
			return objects{}, errors.New("the files hold Compositions, but explain takes the objects that those compose; " + useLint)
		}
		found.warnings = append(found.warnings,
			"Warning: a Composition among the objects is taken as one more object, and its steps are not read; "+useLint)
	}
	return found, nil
}

func readObjectFile(path string, stdin io.Reader) (found []*object.Object, blank bool, err error) {
	data, err := manifest.ReadText(path, stdin)
	if err != nil {
		return nil, false, err
	}
	if traceText.Match(data) {
		return nil, false, errTrace
	}
	file, err := manifest.Parse(data)
	if err != nil {
		return nil, false, err
	}
	for _, e := range file.Entries {
		if err := checkObject(e.Object); err != nil {
			return nil, false, fmt.Errorf("%s: %w", e.Where, err)
		}
		// Render prints its results and context as documents too.
		if object.TypeOf(e.Object).GroupKind().Group != "render.crossplane.io" {
			found = append(found, e.Object)
		}
	}
	return found, file.Blank, nil
}

func checkObject(o *object.Object) error {
	switch t := object.TypeOf(o); {
	case o == nil:
		return errors.New("is not a Kubernetes object but plain text; kubectl get needs -o yaml, and comments start with #")
	case t.Kind == "" && object.Struct(o, "object") != nil:
		return errTrace
	case t.APIVersion == "" || t.Kind == "":
		return errors.New("is not a Kubernetes object: it needs apiVersion and kind")
	case !t.IsValid():
		return fmt.Errorf("apiVersion %s or kind %s has a character that none can have", text.Quote(t.APIVersion), text.Quote(t.Kind))
	}
	return nil
}

func isUncomposedComposition(o *object.Object) bool {
	return pipeline.IsComposition(o) && object.ResourceName(o) == ""
}

// couldBeComposed is false for Compositions, and for what is kept beside them.
func couldBeComposed(o *object.Object) bool {
	definitions := []string{
		"Composition", "CompositionRevision", "CompositeResourceDefinition", "Function", "Configuration", "Kustomization",
	}
	return object.ResourceName(o) != "" || !slices.Contains(definitions, object.TypeOf(o).Kind)
}

// An identity is how an owner reference names an object.
type identity struct {
	object.Type

	name string
}

// topLevelXRs finds the XRs that nothing composes. Each has the type that a Composition is for,
// or refers to or owns what it composes, as in the output of render.
func topLevelXRs(all []*object.Object, pipelines []*pipeline.Pipeline) map[*object.Object]bool {
	isAnXRKind, owners := map[schema.GroupKind]bool{}, map[identity]bool{}
	for _, p := range pipelines {
		isAnXRKind[p.XR.GroupKind()] = true
	}
	for _, o := range all {
		if isUncomposedComposition(o) {
			isAnXRKind[pipeline.XROf(o).GroupKind()] = true
		}
		if object.ResourceName(o) == "" {
			continue
		}
		for v := range object.Items(o, "metadata", "ownerReferences") {
			ref := v.Object()
			owners[identity{object.TypeOf(ref), object.String(ref, "name")}] = true
		}
	}
	xrs := map[*object.Object]bool{}
	for _, o := range all {
		listsResources := object.Has(o, "spec", "crossplane", "resourceRefs") || object.Has(o, "spec", "resourceRefs")
		leadsToOthers := listsResources || owners[identity{object.TypeOf(o), object.Name(o)}]
		xrs[o] = object.ResourceName(o) == "" && (isAnXRKind[object.TypeOf(o).GroupKind()] || leadsToOthers)
	}
	return xrs
}
