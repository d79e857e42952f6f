package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An Entry is a document, or an item of one that is a list.
type Entry struct {
	// Where names it in an error, such as "document 2, item 7".
	Where string

	// Object is nil if the entry is something else.
	Object *object.Object
}

// A File is what a file holds.
type File struct {
	// Entries leaves out empty documents.
	Entries []Entry

	// Blank is true if the file holds nothing at all, not even an empty List.
	Blank bool
}

// Parse reads the text of a file. Its errors never repeat a value.
func Parse(data []byte) (File, error) {
	docs, err := decode(data)
	if err != nil && !errors.Is(err, errTooManyAliases) && bytes.Contains(data, []byte("{{")) {
		return File{}, fmt.Errorf("%w; if it is a template, render it first", err)
	}
	if err != nil {
		return File{}, err
	}

	file := File{Blank: true}
	for i, decoded := range docs {
		doc := object.ValueOf(decoded)
		if !object.IsSet(doc) {
			continue
		}
		file.Blank = false
		where := fmt.Sprintf("document %d", i+1)
		items, isList := itemsOf(doc)
		if !isList {
			file.Entries = append(file.Entries, Entry{where, doc.Object()})
		}
		for j, item := range items {
			file.Entries = append(file.Entries, Entry{fmt.Sprintf("%s, item %d", where, j+1), item.Object()})
		}
	}
	return file, nil
}

// itemsOf opens an array or a List. An object may have items too, but it has a name
// or annotations, and a List has neither.
func itemsOf(doc object.Value) (items []object.Value, isList bool) {
	o := doc.Object()
	if object.Has(o, "items") && object.Name(o) == "" && object.Struct(o, "metadata", "annotations") == nil {
		doc = object.Field(o, "items")
		return slices.Collect(doc.Items()), doc.Kind() == object.ListKind || !object.IsSet(doc)
	}
	return slices.Collect(doc.Items()), doc.Kind() == object.ListKind
}
