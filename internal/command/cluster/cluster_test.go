package cluster

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func connect(t *testing.T, manifests string, faults ...testkit.Fault) (*Client, *testkit.APIServer) {
	server := testkit.NewAPIServer(t, manifests, faults...)
	client, err := Connect(t.Context(), Options{Kubeconfig: server.Kubeconfig, Namespace: "web", limits: testLimits})
	testkit.Must(t, err)
	return client, server
}

// doc is an object in the namespace "web", whose uid is its name. The fields start with any of its metadata.
func doc(apiVersion, kind, name, fields string) string {
	if !strings.HasPrefix(fields, "metadata: {") {
		fields = "metadata: {}, " + fields
	}
	fields = strings.Replace(fields, "metadata: {", "metadata: {namespace: web, name: "+name+", uid: "+name+", ", 1)
	return "---\n{apiVersion: " + apiVersion + ", kind: " + kind + ", " + fields + "}\n"
}

// app is an XR that refers to objects, each given as its apiVersion, kind and name.
func app(name, fields string, refs ...string) string {
	for i, ref := range refs {
		parts := strings.Fields(ref)
		refs[i] = "{apiVersion: " + parts[0] + ", kind: " + parts[1] + ", name: " + parts[2] + "}"
	}
	return doc("example.org/v1", "App", name, strings.TrimPrefix(fields+", spec: {resourceRefs: ["+strings.Join(refs, ", ")+"]}", ", "))
}

func ownedBy(kind, name string) string {
	return "metadata: {ownerReferences: [{kind: " + kind + ", name: " + name + ", uid: " + name + ", controller: true}]}"
}

