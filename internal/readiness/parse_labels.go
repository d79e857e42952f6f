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
func parseLabelSelector(n node) labels.Selector {
	var all []metav1.LabelSelectorRequirement
	for _, name := range n.fields("matchLabels", "matchExpressions") {
		f := n.child(name)
		switch {
		case !f.filled():
		case name == "matchLabels":
			for _, key := range f.keys() {
				e := f.entry(key)
				checkLabelKey(e, key)
				// As expressions they keep their order, so equal inputs give equal selectors.
				all = append(all, metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{parseLabelValue(e)}})
			}
		default:
			for _, e := range f.items() {
				all = append(all, parseExpression(e))
			}
		}
	}
	if n.mistakes.total > 0 {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&metav1.LabelSelector{MatchExpressions: all})
	if err != nil {
		n.failf("%s", text.Quote(err.Error()))
	}
	return selector
}

func parseExpression(n node) metav1.LabelSelectorRequirement {
	if n.fields("key", "operator", "values"); n.value.GetStructValue() == nil {
		return metav1.LabelSelectorRequirement{}
	}
	key, ok := n.child("key").str()
	if ok {
		checkLabelKey(n.child("key"), key)
	}
	o := oneOf(n.child("operator"),
		metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn, metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist)

	var values []string
	list := n.child("values")
	if object.IsSet(list.value) {
		for _, v := range list.items() {
			values = append(values, parseLabelValue(v))
		}
	}
	switch {
	case object.IsSet(list.value) && list.value.GetListValue() == nil:
	case (o == metav1.LabelSelectorOpIn || o == metav1.LabelSelectorOpNotIn) && len(values) == 0:
		list.failf("In and NotIn need at least one value")
	case (o == metav1.LabelSelectorOpExists || o == metav1.LabelSelectorOpDoesNotExist) && len(values) > 0:
		list.failf("Exists and DoesNotExist take no values; remove them")
	}
	return metav1.LabelSelectorRequirement{Key: key, Operator: o, Values: values}
}

func checkLabelKey(n node, key string) {
	if len(content.IsLabelKey(key)) > 0 {
		n.failf("%s is not a label key; %s", text.Quote(key), keyAdvice)
	}
}

func parseLabelValue(n node) string {
	s, _ := n.str()
	if len(content.IsLabelValue(s)) > 0 {
		n.failf("%s is not a label value; use at most 63 letters, digits, -, _ and . without *, starting and ending with a letter or digit", text.Quote(s))
	}
	return s
}
