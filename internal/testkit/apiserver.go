package testkit

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// An APIServer is a fake Kubernetes API server that holds some objects. It fails
// the test on a request that would change one, or would read a Secret's data.
type APIServer struct {
	// URL is its address, and Kubeconfig the path of a file that points to it.
	URL, Kubeconfig string

	t       testing.TB
	objects []*unstructured.Unstructured
	kinds   map[schema.GroupVersionKind]metav1.APIResource
	now     time.Time

	mu       sync.Mutex
	requests []string
}

// A Fault answers a request in place of the server, and returns true if it did.
type Fault func(w http.ResponseWriter, r *http.Request) bool

func faultAt(pathPattern string, answer http.HandlerFunc) Fault {
	return func(w http.ResponseWriter, r *http.Request) bool {
		matches := regexp.MustCompile(pathPattern).MatchString(r.URL.Path)
		if matches {
			answer(w, r)
		}
		return matches
	}
}

// Refuse answers the requests whose path matches with an HTTP status.
func Refuse(pathPattern string, code int) Fault {
	return faultAt(pathPattern, func(w http.ResponseWriter, _ *http.Request) { writeStatus(w, code) })
}

// Throttle tells the requests whose path matches to come again in an hour.
func Throttle(pathPattern string) Fault {
	return faultAt(pathPattern, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		writeStatus(w, http.StatusTooManyRequests)
	})
}

