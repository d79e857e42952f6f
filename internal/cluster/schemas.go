package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"path"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/client-go/openapi"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A schemaCache keeps each OpenAPI document from being fetched twice, even if that failed.
type schemaCache struct {
	// unread holds the documents yet to fetch, by path.
	unread map[string]openapi.GroupVersion

	// byType is nil before the first lookup.
	byType map[object.Type]*object.Object
}

// Schema returns the OpenAPI schema of a type, or nil if it cannot be read.
func (c *Client) Schema(t object.Type) *object.Object {
	cache := &c.schemas
	if cache.byType == nil {
		cache.byType = map[object.Type]*object.Object{}
		cache.unread, _ = c.discovery.OpenAPIV3().Paths() // Without the index there are no schemas, which the caller reports.
	}
	key := path.Join("apis", t.APIVersion)
	if t.GVK().Group == "" {
		key = path.Join("api", t.APIVersion)
	}
	if document, ok := cache.unread[key]; ok {
		delete(cache.unread, key)
		cache.read(document)
	}
	return cache.byType[t]
}

// read adds the schemas of one group and version.
func (cache *schemaCache) read(document openapi.GroupVersion) {
	var decoded struct {
		Components struct {
			Schemas map[string]*structpb.Struct `json:"schemas"`
		} `json:"components"`
	}
	data, err := document.Schema("application/json")
	if errors.Is(err, context.DeadlineExceeded) {
		// Each of the others could take as long.
		clear(cache.unread)
	}
	if err != nil || json.Unmarshal(data, &decoded) != nil {
		return
	}
	for _, s := range decoded.Components.Schemas {
		schema := object.From(s)
		for v := range object.Items(schema, "x-kubernetes-group-version-kind") {
			gvk := v.Object()
			apiVersion := path.Join(object.String(gvk, "group"), object.String(gvk, "version"))
			cache.byType[object.Type{APIVersion: apiVersion, Kind: object.String(gvk, "kind")}] = schema
		}
	}
}
