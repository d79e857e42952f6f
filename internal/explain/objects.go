package explain

import (
	"cmp"
	"fmt"
	"regexp"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// An entry is a document, or an item of one that is a list.
type entry struct {
	// where names it in an error, such as "document 2, item 7".
	where string

	// object is nil if the entry is something else.
	object *structpb.Struct
}

// entries opens lists, and leaves out empty documents.
func entries(docs []*structpb.Value) []entry {
	var all []entry
	for i, doc := range docs {
		where, o := fmt.Sprintf("document %d", i+1), doc.GetStructValue()
		// An object may have items too, but it has a name and a List has none.
		if items := object.Field(o, "items"); items != nil && composedName(o) == "" && object.String(o, "metadata", "name") == "" {
			doc = items
		}
		switch doc.GetKind().(type) {
		case *structpb.Value_NullValue:
		case *structpb.Value_ListValue:
			for j, item := range doc.GetListValue().GetValues() {
				all = append(all, entry{fmt.Sprintf("%s, item %d", where, j+1), item.GetStructValue()})
			}
		default:
			all = append(all, entry{where, doc.GetStructValue()})
		}
	}
	return all
}

// No cluster holds an object of any other type, and no rule could be written for one.
var (
	validAPIVersion = regexp.MustCompile(`^([a-z0-9.-]+/)?[a-z0-9-]+$`)
	validKind       = regexp.MustCompile(`^[A-Za-z0-9-]+$`)
)

// resources returns the objects among a file's entries, each as a live one.
func resources(all []entry) ([]readiness.Resource, error) {
	var found []readiness.Resource
	for _, e := range all {
		switch t := object.TypeOf(e.object); {
		case e.object == nil:
			return nil, fmt.Errorf("%s: is not a Kubernetes object but plain text; kubectl get needs -o yaml, and comments start with #", e.where)
		case t.APIVersion == "" || t.Kind == "":
			return nil, fmt.Errorf("%s: is not a Kubernetes object: it needs apiVersion and kind", e.where)
		case !validAPIVersion.MatchString(t.APIVersion) || !validKind.MatchString(t.Kind):
			return nil, fmt.Errorf("%s: apiVersion %s or kind %s has a character that none can have", e.where, text.Quote(t.APIVersion), text.Quote(t.Kind))
		case t.GroupKind().Group == "render.crossplane.io": // Render's Result and Context documents.
		default:
			found = append(found, readiness.Resource{Name: cmp.Or(composedName(e.object), object.String(e.object, "metadata", "name")), Observed: e.object})
		}
	}
	return found, nil
}

func composedName(o *structpb.Struct) string {
	return object.String(o, "metadata", "annotations", "crossplane.io/composition-resource-name")
}

// An identity is how an owner reference names an object.
type identity struct {
	object.Type

	name string
}

// xrTest returns a test for top-level XRs, which render prints beside what they
// compose: objects that are not composed, but list or own others that are.
func xrTest(all []readiness.Resource) func(*structpb.Struct) bool {
	owners := map[identity]bool{}
	for _, r := range all {
		if composedName(r.Observed) == "" {
			continue
		}
		for _, v := range object.Field(r.Observed, "metadata", "ownerReferences").GetListValue().GetValues() {
			ref := v.GetStructValue()
			owners[identity{object.TypeOf(ref), object.String(ref, "name")}] = true
		}
	}
	return func(o *structpb.Struct) bool {
		return composedName(o) == "" && (owners[identity{object.TypeOf(o), object.String(o, "metadata", "name")}] ||
			object.Field(o, "spec", "crossplane", "resourceRefs") != nil ||
			object.Field(o, "spec", "resourceRefs") != nil)
	}
}
