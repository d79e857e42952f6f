package readiness

import (
	"k8s.io/apimachinery/pkg/api/validate/content"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	op "k8s.io/apimachinery/pkg/selection"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const keyAdvice = "use an exact key such as example.org/tier, without *"

var operators = map[metav1.LabelSelectorOperator]op.Operator{
	metav1.LabelSelectorOpIn:           op.In,
	metav1.LabelSelectorOpNotIn:        op.NotIn,
	metav1.LabelSelectorOpExists:       op.Exists,
	metav1.LabelSelectorOpDoesNotExist: op.DoesNotExist,
}

// parseLabelSelector reads a metav1.LabelSelector. It words the mistakes itself
// because Kubernetes' own errors come in map order and at unbounded length.
func parseLabelSelector(n node) labels.Selector {
	var all []labels.Requirement
	require := func(key string, o op.Operator, values []string) {
		if n.mistakes.total > 0 {
			return
		}
		r, err := labels.NewRequirement(key, o, values)
		if err != nil {
			n.failf("%s", text.Quote(err.Error()))
			return
		}
		all = append(all, *r)
	}

	for _, name := range n.fields("matchLabels", "matchExpressions") {
		f := n.child(name)
		switch {
		case !f.filled():
		case name == "matchLabels":
			for _, key := range f.keys() {
				e := f.entry(key)
				checkLabelKey(e, key)
				require(key, op.Equals, []string{parseLabelValue(e)})
			}
		default:
			for _, e := range f.items() {
				require(parseExpression(e))
			}
		}
	}
	return labels.NewSelector().Add(all...)
}

func parseExpression(n node) (key string, o op.Operator, values []string) {
	if n.fields("key", "operator", "values"); n.value.GetStructValue() == nil {
		return "", "", nil
	}
	key, ok := n.child("key").str()
	if ok {
		checkLabelKey(n.child("key"), key)
	}
	o = operators[oneOf(n.child("operator"),
		metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn, metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist)]

	list := n.child("values")
	if isSet(list.value) {
		for _, v := range list.items() {
			values = append(values, parseLabelValue(v))
		}
	}
	switch {
	case isSet(list.value) && list.value.GetListValue() == nil:
	case (o == op.In || o == op.NotIn) && len(values) == 0:
		list.failf("In and NotIn need at least one value")
	case (o == op.Exists || o == op.DoesNotExist) && len(values) > 0:
		list.failf("Exists and DoesNotExist take no values; remove them")
	}
	return key, o, values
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
