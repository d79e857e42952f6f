package diagnosis

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestReadsCrossplanesListOfUnreadyResources(t *testing.T) {
	const synced, aToF = `status: "True"`, "a|b|c|d|e|f"
	letters := map[standing]string{notReported: "?", reportedReady: "r", reportedUnready: "U", xrIsReady: "x"}
	for name, tc := range map[string]struct{ ready, synced, names, want string }{
		"Ready":                           {`status: "True"`, synced, aToF, "xxxxxx"},
		"Ready, but paused":               {`status: "True"`, `status: "False"`, aToF, "??????"},
		"from an older generation":        {`message: "Unready resources: b", observedGeneration: 1`, synced, aToF, "??????"},
		"as many more as there are":       {`message: "Unready resources: a, c, d, and 2 more"`, synced, aToF, "UrUUUU"},
		"one of them may have no name":    {`message: "Unready resources: a, c, d, and 2 more"`, synced, aToF + "|", "UrUU???"},
		"one":                             {`message: "Unready resources: b"`, synced, aToF, "rUrrrr"},
		"two":                             {`message: "Unready resources: b, d"`, synced, aToF, "rUrUrr"},
		"three":                           {`message: "Unready resources: a, c, and e"`, synced, aToF, "UrUrUr"},
		"more":                            {`message: "Unready resources: a, c, d, and 1 more"`, synced, aToF, "UrUU??"},
		"beside a rejected resource":      {`message: "Unready resources: b"`, `message: "Unsynced resources: b"`, aToF, "rUrrrr"},
		"the same before 1.20":            {`message: "Unready resources: b"`, `message: "Invalid resources: b"`, aToF, "rUrrrr"},
		"from before the pipeline failed": {`message: "Unready resources: b"`, "message: cannot compose", aToF, "??????"},
		"held by a step":                  {`status: "False"`, synced, aToF, "??????"},
		"a name that we can't match":      {`message: "Unready resources: b, resource 1"`, synced, aToF, "rUrrrr"},
		"a resource with no name":         {`message: "Unready resources: b"`, synced, "a|b|", "rU?"},
		"a name with a comma":             {`message: "Unready resources: a, b"`, synced, "a|b|a, b", "???"},
		"a name like the count":           {`message: "Unready resources: 1, 2, and 3 more"`, synced, "1|2|3 more|a", "UUUr"},
	} {
		t.Run(name, func(t *testing.T) {
			g := Group{XR: testkit.Object("{metadata: {generation: 2}, status: {conditions: [{type: Ready, " + tc.ready + "}, {type: Synced, " + tc.synced + "}]}}")}
			for name := range strings.SplitSeq(tc.names, "|") {
				g.Resources = append(g.Resources, Resource{Resource: readiness.Resource{Name: name, Observed: testkit.Object(fmt.Sprintf("metadata: {annotations: {crossplane.io/composition-resource-name: %q}}", name))}})
			}
			got := ""
			for name := range strings.SplitSeq(tc.names, "|") {
				got += letters[readUnreadyList(g).standingOf(name)]
			}
			if got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}

func TestStatesAddUp(t *testing.T) {
	var (
		loop    = steps.Template(steps.NameLine + "{{ .name }}\n")
		usual   = []string{loop, steps.Auto, steps.Ours}
		then    = func(step string) []string { return append(slices.Clone(usual), step) }
		failing = bucket + ", " + isUnready
	)
	const role, mayBeStarting = "apiVersion: rbac.authorization.k8s.io/v1, kind: Role", widget + ", status: {phase: x}"
	// The list names a, b and c. The objects are x, y and z.
	for name, tc := range map[string]struct {
		each         []string
		objects      [3]string
		more, absent int
		want         string
	}{
		"the count is accounted for":        {usual, [3]string{failing, role, role}, 1, 0, "Waiting Ready Ready"},
		"it is not":                         {usual, [3]string{failing, role, role}, 2, 0, "Waiting Unknown Unknown"},
		"a missing resource may be meant":   {usual, [3]string{failing, role, role}, 2, 1, "Waiting Ready Ready"},
		"an unknown one may be meant":       {usual, [3]string{mayBeStarting, role, role}, 1, 0, "Unknown Ready Ready"},
		"or one that a later step writes":   {then(steps.Template(steps.NameLine + "y{{ .n }}")), [3]string{mayBeStarting, role, role}, 1, 0, "Unknown Unknown Ready"},
		"that step has written none":        {then(loop), [3]string{failing, role, role}, 1, 0, "Waiting Ready Ready"},
		"a later step names one":            {then(steps.Template("{{ if .a }}" + steps.NameLine + "z\n{{ end }}")), [3]string{failing, failing, role}, 3, 0, "Waiting Waiting Stuck"},
		"one that may have skipped it":      {then(steps.Template("{{ if .a }}" + steps.NameLine + "z\n{{ end }}")), [3]string{failing, failing, role}, 2, 0, "Waiting Waiting Unknown"},
		"a later step may compute its name": {then(loop), [3]string{failing, failing, role}, 3, 0, "Waiting Waiting Unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			ready := fmt.Sprintf(`{type: Ready, message: "Unready resources: a, b, c, and %d more"}`, tc.more)
			g := Group{Pipeline: read(tc.each...), XR: testkit.Object(`status: {conditions: [{type: Synced, status: "True"}, ` + ready + "]}"), Absent: 3 + tc.absent}
			for i, name := range []string{"x", "y", "z"} {
				r := live(tc.objects[i], "metadata: {annotations: {crossplane.io/composition-resource-name: '"+name+"'}}")
				r.Name = name
				g.Resources = append(g.Resources, Resource{Resource: r})
			}
			var got []string
			for _, d := range Assess(Knowledge{CanReadAnySchema: true}, g)[0] {
				got = append(got, string(d.State()))
			}
			if strings.Join(got, " ") != tc.want {
				t.Errorf("got %s", got)
			}
		})
	}
}
