package cluster

import (
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// withPages answers a list with the page that its continue token names.
func withPages(resource string, pages map[string]string) testkit.Fault {
	return func(w http.ResponseWriter, r *http.Request) bool {
		page, found := pages[r.URL.Query().Get("continue")]
		if !strings.HasSuffix(r.URL.Path, resource) {
			return false
		}
		if !found {
			return testkit.Refuse("", http.StatusGone)(w, r)
		}
		_, err := w.Write([]byte(page))
		return err == nil
	}
}

func TestAScanKnowsWhenItMissedAPage(t *testing.T) {
	const (
		readyXR = `{"metadata": {"uid": "a"}, "status": {"conditions": [{"type": "Ready", "status": "True"}]}}`
		first   = `{"items": [` + readyXR + `], "kind": "AppList", "metadata": {"continue": "next"}}`
	)
	for name, tc := range map[string]struct {
		pages  map[string]string
		total  int
		missed string
	}{
		"two pages":                {map[string]string{"": first, "next": `{"metadata": {}, "items": [` + readyXR + `]}`}, 2, ""},
		"null for no items":        {map[string]string{"": `{"items": null}`}, 0, ""},
		"the second has expired":   {map[string]string{"": first}, 1, "Gone"},
		"cut short after an item":  {map[string]string{"": `{"items": [` + readyXR}, 1, "cut short"},
		"cut short before a token": {map[string]string{"": `{"items": [` + readyXR + `]`}, 1, "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			client, _ := connect(t, app("shop", ""), withPages("/apps", tc.pages))
			scan, err := client.Scan(t.Context(), false)
			testkit.Must(t, err)
			if scan.Total != tc.total || (scan.Missed == nil) != (tc.missed == "") || !strings.Contains(fmt.Sprint(scan.Missed), tc.missed) {
				t.Errorf("got %+v", scan)
			}
		})
	}
}

func TestASilentGroupMayHideXRsUnlessItIsKubernetesOwn(t *testing.T) {
	for group, mayHide := range map[string]bool{"other.example.org": true, "metrics.k8s.io": false} {
		client, _ := connect(t, app("shop", "")+doc(group+"/v1", "Thing", "a", ""), testkit.Refuse("^/apis/"+group+"/", http.StatusServiceUnavailable))
		scan, err := client.Scan(t.Context(), false)
		if err != nil || (scan.Missed != nil) != mayHide {
			t.Errorf("%s: got %v and %v", group, scan.Missed, err)
		}
	}
}

func TestOnlyTheRunningAndTheNewestRevisionAreKept(t *testing.T) {
	const count, size = 200, 100 << 10
	var items []string
	for i := range count {
		items = append(items, fmt.Sprintf(`{"metadata": {"name": "a-%d"}, "spec": {"revision": %[1]d, "text": %q}}`, i+1, strings.Repeat("a", size)))
	}
	client, _ := connect(t, doc("example.org/v1", "App", "shop", "spec: {crossplane: {compositionRef: {name: a}, compositionRevisionRef: {name: a-1}}}"),
		withPages("/compositionrevisions", map[string]string{"": `{"items": [` + strings.Join(items, ",") + "]}"}))
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heap()
	revisions := readShop(t, client).Revisions
	if kept := heap() - before; kept > count*size/4 || object.Name(revisions.Running) != "a-1" || object.RevisionNumber(revisions.Newest) != count {
		t.Errorf("%d bytes are kept, for %q and %q", kept, object.Name(revisions.Running), object.Name(revisions.Newest))
	}
	runtime.KeepAlive(client)
}
