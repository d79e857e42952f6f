package why

import (
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// make e2e tests the command on a live control plane. These cases need functions that it lacks.

const (
	custom = "{step: custom, functionRef: {name: function-of-our-own}}"
	ours   = "{step: ours, functionRef: {name: function-always-ready}}"

	widget = "apiVersion: example.org/v1, kind: Widget"
)

func revision(steps ...string) *structpb.Struct {
	return testkit.Object("spec: {pipeline: [" + strings.Join(steps, ", ") + "]}")
}

// unreadyXR composes objects of these types, which it names a, b, c and so on.
func unreadyXR(unready string, revisions cluster.Revisions, types ...string) *cluster.Node {
	node := func(o *structpb.Struct) *cluster.Node {
		return &cluster.Node{Object: o, Ref: cluster.Ref{Type: object.TypeOf(o)}}
	}
	xr := node(testkit.Object(`{apiVersion: example.org/v1, kind: App, spec: {compositionRef: {name: c}}, status: {conditions: [` +
		`{type: Synced, status: "True"}, {type: Ready, status: "False", message: "Unready resources: ` + unready + `"}]}}`))
	xr.Role, xr.Revisions = cluster.XR, revisions
	for i, t := range types {
		xr.Children = append(xr.Children, node(testkit.Object("{"+t+", metadata: {name: "+string(rune('a'+i))+"}}")))
	}
	return xr
}

func reportOn(xr *cluster.Node) *report {
	noStatus := func(object.Type) *structpb.Struct { return testkit.Object("properties: {spec: {}}") }
	return newReport([]*cluster.Node{xr}, nil, noStatus, time.Time{})
}

func TestAnOldRevisionOfAPipelineWithAnUnknownFunction(t *testing.T) {
	withRule := strings.Replace(ours, "}}", "}, input: {resources: [{kind: Widget}]}}", 1)
	for name, tc := range map[string]struct {
		newest      *structpb.Struct
		says, lacks string
	}{
		"the newest still lacks a rule": {revision(custom, ours), `kind: "Widget"`, "move the XR"},
		"the newest has it":             {revision(custom, withRule), "move the XR", "In Composition"},
	} {
		t.Run(name, func(t *testing.T) {
			rep, out := reportOn(unreadyXR("a", cluster.Revisions{Running: revision(custom), Newest: tc.newest}, widget)), newPage(nil)
			rep.printBody(out)
			rep.printEnding(out)
			if got := out.String(); !strings.Contains(got, tc.says) || strings.Contains(got, tc.lacks) {
				t.Errorf("got:\n%s", got)
			}
		})
	}
}

func TestAClustersTextStaysText(t *testing.T) {
	const hostile = "\x1b[2J\u202e\n"
	xr := unreadyXR(`\e[2J\u202e\n`, cluster.Revisions{Error: hostile})
	xr.Warnings = []*structpb.Struct{testkit.Object(`message: "\e[2J\u202e\n"`)}
	ref := cluster.Ref{Type: object.Type{APIVersion: hostile, Kind: hostile}, Namespace: hostile, Name: hostile}
	for _, problem := range []cluster.Problem{cluster.TypeNotServed, cluster.ControlledByAnother, cluster.Unreadable} {
		xr.Children = append(xr.Children, &cluster.Node{Ref: ref, Problem: problem, Detail: hostile})
	}
	for name, scanSummary := range map[string]string{"a tree": "", "a scan": "done"} {
		t.Run(name, func(t *testing.T) {
			rep, out := reportOn(xr), newPage(nil)
			rep.scanSummary = scanSummary
			rep.printBody(out)
			if got := out.String(); strings.ContainsAny(got, "\x1b\u202e") || !strings.Contains(got, `\x1b[2J\u202e\n`) {
				t.Errorf("got %q", got)
			}
		})
	}
}
