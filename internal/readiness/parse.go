package readiness

import (
	"slices"
	"time"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// MaxRules is the most rules and exclusions, together, in one input.
const MaxRules = 1000

var inputFields = []string{"apiVersion", "kind", "metadata", "autoDetect", "resources", "exclude", "ttl"}

// A Policy is a valid input with its defaults applied. It is never modified.
type Policy struct {
	// Source is the input, or nil for a step that has none.
	Source *object.Object

	// TTL is the TTL of the response.
	TTL time.Duration

	AutoDetect     v1beta1.AutoDetect
	Rules, Exclude []*Rule

	// DetectsByDefault is true if adding a rule would turn autoDetect off.
	DetectsByDefault bool
}

// Defaults returns the policy of a step with no input.
func Defaults() *Policy {
	return &Policy{AutoDetect: v1beta1.AutoDetectKnownKinds, DetectsByDefault: true}
}

// Parse validates a v1beta1.Input, which may be nil, and applies its defaults; a
// cluster does neither. The error lists the mistakes, in the same words each time.
func Parse(input *object.Object) (*Policy, error) {
	if input == nil {
		return Defaults(), nil
	}
	root := inputValue{value: input.Value(), mistakes: &mistakes{}}
	if n := object.Field(input, "resources").Len() + object.Field(input, "exclude").Len(); n > MaxRules {
		root.child("resources").failf("with exclude, has %d rules, and the limit is %d; merge some with * or a label", n, MaxRules)
		return nil, root.mistakes.err()
	}

	p := &Policy{Source: input}
	for _, name := range root.rejectUnknownFields(inputFields...) {
		if in := root.child(name); object.IsSet(in.value) {
			p.parseField(name, in)
		}
	}
	if err := root.mistakes.err(); err != nil {
		return nil, err
	}

	if p.AutoDetect == "" && len(p.Rules) > 0 {
		p.AutoDetect = v1beta1.AutoDetectNone
	}
	if p.AutoDetect == "" {
		p.AutoDetect, p.DetectsByDefault = v1beta1.AutoDetectKnownKinds, true
	}
	return p, nil
}

func (p *Policy) parseField(name string, in inputValue) {
	switch name {
	case "apiVersion":
		requireOneOf(in, v1beta1.APIVersion)
	case "kind":
		requireOneOf(in, v1beta1.Kind)
	case "autoDetect":
		p.AutoDetect = requireOneOf(in, v1beta1.AutoDetectNone, v1beta1.AutoDetectKnownKinds, v1beta1.AutoDetectSchema)
	case "resources":
		p.Rules = parseRules(in, ruleFieldNames)
	case "exclude":
		p.Exclude = parseRules(in, selectorFieldNames)
	case "ttl":
		p.TTL = parseTTL(in)
	}
}

func parseTTL(in inputValue) time.Duration {
	s, ok := in.requireString()
	ttl, err := time.ParseDuration(s)
	if ok && (err != nil || ttl < 0) {
		in.failf("is %s; use a duration such as 90s or 5m that is not negative", text.Quote(s))
	}
	return ttl
}

func parseRules(list inputValue, legal []string) []*Rule {
	var rules []*Rule
	for in := range list.requireList() {
		rules = append(rules, parseRule(in, legal))
	}
	return rules
}

func parseRule(in inputValue, legal []string) *Rule {
	r := &Rule{Path: in.path.String(), Source: in.value.Object(), When: v1beta1.WhenNoConditions}
	mistakesBefore := in.mistakes.total
	present := in.rejectUnknownFields(legal...)

	// Don't also report an empty rule when its only field was misspelt.
	selects := slices.ContainsFunc(present, func(name string) bool { return slices.Contains(selectorFieldNames, name) })
	if !selects && in.mistakes.total == mistakesBefore {
		in.failf("has no selecting field; add %s", text.Join(selectorFieldNames, "or"))
	}
	for _, f := range ruleFields {
		if !slices.Contains(present, f.name) {
			continue
		}
		if value := in.child(f.name); value.requireNonEmpty() {
			f.parseInto(r, value)
		}
	}
	return r
}