// outline gives trees as names, with children in brackets, and ^ for a node that is repeated.
func outline(nodes []*Node) string {
	var names []string
	for _, n := range nodes {
		name := n.Ref.Name
		if n.Repeated {
			name += "^"
		}
		if len(n.Children) > 0 {
			name += "(" + outline(n.Children) + ")"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func readShop(t *testing.T, client *Client) *Node {
	root, err := client.Tree(t.Context(), "app", "shop")
	testkit.Must(t, err)
	return root
}

func problemsOf(nodes []*Node) map[string]Problem {
	problems := map[string]Problem{}
	for _, n := range nodes {
		if problems[n.Ref.Name] = n.Problem; (n.Object == nil) != (n.Problem != NoProblem) {
			problems[n.Ref.Name] = -1
		}
	}
	return problems
}

func TestWhyAResourceHasNoObject(t *testing.T) {
	client, _ := connect(t,
		app("shop", "", "v1 ConfigMap ours", "v2 ConfigMap moved", "v1 Secret token", "v1 ConfigMap gone", "v1 ConfigMap a/b", "a.io/v1 Unknown unserved",
			"v1 ConfigMap theirs", "v1 ConfigMap forbidden", "v1 ConfigMap broken", "down.io/v1 Thing silent")+
			doc("v1", "ConfigMap", "ours", ownedBy("App", "shop"))+doc("v1", "ConfigMap", "moved", "")+doc("v1", "Secret", "token", "data: {a: b}")+
			doc("v1", "ConfigMap", "theirs", ownedBy("App", "other"))+doc("down.io/v1", "Thing", "silent", ""),
		testkit.Refuse("/forbidden$", http.StatusForbidden), testkit.Refuse("/broken$|^/apis/down.io/", http.StatusInternalServerError))
	want := map[string]Problem{
		"ours": NoProblem, "moved": NoProblem, "token": NoProblem, "gone": NotFound, "a/b": NotFound, "unserved": TypeNotServed,
		"theirs": ControlledByAnother, "forbidden": Forbidden, "broken": Unreadable, "silent": Unreadable,
	}
	if diff := cmp.Diff(want, problemsOf(readShop(t, client).Children)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestACycleEnds(t *testing.T) {
	client, _ := connect(t, app("shop", "", "example.org/v1 App inner")+app("inner", "", "example.org/v1 App shop"))
	if got := outline([]*Node{readShop(t, client)}); got != "shop(inner(shop^))" {
		t.Errorf("got %s", got)
	}
}

func TestAV1XRDMayHaveItsOwnSpecCrossplane(t *testing.T) {
	client, _ := connect(t, doc("example.org/v1", "App", "shop", "spec: {crossplane: {version: 2}, resourceRefs: [{apiVersion: v1, kind: ConfigMap, name: map}]}"))
	if got := outline([]*Node{readShop(t, client)}); got != "shop(map)" {
		t.Errorf("got %s", got)
	}
}

func TestNamesOfTypes(t *testing.T) {
	client, _ := connect(t, app("shop", "")+doc("plain.io/v1", "App", "shop", "")+doc("v1", "ConfigMap", "shop", "")+
		doc("a.io/v1", "Twin", "shop", "spec: {resourceRefs: []}")+doc("b.io/v1", "Twin", "shop", "spec: {resourceRefs: []}"))
	for name, want := range map[string]string{
		"App": "example.org/v1", "apps.example.org": "example.org/v1", "apps.v1.example.org": "example.org/v1", "twin.b.io": "b.io/v1",
		"twin": `could mean "Twin.a.io" and "Twin.b.io"`, "configmap": "is not a type of XR", "typo": "has no type",
	} {
		root, err := client.Tree(t.Context(), name, "shop")
		if err == nil && root.Ref.APIVersion != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v and error %v", name, root, err)
		}
	}
}

func TestRevisions(t *testing.T) {
	manifests := doc("example.org/v1", "App", "shop", "spec: {crossplane: {compositionRef: {name: a}, compositionRevisionRef: {name: a-1}}}")
	for _, name := range []string{"a-1", "a-3", "a-2", "b-4"} {
		manifests += fmt.Sprintf("---\n{apiVersion: apiextensions.crossplane.io/v1, kind: CompositionRevision, metadata: {name: %s, labels: {%s: %s}}, spec: {revision: %s}}\n",
			name, object.CompositionLabel, name[:1], name[2:])
	}
	for want, faults := range map[string][]testkit.Fault{
		"a-1 a-3": nil,
		"a-1 ":    {testkit.Refuse("/compositionrevisions$", http.StatusForbidden)},
		" ":       {testkit.Refuse("/compositionrevisions", http.StatusForbidden)},
	} {
		client, _ := connect(t, manifests, faults...)
		r := readShop(t, client).Revisions
		if got := object.Name(r.Running) + " " + object.Name(r.Newest); got != want || (r.Error != "") != (r.Running == nil) || (r.ListError != "") != (r.Newest == nil) {
			t.Errorf("got %q, want %q: %+v", got, want, r)
		}
	}
}

func TestScan(t *testing.T) {
	ready, unsynced := testkit.Conditions("Ready=True"), testkit.Conditions("Ready=True", "Synced=False")
	claim := func(name, xr, status string) string {
		return doc("example.org/v1", "Claim", name, "spec: {resourceRef: {apiVersion: example.org/v1, kind: App, name: "+xr+"}}, "+status)
	}
	client, _ := connect(t, app("inner", ownedBy("App", "outer"))+app("outer", "", "example.org/v1 App inner")+app("dropped", ownedBy("App", "outer"))+
		app("fine", ready)+app("claimed", ready)+app("unsynced", unsynced)+app("both", "")+strings.Replace(app("elsewhere", ""), "web", "other", 1)+
		claim("waiting", "outer", "")+claim("alone", "claimed", "")+claim("failing", "both", unsynced)+claim("content", "fine", ready)+
		doc("locked.io/v1", "Locked", "a", "spec: {resourceRefs: []}")+doc("down.io/v1", "Thing", "b", ""),
		testkit.Refuse("/lockeds$", http.StatusForbidden), testkit.Refuse("^/apis/down.io/", http.StatusInternalServerError))
	for all, want := range map[bool]string{
		false: "alone(claimed) failing(both) outer(inner) unsynced dropped; 7 1 [Locked.locked.io] [down.io]",
		true:  "alone(claimed) failing(both) outer(inner) unsynced elsewhere dropped; 8 1 [Locked.locked.io] [down.io]",
	} {
		scan, err := client.Scan(t.Context(), all)
		testkit.Must(t, err)
		if got := fmt.Sprint(outline(scan.Roots), "; ", scan.Total, scan.Unread, scan.Unlisted, scan.SilentGroups); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEventsComeNewestFirst(t *testing.T) {
	event := func(name, fields string) string {
		return doc("v1", "Event", name, "involvedObject: {uid: shop}, type: Warning, reason: "+name+", "+fields)
	}
	const early, late = `"2026-01-01T00:00:00Z"`, `"2026-01-01T00:01:00Z"`
	client, _ := connect(t, app("shop", "")+
		event("series", "eventTime: "+early+", series: {count: 7, lastObservedTime: "+late+"}")+
		event("first", "count: 2, lastTimestamp: "+early)+
		event("second", `message: "(combined from similar events): a", lastTimestamp: `+early)+
		doc("v1", "Event", "normal", "involvedObject: {uid: shop}, type: Normal")+doc("v1", "Event", "other", "involvedObject: {uid: other}, type: Warning"))
	root := readShop(t, client)
	events, err := client.Events(t.Context(), Warning, []*Node{root})
	testkit.Must(t, err)
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	if diff := cmp.Diff([]Event{{"series", "", start.Add(time.Minute), 7}, {"second", "a", start, 0}, {"first", "", start, 2}}, events[root]); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestAWorkloadGetsOnlyItsOwnUnreadyPods(t *testing.T) {
	pod := func(name, fields string) string { return doc("v1", "Pod", name, fields) }
	labelled := func(labels, fields string) string {
		return strings.Replace(fields, "metadata: {", "metadata: {labels: {"+labels+"}, ", 1)
	}
	client, _ := connect(t,
		app("shop", "", "apps/v1 Deployment web", "apps/v1 StatefulSet db", "batch/v1 CronJob report", "batch/v1 Job report-2")+
			doc("apps/v1", "Deployment", "web", "spec: {selector: {matchExpressions: [{key: app, operator: In, values: [web]}]}}")+
			doc("apps/v1", "StatefulSet", "db", "spec: {selector: {}}")+
			doc("batch/v1", "CronJob", "report", "status: {active: [{uid: by-request}]}")+
			doc("batch/v1", "Job", "report-2", "")+
			pod("a", labelled("app: web", ownedBy("ReplicaSet", "web-1")))+
			pod("b", "metadata: {labels: {app: web}}")+
			pod("c", ownedBy("StatefulSet", "db"))+
			pod("d", ownedBy("Job", "report-1"))+
			pod("e", ownedBy("Job", "by-request"))+
			pod("f", ownedBy("Job", "report-2"))+
			pod("ready", labelled("app: web", ownedBy("ReplicaSet", "web-1"))+", "+testkit.Conditions("Ready=True"))+
			pod("canary", labelled("app: web", ownedBy("ReplicaSet", "web-canary-1")))+
			pod("unselected", labelled("app: other", ownedBy("ReplicaSet", "web-2")))+
			pod("job", labelled("app: web", ownedBy("Job", "web-1")))+
			pod("longer-name", ownedBy("Job", "report-init"))+
			pod("unlabelled", ""))
	var got []string
	testkit.Must(t, client.VisitUnreadyPods(t.Context(), readShop(t, client).Children, func(workload *Node, pod *object.Object) {
		got = append(got, workload.Ref.Name+"/"+object.Name(pod))
	}))
	if want := []string{"web/a", "web/b", "db/c", "report/d", "report/e", "report-2/f"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASchemaIsFetchedOnce(t *testing.T) {
	client, server := connect(t, `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: a},
		spec: {group: a.io, names: {kind: A}, versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]}}`)
	before := len(server.Requests())
	for kind, want := range map[string]string{"A": "object", "B": ""} {
		if got := object.String(client.Schema(t.Context(), object.Type{APIVersion: "a.io/v1", Kind: kind}), "type"); got != want {
			t.Errorf("%s: got the type %q", kind, got)
		}
	}
	if asked := server.Requests()[before:]; len(asked) != 1 {
		t.Errorf("got %q, want one document", asked)
	}
}
