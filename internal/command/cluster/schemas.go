package cluster

import (
	"context"
	"encoding/json"
	"errors"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A schemaCache keeps each OpenAPI document from being fetched twice, even if that failed.
type schemaCache struct {
	// documents holds each group's version as JSON, by kind. A group can have hundreds, so only those asked for are decoded.
	documents map[schema.GroupVersion]map[string]json.RawMessage
	decoded   map[object.Type]*object.Object

	// timedOut is true once a document has, as each of the others could take as long.
	timedOut bool
}

// Schema returns the OpenAPI schema of a type, or nil if it cannot be read.
func (c *Client) Schema(ctx context.Context, t object.Type) *object.Object {
	cache, gv := &c.schemas, t.GVK().GroupVersion()
	if _, asked := cache.documents[gv]; !asked && !cache.timedOut && t.IsValid() {
		var err error
		cache.documents[gv], err = c.readSchemas(ctx, gv)
		cache.timedOut = errors.Is(err, errTimedOut)
	}
	if cache.decoded[t] == nil {
		var s structpb.Struct
		if s.UnmarshalJSON(cache.documents[gv][t.Kind]) == nil {
			cache.decoded[t] = object.From(&s)
		}
	}
	return cache.decoded[t]
}

// readSchemas returns the schemas of one group and version, by kind.
func (c *Client) readSchemas(ctx context.Context, gv schema.GroupVersion) (map[string]json.RawMessage, error) {
	b := c.clock.openBatch(ctx)
	defer b.close()
	var document struct {
		Components struct {
			Schemas map[string]json.RawMessage `json:"schemas"`
		} `json:"components"`
	}
	err := b.ask(func(ctx context.Context) error {
		data, err := c.rest.Get().AbsPath("/openapi/v3", pathOf(gv)).SetHeader("Accept", "application/json").DoRaw(ctx)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, &document)
	})
	if err != nil {
		return nil, err
	}

	byKind := map[string]json.RawMessage{}
	for _, s := range document.Components.Schemas {
		var head struct {
			Types []metav1.GroupVersionKind `json:"x-kubernetes-group-version-kind"`
		}
		if err := json.Unmarshal(s, &head); err != nil {
			return nil, err
		}
		for _, t := range head.Types {
			if t.Group == gv.Group && t.Version == gv.Version {
				byKind[t.Kind] = s
			}
		}
	}
	return byKind, nil
}
