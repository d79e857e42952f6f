package readiness

import (
	"strconv"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/structpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/json"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// FuzzParse checks that an input either gets one short, inert and stable
// message, or means what it means to Kubernetes' own strict decoder.
func FuzzParse(f *testing.F) {
	add := func(input string) {
		b, err := testkit.Struct(input).MarshalJSON()
		testkit.Must(f, err)
		f.Add(b)
	}
	for _, tc := range badInputs {
		add(tc.input)
	}
	add(`{autoDetect: Schema, ttl: 5m, exclude: [{metadataName: "a*", namespace: b}], resources: [{apiVersion: "a/*", kind: A, annotations: {a: b}, when: Exists}]}`)
	add(rules(`{kind: A, readyConditions: [B, "*/C"]}`))
	add(labelRule("matchLabels: {a: b}, matchExpressions: [{key: c, operator: NotIn, values: [d]}, {key: a, operator: Exists}]"))

	f.Fuzz(func(t *testing.T, source []byte) {
		input := &structpb.Struct{}
		if input.UnmarshalJSON(source) != nil {
			return
		}
		p, err := Parse(object.From(input))
		if err == nil {
			compareWithKubernetes(t, p, input)
			return
		}
		message := err.Error()
		if _, again := Parse(object.From(input)); again == nil || again.Error() != message {
			t.Errorf("two answers: %v and %v", err, again)
		}
		if len(message) > text.MaxMessage || strings.ContainsFunc(message, func(r rune) bool { return !strconv.IsPrint(r) }) {
			t.Errorf("too long or not inert: %q", message)
		}
	})
}

func compareWithKubernetes(t *testing.T, p *Policy, input *structpb.Struct) {
	delete(input.GetFields(), "metadata") // It is ignored, whatever it holds.
	source, err := input.MarshalJSON()
	testkit.Must(t, err)
	var typed v1beta1.Input
	if strict, err := json.UnmarshalStrict(source, &typed); err != nil || len(strict) > 0 || len(typed.Resources) != len(p.Rules) {
		t.Fatalf("accepted %s, which decodes to %+v with %v %v", source, typed, err, strict)
	}
	for i, r := range typed.Resources {
		if r.LabelSelector == nil {
			continue
		}
		want, err := metav1.LabelSelectorAsSelector(r.LabelSelector)
		testkit.Must(t, err)
		got := parseLabelSelector(inputValue{value: object.Field(p.Rules[i].Source, "labelSelector"), mistakes: &mistakes{}})
		for _, set := range []labels.Set{{}, {"a": "b"}, {"a": "b", "c": "d"}, r.LabelSelector.MatchLabels} {
			if want.Empty() || got.Matches(set) != want.Matches(set) {
				t.Errorf("%v and %v differ on %v", got, want, set)
			}
		}
	}
}
