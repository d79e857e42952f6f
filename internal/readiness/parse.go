package readiness

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// MaxRules is the most rules and exclusions, together, in one input.
const MaxRules = 1000

var (
	inputFields    = []string{"apiVersion", "kind", "metadata", "autoDetect", "resources", "exclude", "ttl"}
	selectorFields = []string{"apiVersion", "kind", "name", "metadataName", "namespace", "labelSelector", "annotations"}
	ruleFields     = slices.Concat(selectorFields, []string{"when"})
)

// Parse validates a v1beta1.Input, which may be nil, and applies its defaults; a
// cluster does neither. The error lists the mistakes, in the same words each time.
func Parse(input *structpb.Struct) (*Policy, error) {
	if input == nil {
		input = &structpb.Struct{}
	}
	p := &Policy{}
	root := node{value: structpb.NewStructValue(input), mistakes: &mistakes{}}

	count := func(name string) int { return len(object.Field(input, name).GetListValue().GetValues()) }
	if n := count("resources") + count("exclude"); n > MaxRules {
		root.child("resources").failf("with exclude, has %d rules, and the limit is %d; merge some with * or a label", n, MaxRules)
		return nil, root.mistakes.err()
	}

	for _, name := range root.fields(inputFields...) {
		if n := root.child(name); object.IsSet(n.value) {
			p.parseField(name, n)
		}
	}
	if err := root.mistakes.err(); err != nil {
		return nil, err
	}

	if p.autoDetect == "" {
		p.autoDetect = v1beta1.AutoDetectNone
		if len(p.rules) == 0 {
			p.autoDetect, p.detectsByDefault = v1beta1.AutoDetectKnownKinds, true
		}
	}
	return p, nil
}

func (p *Policy) parseField(name string, n node) {
	switch name {
	case "apiVersion":
		oneOf(n, v1beta1.APIVersion)
	case "kind":
		oneOf(n, v1beta1.Kind)
	case "autoDetect":
		p.autoDetect = oneOf(n, v1beta1.AutoDetectNone, v1beta1.AutoDetectKnownKinds, v1beta1.AutoDetectSchema)
	case "resources":
		p.rules = parseRules(n, ruleFields)
	case "exclude":
		p.exclude = parseRules(n, selectorFields)
	case "ttl":
		p.TTL = parseTTL(n)
	}
}

func parseTTL(n node) time.Duration {
	s, ok := n.str()
	ttl, err := time.ParseDuration(s)
	if ok && (err != nil || ttl < 0) {
		n.failf("is %s; use a duration such as 90s or 5m that is not negative", text.Quote(s))
	}
	return ttl
}

func parseRules(list node, legal []string) []rule {
	var rules []rule
	for _, n := range list.items() {
		r := rule{path: n.path.String(), when: v1beta1.WhenNoConditions}
		before := n.mistakes.total
		names := n.fields(legal...)
		// After a misspelt field, that the rule selects nothing is no news.
		if n.mistakes.total == before && !slices.ContainsFunc(names, func(name string) bool { return name != "when" }) {
			n.failf("has no selecting field; add %s", alternatives(selectorFields))
		}
		for _, name := range names {
			if f := n.child(name); f.filled() {
				r.parseField(name, f)
			}
		}
		rules = append(rules, r)
	}
	return rules
}

func (r *rule) parseField(name string, n node) {
	switch name {
	case "apiVersion":
		r.apiVersion = parseAPIVersion(n)
	case "kind":
		r.kind = parseKind(n)
	case "name":
		r.name = parsePattern(n)
	case "metadataName":
		r.metadataName = parsePattern(n)
	case "namespace":
		r.namespace = parsePattern(n)
	case "labelSelector":
		r.labels = parseLabelSelector(n)
	case "annotations":
		r.annotations = parseAnnotations(n)
	case "when":
		r.when = oneOf(n, v1beta1.WhenNoConditions, v1beta1.WhenNoReadyCondition, v1beta1.WhenExists)
	}
}

func parsePattern(n node) pattern {
	s, _ := n.str()
	return newPattern(s)
}

func parseAPIVersion(n node) pattern {
	s, ok := n.str()
	group, version, versioned := strings.Cut(s, "/")
	if ok && (!madeOf(group, lower+digits+"-.*") || versioned && !madeOf(version, lower+digits+"-*")) {
		n.failf("is %s; use group/version, a group or v1, in lower case; * is the only wildcard", text.Quote(s))
	}
	return newPattern(s)
}

func parseKind(n node) pattern {
	s, ok := n.str()
	if ok && !madeOf(s, letters+digits+"-*") {
		n.failf("is %s; use one kind, of letters, digits and -; * is the only wildcard", text.Quote(s))
	}
	return newPattern(strings.ToLower(s))
}

func parseAnnotations(n node) []annotationPattern {
	var all []annotationPattern
	for _, key := range n.keys() {
		e := n.entry(key)
		// Kubernetes allows as an annotation's key what it allows as a label's, in any case.
		if len(content.IsLabelKey(strings.ToLower(key))) > 0 {
			e.failf("is not an annotation key; %s", keyAdvice)
		}
		all = append(all, annotationPattern{key, parsePattern(e)})
	}
	return all
}
