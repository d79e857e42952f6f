package readiness

import (
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// This file answers the commands' questions about an input. The server asks none.

// AutoDetect returns the input's autoDetect, or its default.
func (p *Policy) AutoDetect() v1beta1.AutoDetect {
	return p.autoDetect
}

// UnusedRules returns the rules and exclusions that match no resource, each as its
// path and its YAML.
func (p *Policy) UnusedRules(resources []Resource) []string {
	unused := slices.Concat(p.rules, p.exclude)
	for _, r := range resources {
		f := readFacts(r)
		unused = slices.DeleteFunc(unused, func(r *rule) bool { return r.matches(f) })
	}
	var lines []string
	for _, r := range unused {
		lines = append(lines, r.path+": "+object.FlowYAML(structpb.NewStructValue(r.source)))
	}
	return lines
}

// MarksManagedResourceEarly is true if a managed resource, XR or claim would be marked
// while it is new, only to turn unready when its first condition arrives.
func (p *Policy) MarksManagedResourceEarly(r Resource) bool {
	f := readFacts(r)
	if _, excluded := p.exclusion(f); excluded || !f.managed {
		return false
	}
	early := false
	for _, s := range p.selections(f) {
		if s.source == byRule && s.rule.when == v1beta1.WhenExists {
			return false
		}
		early = early || s.isExactFor(f) && !s.hasReadyConditions()
	}
	return early
}

// MarksTheSameAs is true if two inputs differ only in spelling, order or ttl.
func (p *Policy) MarksTheSameAs(other *Policy) bool {
	return p.autoDetect == other.autoDetect &&
		slices.Equal(normalized(p.rules), normalized(other.rules)) &&
		slices.Equal(normalized(p.exclude), normalized(other.exclude))
}

func normalized(rules []*rule) []string {
	var lines []string
	for _, r := range rules {
		o := proto.CloneOf(r.source)
		o.Fields["when"] = structpb.NewStringValue(string(r.when))
		o.Fields["kind"] = structpb.NewStringValue(strings.ToLower(object.String(o, "kind")))
		o.Fields["apiVersion"] = structpb.NewStringValue(strings.TrimSuffix(object.String(o, "apiVersion"), "/*"))
		slices.SortFunc(object.List(o, "readyConditions"), func(a, b *structpb.Value) int { return strings.Compare(a.GetStringValue(), b.GetStringValue()) })
		lines = append(lines, object.FlowYAML(structpb.NewStructValue(o)))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// A FutileField is a valid field of a rule that no object will match.
type FutileField struct {
	Path, Value, Fix string
}

const notARegexp = "* is the only wildcard, so write config-* and not config-.*, and one rule for each alternative"

var futileValues = []struct {
	field string
	value *regexp.Regexp
	fix   string
}{
	{"apiVersion", regexp.MustCompile(`^core(/|$)`), "the core group has no name, so write v1"},
	{"apiVersion", regexp.MustCompile(`^v([2-9]|\d+(alpha|beta)\d+)$`), "a version needs its group, as in example.org/v1beta1"},
	{"apiVersion", regexp.MustCompile(`^\.`), notARegexp},
	{"name", regexp.MustCompile(`^\^|\$$|\||(^|-)\.\*`), notARegexp},
	{"metadataName", regexp.MustCompile(`^\^|\$$|\||(^|-)\.\*`), notARegexp},
	{"namespace", regexp.MustCompile(`[^a-z0-9*-]`), "a namespace has only lower-case letters, digits and -, and * is the only wildcard"},
}

// FutileFields returns the fields that keep their rule from matching anything.
func (p *Policy) FutileFields() []FutileField {
	var found []FutileField
	for _, r := range slices.Concat(p.rules, p.exclude) {
		for _, futile := range futileValues {
			if value := object.String(r.source, futile.field); futile.value.MatchString(value) {
				found = append(found, FutileField{Path: r.path + "." + futile.field, Value: value, Fix: futile.fix})
			}
		}
	}
	return found
}
