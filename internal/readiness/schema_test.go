package readiness

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestDetectionBySchema(t *testing.T) {
	const on, statusless = "autoDetect: Schema", "{properties: {spec: {}}}"
	var (
		proven   = Verdict{Reason: NoConditions, By: Selection{Source: BySchema}, NeedsSchema: true}
		unproven = Verdict{Reason: NotSelected, NeedsSchema: true}
		unasked  = Verdict{Reason: NotSelected}
	)
	cases := map[string]struct {
		input, schema string
		resource      Resource
		want          Verdict
	}{
		"no status in the schema":  {on, statusless, live(widget), proven},
		"unknown fields in a spec": {on, "{properties: {spec: {x-kubernetes-preserve-unknown-fields: true}}}", live(widget), proven},
		"a null live status":       {on, statusless, live(widget, "status: null"), proven},
		"no schema":                {on, "", live(widget), unproven},
		"no properties":            {on, "{type: object, properties: {}}", live(widget), unproven},
		"a status in the schema":   {on, "{properties: {spec: {}, status: {}}}", live(widget), unproven},
		"unknown fields":           {on, "{properties: {spec: {}}, x-kubernetes-preserve-unknown-fields: true}", live(widget), unproven},
		"additional properties":    {on, "{properties: {spec: {}}, additionalProperties: {}}", live(widget), unproven},
		"a live status":            {on, statusless, live(widget, "status: {}"), unasked},
		"a managed resource":       {on, statusless, live(bucket), unasked},
		"a built-in kind":          {on, statusless, live(statefulSet), unasked},
		"not opted in":             {"autoDetect: KnownKinds", statusless, live(widget), unasked},
		"settled by a rule":        {on + "\n" + rules("{name: it}"), statusless, live(widget), Verdict{Reason: NoConditions, By: Selection{ByRule, &Rule{Path: "resources[0]"}}}},
		"settled by an exclusion":  {on + "\nexclude: [{name: it}]", statusless, live(widget), Verdict{Reason: Excluded, By: Selection{ByRule, &Rule{Path: "exclude[0]"}}}},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			got := policy(t, tc.input).Decide(tc.resource, func(object.Type) *object.Object { return testkit.Object(tc.schema) })
			if got.Reason != tc.want.Reason || got.NeedsSchema != tc.want.NeedsSchema || got.By.name() != tc.want.By.name() {
				t.Errorf("got %+v, want %+v", got, tc.want)
			}
		})
	}
}
