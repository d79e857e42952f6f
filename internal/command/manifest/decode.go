package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v2"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// decode returns the documents of a YAML or JSON file.
func decode(data []byte) ([]*structpb.Value, error) {
	// Files joined with cat keep their byte order marks.
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n"))
	if docs, ok := decodeJSON(data); ok {
		return docs, nil
	}

	if err := checkAliases(data); err != nil {
		return nil, err
	}

	// Strict mode refuses a repeated key, but also one that overrides a merged key. So a
	// file with merges is checked with those renamed to ordinary keys, and then read.
	merges := 0
	renamed := mergeKey.ReplaceAllFunc(data, func([]byte) []byte {
		merges++
		return fmt.Appendf(nil, "<<%d:", merges)
	})
	if merges > 0 {
		if _, err := decodeYAML(renamed, true); err != nil {
			return nil, err
		}
	}
	return decodeYAML(data, merges == 0)
}

var mergeKey = regexp.MustCompile(`<<[ \t]*:`)

// decodeJSON reads values that follow each other with nothing between, as jq prints them.
func decodeJSON(data []byte) (docs []*structpb.Value, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	for {
		doc := &structpb.Value{}
		if err := decoder.Decode(doc); err != nil {
			return docs, errors.Is(err, io.EOF)
		}
		docs = append(docs, doc)
	}
}

// echoedValue finds where the library's errors repeat a value, which may be a secret.
var echoedValue = regexp.MustCompile("(?s)(anchor) '.*'|(!!\\w+) `.*`|(invalid map key).*")

func syntaxError(document int, err error) error {
	message := strings.Join(strings.Fields(echoedValue.ReplaceAllString(err.Error(), "$1$2$3")), " ")
	return fmt.Errorf("document %d: %s", document, text.Escape(text.Clip(message, 200)))
}

// decodeYAML uses the library that kubectl does, so an unquoted yes or on is a boolean.
func decodeYAML(data []byte, strict bool) ([]*structpb.Value, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.SetStrict(strict)
	var docs []*structpb.Value
	for {
		var doc any
		err := decoder.Decode(&doc)
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err != nil {
			return nil, syntaxError(len(docs)+1, err)
		}
		docs = append(docs, toValue(doc))
	}
}

// toValue converts what the YAML library decoded. Going through JSON text, as kubectl
// does, would take more memory and expand every alias.
func toValue(v any) *structpb.Value {
	switch v := v.(type) {
	case map[any]any:
		fields := make(map[string]*structpb.Value, len(v))
		for key, value := range v {
			fields[fmt.Sprint(key)] = toValue(value)
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	case []any:
		values := make([]*structpb.Value, len(v))
		for i, value := range v {
			values[i] = toValue(value)
		}
		return structpb.NewListValue(&structpb.ListValue{Values: values})
	}
	if scalar, err := structpb.NewValue(v); err == nil {
		return scalar
	}
	// A !!timestamp, or !!binary that is not text.
	return structpb.NewStringValue(fmt.Sprint(v))
}
