package explain

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"google.golang.org/protobuf/types/known/structpb"
)

// maxFileSize is the most bytes in a file, and the most that its aliases may add.
const maxFileSize = 128 << 20

// readDocuments returns the documents of a YAML or JSON file. Its errors say
// where the fault is, and never repeat a value, which may be a secret.
func readDocuments(r io.Reader) ([]*structpb.Value, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("is over the limit of %d MiB; split it, or get fewer objects", maxFileSize>>20)
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, err
	}
	// Files joined with cat keep their byte order marks.
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n"))
	if docs, ok := jsonDocuments(data); ok {
		return docs, nil
	}
	return yamlDocuments(data)
}

// jsonDocuments reads what is JSON but not YAML too: values that follow each
// other with nothing between, as jq prints them, and escaped surrogate pairs.
func jsonDocuments(data []byte) (docs []*structpb.Value, ok bool) {
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		doc := &structpb.Value{}
		if err := decoder.Decode(doc); err != nil {
			return docs, errors.Is(err, io.EOF)
		}
		docs = append(docs, doc)
	}
}
