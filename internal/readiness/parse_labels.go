package readiness

import (
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const keyAdvice = "use an exact key such as example.org/tier, without *"

// parseLabelSelector reads a metav1.LabelSelector. It words the mistakes itself
// because Kubernetes' own errors come in map order and at unbounded length.
func parseLabelSelector(in inputValue) labels.Selector {
	var all []metav1.LabelSelectorRequirement
	for _, name := range in.rejectUnknownFields("matchLabels", "matchExpressions") {
		f := in.child(name)
		if !f.requireNonEmpty() {
			continue
		}
		switch name {
		case "matchLabels":
			for _, key := range f.requireKeys() {
				e := f.entry(key)
				checkLabelKey(e, key)
				// As expressions they keep their order, so equal inputs give equal selectors.
				all = append(all, metav1.LabelSelectorRequirement{
					Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{parseLabelValue(e)},
				})
			}
		case "matchExpressions":
			for e := range f.requireList() {
				all = append(all, parseExpression(e))
			}
		}
	}
	if in.mistakes.total > 0 {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: all})
	if err != nil {
		in.failf("%s", text.Quote(err.Error()))
	}
	return selector
}

func parseExpression(in inputValue) metav1.LabelSelectorRequirement {
	in.rejectUnknownFields("key", "operator", "values")
	if in.value.Object() == nil {
		return metav1.LabelSelectorRequirement{}
	}
	key, ok := in.child("key").requireString()
	if ok {
		checkLabelKey(in.child("key"), key)
	}
	operator := requireOneOf(in.child("operator"),
		metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn, metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist)

	var values []string
	list := in.child("values")
	if object.IsSet(list.value) {
		for v := range list.requireList() {
			values = append(values, parseLabelValue(v))
		}
	}
	needsValues := operator == metav1.LabelSelectorOpIn || operator == metav1.LabelSelectorOpNotIn
	takesNone := operator == metav1.LabelSelectorOpExists || operator == metav1.LabelSelectorOpDoesNotExist
	switch {
	case object.IsSet(list.value) && list.value.Kind() != object.ListKind:
		// Its type is reported already.
	case needsValues && len(values) == 0:
		list.failf("In and NotIn need at least one value")
	case takesNone && len(values) > 0:
		list.failf("Exists and DoesNotExist take no values; remove them")
	}
	return metav1.LabelSelectorRequirement{Key: key, Operator: operator, Values: values}
}

func checkLabelKey(in inputValue, key string) {
	if len(content.IsLabelKey(key)) > 0 {
		in.failf("%s is not a label key; %s", text.Quote(key), keyAdvice)
	}
}

func parseLabelValue(in inputValue) string {
	s, _ := in.requireString()
	if len(content.IsLabelValue(s)) > 0 {
		in.failf("%s is not a label value; use at most 63 letters, digits, -, _ and . without *, "+
			"starting and ending with a letter or digit", text.Quote(s))
	}
	return s
}