// Drop closes the connection of the requests whose path matches.
func Drop(pathPattern string) Fault {
	return faultAt(pathPattern, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

// Hang never answers the requests whose path matches.
func Hang(pathPattern string) Fault {
	return faultAt(pathPattern, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
}

// NewAPIServer serves the objects of a YAML stream, and the kinds that they have or refer
// to. Its clock stands a minute after their last timestamp.
func NewAPIServer(t testing.TB, manifests string, faults ...Fault) *APIServer {
	s := &APIServer{t: t, objects: Decode[unstructured.Unstructured](t, strings.NewReader(manifests)), kinds: map[schema.GroupVersionKind]metav1.APIResource{}}
	s.addKindsOf(&unstructured.Unstructured{Object: Struct("{apiVersion: v1, kind: Event, metadata: {namespace: default}}").AsMap()})
	for _, o := range s.objects {
		s.addKindsOf(o)
	}
	timestamps := append(regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z`).FindAllString(manifests, -1), "2026-01-01T00:00:00Z")
	last, err := time.Parse(time.RFC3339, slices.Max(timestamps))
	Must(t, err)
	s.now = last.Add(time.Minute)

	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.record(r)
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Date", s.now.Format(http.TimeFormat))
		if !slices.ContainsFunc(faults, func(f Fault) bool { return f(w, r) }) {
			s.serve(w, r)
		}
	}))
	// A client that exits leaves handshakes unfinished.
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	s.URL, s.Kubeconfig = server.URL, Kubeconfig(t, server.URL, "")
	return s
}

// Kubeconfig writes a kubeconfig with the context "test". The user's fields are YAML, and may be empty.
func Kubeconfig(t testing.TB, url, user string) string {
	return WriteFile(t, fmt.Sprintf("{apiVersion: v1, kind: Config, current-context: test, contexts: [{name: test, context: {cluster: c, user: u}}], "+
		"users: [{name: u, user: {%s}}], clusters: [{name: c, cluster: {insecure-skip-tls-verify: true, server: %q}}]}", user, url))
}

// Requests returns the URLs that have been asked for.
func (s *APIServer) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *APIServer) record(r *http.Request) {
	if r.Method != http.MethodGet || r.URL.Query().Has("watch") {
		s.t.Errorf("got %s %s", r.Method, r.URL)
	}
	if strings.Contains(r.URL.Path, "/secrets") && !wantsMetadata(r) {
		s.t.Errorf("%s asks for a Secret's data", r.URL)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r.URL.String())
}

func wantsMetadata(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Accept"), "as=PartialObjectMetadata;")
}

func (s *APIServer) addKindsOf(o *unstructured.Unstructured) {
	add := func(gvk schema.GroupVersionKind, categories ...string) {
		plural, singular := meta.UnsafeGuessKindToResource(gvk)
		s.kinds[gvk] = metav1.APIResource{Name: plural.Resource, SingularName: singular.Resource, Kind: gvk.Kind, Namespaced: o.GetNamespace() != "", Categories: categories}
	}
	has := func(path ...string) bool {
		_, found, _ := unstructured.NestedFieldNoCopy(o.Object, path...)
		return found
	}
	switch {
	case has("spec", "resourceRef"):
		add(o.GroupVersionKind(), "claim")
	case has("spec", "crossplane"), has("spec", "resourceRefs"), has("spec", "claimRef"):
		add(o.GroupVersionKind(), "composite")
	default:
		add(o.GroupVersionKind())
	}

	refs, _, _ := unstructured.NestedSlice(o.Object, "spec", "crossplane", "resourceRefs")
	for _, ref := range refs {
		fields, _ := ref.(map[string]any)
		if gvk := (&unstructured.Unstructured{Object: fields}).GroupVersionKind(); s.kinds[gvk].Name == "" {
			add(gvk)
		}
	}
}

// objectPath captures an apiVersion, and then any namespace, resource and name.
var objectPath = regexp.MustCompile(`^/(?:api|apis/([^/]+))/([^/]+)(?:/namespaces/([^/]+))?(?:/([^/]+))?(?:/([^/]+))?$`)

func (s *APIServer) serve(w http.ResponseWriter, r *http.Request) {
	m := objectPath.FindStringSubmatch(r.URL.Path)
	switch {
	case r.URL.Path == "/version":
		writeJSON(w, map[string]string{})
	case r.URL.Path == "/api":
		writeJSON(w, metav1.APIVersions{Versions: []string{"v1"}})
	case r.URL.Path == "/apis":
		writeJSON(w, s.groups())
	case strings.HasPrefix(r.URL.Path, "/openapi/v3"):
		s.serveSchemas(w, strings.TrimPrefix(r.URL.Path, "/openapi/v3"))
	case m == nil:
		writeStatus(w, http.StatusNotFound)
	case m[4] == "":
		list := metav1.APIResourceList{GroupVersion: path.Join(m[1], m[2])}
		for gvk, resource := range s.kinds {
			if gvk.GroupVersion().String() == list.GroupVersion {
				list.APIResources = append(list.APIResources, resource)
			}
		}
		writeJSON(w, list)
	default:
		s.serveObjects(w, r, path.Join(m[1], m[2]), m[3], m[4], m[5])
	}
}

func (s *APIServer) groups() metav1.APIGroupList {
	versions := map[string][]metav1.GroupVersionForDiscovery{}
	for gvk := range s.kinds {
		if v := (metav1.GroupVersionForDiscovery{GroupVersion: gvk.GroupVersion().String(), Version: gvk.Version}); gvk.Group != "" && !slices.Contains(versions[gvk.Group], v) {
			versions[gvk.Group] = append(versions[gvk.Group], v)
		}
	}
	var list metav1.APIGroupList
	for name, all := range versions {
		list.Groups = append(list.Groups, metav1.APIGroup{Name: name, Versions: all, PreferredVersion: all[0]})
	}
	return list
}

func (s *APIServer) serveObjects(w http.ResponseWriter, r *http.Request, apiVersion, namespace, resource, name string) {
	byLabel, errLabel := labels.Parse(r.URL.Query().Get("labelSelector"))
	byField, errField := fields.ParseSelector(r.URL.Query().Get("fieldSelector"))
	if errLabel != nil || errField != nil {
		writeStatus(w, http.StatusBadRequest)
		return
	}
	items := []map[string]any{}
	for _, o := range s.objects {
		eventType, _, _ := unstructured.NestedString(o.Object, "type")
		uid, _, _ := unstructured.NestedString(o.Object, "involvedObject", "uid")
		if o.GetAPIVersion() == apiVersion && s.kinds[o.GroupVersionKind()].Name == resource &&
			(namespace == "" || o.GetNamespace() == namespace) && (name == "" || o.GetName() == name) &&
			byLabel.Matches(labels.Set(o.GetLabels())) && byField.Matches(fields.Set{"type": eventType, "involvedObject.uid": uid}) {
			items = append(items, o.Object)
		}
	}
	switch {
	case name == "":
		writeJSON(w, map[string]any{"apiVersion": "v1", "kind": "List", "items": items})
	case len(items) == 0:
		writeStatus(w, http.StatusNotFound)
	case wantsMetadata(r):
		writeJSON(w, map[string]any{"apiVersion": "meta.k8s.io/v1", "kind": "PartialObjectMetadata", "metadata": items[0]["metadata"]})
	default:
		writeJSON(w, items[0])
	}
}

// serveSchemas serves the index, or one document, of the first version of each CRD among the objects.
func (s *APIServer) serveSchemas(w http.ResponseWriter, document string) {
	index, schemas := map[string]any{}, map[string]any{}
	for _, crd := range s.objects {
		versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
		if crd.GetKind() != "CustomResourceDefinition" || len(versions) == 0 {
			continue
		}
		version, _ := versions[0].(map[string]any)
		group, _, _ := unstructured.NestedString(crd.Object, "spec", "group")
		kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "kind")
		key := fmt.Sprintf("apis/%s/%s", group, version["name"])
		index[key] = map[string]string{"serverRelativeURL": "/openapi/v3/" + key}
		if root, found, _ := unstructured.NestedMap(version, "schema", "openAPIV3Schema"); found && document == "/"+key {
			root["x-kubernetes-group-version-kind"] = []any{map[string]any{"group": group, "version": version["name"], "kind": kind}}
			schemas[kind] = root
		}
	}
	writeJSON(w, map[string]any{"paths": index, "components": map[string]any{"schemas": schemas}})
}

func writeStatus(w http.ResponseWriter, code int) {
	w.WriteHeader(code)
	writeJSON(w, metav1.Status{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "Status"}, Status: metav1.StatusFailure, Code: int32(code), Message: http.StatusText(code)})
}

func writeJSON[T any](w http.ResponseWriter, v T) {
	_ = json.NewEncoder(w).Encode(v) // The client reports a broken response.
}
