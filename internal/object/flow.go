package object

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// plainKey matches the keys that need no quotes, unless YAML reads them as a boolean or null.
var plainKey = regexp.MustCompile(`^[a-z][a-zA-Z]{2,}$`)

// FlowYAML returns a value as one line of YAML. Unlike a YAML library, it escapes
// every character that a terminal would not print as itself.
func FlowYAML(v Value) string {
	var items []string
	switch v.Kind() {
	case StringKind:
		return strconv.Quote(v.Text())
	case BoolKind:
		return strconv.FormatBool(v.Bool())
	case NumberKind:
		return strconv.FormatFloat(v.Number(), 'f', -1, 64)
	case ListKind:
		for item := range v.Items() {
			items = append(items, FlowYAML(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	case ObjectKind:
		for _, key := range v.Object().Keys() {
			items = append(items, flowKey(key)+": "+FlowYAML(Field(v.Object(), key)))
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
