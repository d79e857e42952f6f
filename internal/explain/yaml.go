package explain

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
	"google.golang.org/protobuf/types/known/structpb"
)

// nodeSize is about what a YAML value costs in memory, besides its text.
const nodeSize = 64

// yamlDocuments reads YAML as kubectl would send it to a cluster.
func yamlDocuments(data []byte) ([]*structpb.Value, error) {
	loader, err := yaml.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var docs []*structpb.Value
	for file := (yamlFile{sizes: map[*yaml.Node]int{}}); ; {
		doc, err := file.next(loader)
		if errors.Is(err, io.EOF) {
			return docs, nil
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", len(docs)+1, withoutValues(err))
		}
		docs = append(docs, doc)
	}
}

// A yamlFile counts what aliases add to a file. The library's own limit counts
// values and not their size, and refuses large files that merely use many anchors.
type yamlFile struct {
	sizes   map[*yaml.Node]int
	aliased int
}

func (f *yamlFile) next(loader *yaml.Loader) (*structpb.Value, error) {
	var node yaml.Node
	if err := loader.Load(&node); err != nil {
		return nil, err
	}
	if _, err := f.prepare(&node, false); err != nil {
		return nil, err
	}
	var doc any
	if err := node.Load(&doc, yaml.WithUniqueKeys(false), yaml.WithPlugin(loaderlimits.New(loaderlimits.AliasNone()))); err != nil {
		return nil, err
	}
	v, err := structpb.NewValue(doc)
	if err != nil {
		return nil, errors.New("holds a key or value that JSON cannot")
	}
	return v, nil
}

// kubectl reads YAML 1.1, so these reach the function as booleans.
var oldBooleans = map[string]string{
	"y": "true", "Y": "true", "yes": "true", "Yes": "true", "YES": "true", "on": "true", "On": "true", "ON": "true",
	"n": "false", "N": "false", "no": "false", "No": "false", "NO": "false", "off": "false", "Off": "false", "OFF": "false",
}

// prepare gives scalars the types that kubectl gives them, and returns the
// node's size with its aliases expanded.
func (f *yamlFile) prepare(n *yaml.Node, isKey bool) (int, error) {
	size := nodeSize + len(n.Value)
	switch {
	case n.Kind == yaml.AliasNode:
		size = f.sizes[n.Alias]
		if f.aliased += size; f.aliased > maxFileSize {
			return 0, fmt.Errorf("line %d: aliases expand to over the limit of %d MiB", n.Line, maxFileSize>>20)
		}
	case n.Kind == yaml.MappingNode:
		if err := checkKeys(n); err != nil {
			return 0, err
		}
	case isKey && n.Tag != "!!merge", n.Tag == "!!timestamp", n.Tag == "!!binary":
		n.Tag = "!!str"
	case n.Style == 0 && oldBooleans[n.Value] != "":
		n.Tag, n.Value = "!!bool", oldBooleans[n.Value]
	}
	for i, child := range n.Content {
		childSize, err := f.prepare(child, n.Kind == yaml.MappingNode && i%2 == 0)
		if err != nil {
			return 0, err
		}
		size += childSize
	}
	if n.Anchor != "" {
		f.sizes[n] = size
	}
	return size, nil
}

// checkKeys replaces the library's check for repeated keys, which takes
// quadratic time and memory.
func checkKeys(mapping *yaml.Node) error {
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		switch key := cmp.Or(pair[0].Alias, pair[0]); {
		case key.Kind != yaml.ScalarNode:
			return fmt.Errorf("line %d: a key is not text; if {{ }} is a template, render it first", pair[0].Line)
		case seen[key.Value]:
			return fmt.Errorf("line %d: a key appears twice; is a --- between objects or a - before a list item missing?", pair[0].Line)
		default:
			seen[key.Value] = true
		}
	}
	return nil
}

// withoutValues rewords the library's errors that repeat what the file holds.
func withoutValues(err error) error {
	e, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return err
	}
	cause := e.Message
	switch {
	case e.Stage == yaml.ReaderStage:
		return errors.New("is not text; save it as UTF-8, or as UTF-16 with a byte order mark")
	case strings.Contains(cause, "cannot start any token"):
		cause += ": look for a tab as indentation, a Markdown fence, or an unquoted @ or %"
	case strings.Contains(cause, "mapping values are not allowed"):
		cause += ": here or just above, check the indentation, and that a plain space follows each key's colon"
	case e.Stage == yaml.ScannerStage, e.Stage == yaml.ParserStage: // These have fixed texts.
	case strings.Contains(cause, "anchor"):
		cause = "an alias has no complete anchor before it; quote a value that starts with *"
	default:
		// The library gives no line for some of these.
		return errors.New("a value does not fit its !!tag or << merge key")
	}
	return fmt.Errorf("line %d: %s", e.Mark.Line, cause)
}
