package object

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"
)

// plainKey matches the keys that need no quotes, unless YAML reads them as a boolean or null.
var plainKey = regexp.MustCompile(`^[a-z][a-zA-Z]{2,}$`)

// FlowYAML returns a value as one line of YAML. Unlike a YAML library, it escapes
// every character that a terminal would not print as itself.
func FlowYAML(v *structpb.Value) string {
	var items []string
	switch k := v.GetKind().(type) {
	case *structpb.Value_StringValue:
		return strconv.Quote(k.StringValue)
	case *structpb.Value_BoolValue:
		return strconv.FormatBool(k.BoolValue)
	case *structpb.Value_NumberValue:
		return strconv.FormatFloat(k.NumberValue, 'f', -1, 64)
	case *structpb.Value_ListValue:
		for _, item := range k.ListValue.GetValues() {
			items = append(items, FlowYAML(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case *structpb.Value_StructValue:
		for _, key := range slices.Sorted(maps.Keys(k.StructValue.GetFields())) {
			items = append(items, flowKey(key)+": "+FlowYAML(Field(k.StructValue, key)))
		}
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "null"
}

func flowKey(key string) string {
	if plainKey.MatchString(key) && !slices.Contains([]string{"yes", "off", "true", "false", "null"}, key) {
		return key
	}
	return strconv.Quote(key)
}
