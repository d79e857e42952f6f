package readiness

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func TestStuckAndFix(t *testing.T) {
	const (
		byType    = `add to resources: {apiVersion: "example.org/v1", kind: "Widget"`
		keepKinds = " and set autoDetect: KnownKinds"
	)
	other, broad := rules("{name: other}"), rules(`{name: "*"}`)
	cases := map[string]struct {
		input    string
		resource Resource
		fix      string // Empty if the resource is not stuck.
	}{
		"marked":                           {"", live(secret), ""},
		"not observed":                     {"", Resource{Desired: joinObject(widget)}, ""},
		"being deleted":                    {"", live(widget, isDeleting), ""},
		"excluded":                         {"", live(widget, annotation(`"false"`)), ""},
		"unselected, but Ready":            {"", live(widget, isReady), ""},
		"unselected, but unready":          {"", live(widget, isUnready), ""},
		"selected, but unready":            {broad, live(widget, isUnready), ""},
		"broadly selected, but unready":    {broad, live(bucket, isUnready), ""},
		"a bad annotation, but unready":    {"", live(widget, annotation("x"), isUnready), ""},
		"a managed resource being created": {"", live(bucket), ""},
		"a workload starting":              {"", live(statefulSet), ""},
		"a managed resource detected":      {"", live("apiVersion: a.upbound.io/v1, kind: ProviderConfig, spec: {forProvider: {}}"), ""},

		"detection on by default": {"", live(widget), "if it never reports Ready, " + byType + "}" + keepKinds},
		"detection set":           {"autoDetect: Schema", live(widget), "if it never reports Ready, " + byType + "}"},
		"detection off":           {other, live(widget), "if it never reports Ready, " + byType + "}"},
		"a known kind":            {other, live(secret), "set autoDetect: KnownKinds"},
		"a known kind with conditions": {
			other, live(secret, isSynced),
			`to ignore its conditions, add to resources: {apiVersion: "v1", kind: "Secret", when: NoReadyCondition}`,
		},
		"other conditions":      {broad, live(widget, isSynced), "to ignore its conditions, " + byType + ", when: NoReadyCondition}"},
		"unreadable conditions": {broad, live(widget, isGarbled), `to ignore its status, add to resources: {name: "it", when: Exists}`},
		"a managed resource":    {broad, live(bucket), `wait for it or, to ignore its status, add to resources: {name: "it", when: Exists}`},
		"a named managed one":   {rules("{name: it}"), live(bucket, isSynced), `wait for it or, to ignore its status, add to resources: {name: "it", when: Exists}`},
		"a built-in kind":       {broad, live(statefulSet), `wait for it or, to ignore its health, add to resources: {name: "it"}`},
		"a name with a star":    {broad, live(statefulSet, "metadata: {name: db}").called("a*"), `wait for it or, to ignore its health, add to resources: {metadataName: "db"}`},
		"no usable name":        {broad, live(statefulSet).called(strings.Repeat("a", 200)), `wait for it or, to ignore its health, add to resources: {apiVersion: "apps/v1", kind: "StatefulSet"}`},

		"a misspelt annotation":         {"", live(widget, annotation("ture")), "correct it"},
		"an unquoted annotation":        {"", live(widget, annotation("true")), "quote it, or Crossplane drops all of the resource's annotations"},
		"an annotated managed resource": {"", live(bucket, annotation("true")), "remove it"},
	}
	suggested := regexp.MustCompile(`\{.*\}`)
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			p := policy(t, tc.input)
			v := p.Decide(tc.resource, nil)
			if got := Stuck(tc.resource, v); got != (tc.fix != "") {
				t.Fatalf("%v: Stuck() = %v", v, got)
			}
			if tc.fix == "" {
				return
			}
			if got := p.Fix(tc.resource, v); got != tc.fix {
				t.Fatalf("\n got %s\nwant %s", got, tc.fix)
			}
			if rule := suggested.FindString(tc.fix); rule != "" && !policy(t, rules(rule)).Decide(tc.resource, nil).Marked() {
				t.Errorf("the suggested rule %s does not mark the resource", rule)
			}
		})
	}
}

func TestHint(t *testing.T) {
	const intro = "No Ready condition, and not marked ready: "
	known := func(name string) string {
		return fmt.Sprintf("%q: nothing selects it; set autoDetect: KnownKinds.", name)
	}
	var stuck []Resource
	for name := range strings.FieldsSeq("f b e a d c") {
		stuck = append(stuck, live(secret).called(name))
	}
	want := intro + strings.Join([]string{known("a"), known("b"), known("c"), known("d"), "And 2 more."}, " ")
	if diff := cmp.Diff(want, policy(t, "autoDetect: None").Hint(stuck, nil)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestHintSaysWhenCrossplaneSendsNoSchemas(t *testing.T) {
	p, stuck := policy(t, "autoDetect: Schema"), []Resource{live(widget)}
	if got := p.Hint(stuck, nil); !strings.Contains(got, "Crossplane 2.2") {
		t.Errorf("without schemas: %s", got)
	}
	if got := p.Hint(stuck, func(object.Type) *structpb.Struct { return nil }); strings.Contains(got, "Crossplane 2.2") {
		t.Errorf("with schemas: %s", got)
	}
}

func TestHintKeepsAWholeFixWhateverTheNames(t *testing.T) {
	long := strings.Repeat("a", 1000)
	r := live("apiVersion: "+long+"/v1, kind: "+long, isSynced).called("\n\x1b[2J" + strings.Repeat("x", 1<<20))
	got := policy(t, "autoDetect: Schema").Hint(slices.Repeat([]Resource{r}, 3), nil)
	if len(got) > text.MaxMessage || strings.ContainsAny(got, "\n\x1b") || !strings.HasSuffix(got, "when: NoReadyCondition}. And 2 more.") {
		t.Errorf("got %d bytes: %q", len(got), got)
	}
}
