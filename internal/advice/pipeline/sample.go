package pipeline

import (
	"regexp"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

var (
	// typeLine captures a line's indent, its key, and its value if that is plain.
	typeLine = regexp.MustCompile(`(?m)^( *)(apiVersion|kind):(?: *["']?([\w./-]+)["']?[ \t\r]*$)?`)

	// typeInFlow captures the type at the start of a document in YAML's flow style, or JSON.
	typeInFlow = regexp.MustCompile(`^\s*\{\s*"?apiVersion"?: *["']?([\w./-]+)["']?,\s*"?kind"?: *["']?([\w-]+)["']?\s*[,}]`)

	// firstKey captures the indent of a document's top level.
	firstKey = regexp.MustCompile(`(?m)^( *)\w+:`)

	writesForProvider = regexp.MustCompile(`(?:^|[\s{,])forProvider:`)

	ourExclusion = regexp.MustCompile(regexp.QuoteMeta(v1beta1.AnnotationReady) + `["']?:[ \t]*["'](?i:false)["']`)
)

// sampleIn returns an object with the type that a document of a template states, if it plainly
// states one, and with a managed resource's field if it has that.
func sampleIn(document string, stated object.Type, isExcluded bool) *object.Object {
	fields := map[string]*structpb.Value{}
	if writesForProvider.MatchString(document) {
		fields["spec"] = withField("forProvider", structpb.NewNullValue())
	}
	if isExcluded {
		fields["metadata"] = withField("annotations", withField(v1beta1.AnnotationReady, structpb.NewStringValue("false")))
	}
	// With any other use of our annotation, the type alone would not say whether we select it.
	if stated.IsValid() && (isExcluded || !strings.Contains(document, v1beta1.AnnotationReady)) {
		fields["apiVersion"], fields["kind"] = structpb.NewStringValue(stated.APIVersion), structpb.NewStringValue(stated.Kind)
	}
	return object.From(&structpb.Struct{Fields: fields})
}

func withField(key string, v *structpb.Value) *structpb.Value {
	return structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{key: v}})
}

// typeIn returns no valid type if that is computed, or is stated twice, as in the branches of a condition.
func typeIn(document string) object.Type {
	if m := typeInFlow.FindStringSubmatch(document); m != nil {
		return object.Type{APIVersion: m[1], Kind: m[2]}
	}
	top, stated := firstKey.FindStringSubmatch(document), map[string][]string{}
	for _, m := range typeLine.FindAllStringSubmatch(document, -1) {
		if indent, key, value := m[1], m[2], m[3]; indent == top[1] {
			stated[key] = append(stated[key], value)
		}
	}
	if len(stated["apiVersion"]) != 1 || len(stated["kind"]) != 1 {
		return object.Type{}
	}
	return object.Type{APIVersion: stated["apiVersion"][0], Kind: stated["kind"][0]}
}

func withType(o *object.Object, t object.Type) *object.Object {
	asValue := func(s string) object.Value { return object.ValueOf(structpb.NewStringValue(s)) }
	return o.With("apiVersion", asValue(t.APIVersion)).With("kind", asValue(t.Kind))
}
