package diagnosis

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestReadsCrossplanesListOfUnreadyResources(t *testing.T) {
	const synced, aToF = `status: "True"`, "a|b|c|d|e|f"
	letters := map[report]string{notReported: "?", reportedReady: "r", reportedUnready: "U", xrIsReady: "x"}
	for name, tc := range map[string]struct{ ready, synced, names, want string }{
		"Ready":                           {`status: "True"`, `status: "False"`, aToF, "xxxxxx"},
		"one":                             {`message: "Unready resources: b"`, synced, aToF, "rUrrrr"},
		"two":                             {`message: "Unready resources: b, d"`, synced, aToF, "rUrUrr"},
		"three":                           {`message: "Unready resources: a, c, and e"`, synced, aToF, "UrUrUr"},
		"more":                            {`message: "Unready resources: a, c, d, and 1 more"`, synced, aToF, "UrUU??"},
		"beside a rejected resource":      {`message: "Unready resources: b"`, `message: "Unsynced resources: b"`, aToF, "rUrrrr"},
		"the same before 1.20":            {`message: "Unready resources: b"`, `message: "Invalid resources: b"`, aToF, "rUrrrr"},
		"from before the pipeline failed": {`message: "Unready resources: b"`, "message: cannot compose", aToF, "??????"},
		"held by a step":                  {`status: "False"`, synced, aToF, "??????"},
		"a name that we can't match":      {`message: "Unready resources: b, resource 1"`, synced, aToF, "?U????"},
		"a resource with no name":         {`message: "Unready resources: b"`, synced, "a|b|", "rU?"},
		"a name with a comma":             {`message: "Unready resources: a, b"`, synced, "a|b|a, b", "???"},
		"a name like the count":           {`message: "Unready resources: 1, 2, and 3 more"`, synced, "1|2|3 more|a", "UUUr"},
	} {
		t.Run(name, func(t *testing.T) {
			g := Group{XR: testkit.Object("status: {conditions: [{type: Ready, " + tc.ready + "}, {type: Synced, " + tc.synced + "}]}")}
			for name := range strings.SplitSeq(tc.names, "|") {
				g.Resources = append(g.Resources, Resource{Resource: readiness.Resource{Name: name, Observed: testkit.Object(fmt.Sprintf("metadata: {annotations: {crossplane.io/composition-resource-name: %q}}", name))}})
			}
			got := ""
			for name := range strings.SplitSeq(tc.names, "|") {
				got += letters[readUnreadyList(g).report(name)]
			}
			if got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
	}
}
