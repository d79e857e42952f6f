package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A query says which objects to list. An empty field selects all.
type query struct {
	resource                  schema.GroupVersionResource
	namespace, labels, fields string
}

// list passes each object to visit as it arrives, so that only those which visit keeps take memory.
func (c *Client) list(b *batch, q query, visit func(*object.Object)) error {
	for next := ""; ; {
		request := c.rest.Get().AbsPath(pathOf(q.resource.GroupVersion())).
			NamespaceIfScoped(q.namespace, q.namespace != "").Resource(q.resource.Resource).Param("limit", "500")
		for name, value := range map[string]string{"labelSelector": q.labels, "fieldSelector": q.fields, "continue": next} {
			if value != "" {
				request.Param(name, value)
			}
		}
		err := b.ask(func(ctx context.Context) error {
			page, err := request.Stream(ctx)
			if err != nil {
				return err
			}
			defer page.Close() //nolint:errcheck // It is only read.
			next, err = readPage(page, func(o *object.Object) {
				b.noteUsefulAnswer()
				visit(o)
			})
			return err
		})
		if err != nil || next == "" {
			return err
		}
	}
}

// pathOf returns where the API server has a group's version.
func pathOf(gv schema.GroupVersion) string {
	if gv.Group == "" {
		return "/api/" + gv.Version
	}
	return "/apis/" + gv.String()
}

// readPage decodes a List one item at a time, and returns the token of the next page, if there is one.
func readPage(page io.Reader, visit func(*object.Object)) (next string, err error) {
	decoder := json.NewDecoder(page)
	var metadata metav1.ListMeta
	err = readEach(decoder, func() error {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		switch key {
		case "metadata":
			return decoder.Decode(&metadata)
		case "items":
			return readEach(decoder, func() error { return readItem(decoder, visit) })
		}
		return decoder.Decode(new(json.RawMessage))
	})
	if err != nil {
		return "", fmt.Errorf("the API server's list is cut short or damaged: %w", err)
	}
	return metadata.Continue, nil
}

// readEach calls read for each member of the JSON object or array that comes next. Null has none.
func readEach(decoder *json.Decoder, read func() error) error {
	opening, err := decoder.Token()
	if err != nil || opening == nil {
		return err
	}
	for decoder.More() {
		if err := read(); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}

func readItem(decoder *json.Decoder, visit func(*object.Object)) error {
	var fields map[string]any
	if err := decoder.Decode(&fields); err != nil {
		return err
	}
	o, err := toObject(fields)
	if err == nil {
		visit(o)
	}
	return err
}
