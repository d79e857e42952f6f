package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// lintInput returns what is wrong with the input of one of our steps.
func lintInput(s pipeline.Step, fixes fixes) []Finding {
	if s.InputErr != nil {
		return []Finding{invalidInput(s)}
	}

	var found []Finding
	if len(s.Policy.Rules) > 0 && !object.IsSet(object.Field(s.Input, "autoDetect")) {
		found = append(found, about(s, Warning, "KnownKindsOff",
			"the input has rules and no autoDetect, so the known kinds are not marked.", fixes.knownKinds()))
	}
	for _, r := range s.Policy.Rules {
		if r.When == v1beta1.WhenExists && matchesEverything(r) {
			found = append(found, about(s, Warning, "MarksEverything",
				r.Path+" has when: Exists and matches every resource, so the XR is Ready even while they fail.",
				"name the resources that the XR should not wait for"))
		}
	}
	for _, r := range slices.Concat(s.Policy.Rules, s.Policy.Exclude) {
		for _, u := range unmatchableFields {
			if value := object.String(r.Source, u.field); u.value.MatchString(value) {
				found = append(found, about(s, Warning, "RuleMatchesNothing",
					fmt.Sprintf("%s.%s is %s, which matches nothing.", r.Path, u.field, text.Quote(value)), u.fix))
			}
		}
	}
	return found
}

func invalidInput(s pipeline.Step) Finding {
	fix := "correct the input; until then Crossplane changes none of the XR's resources"
	if strings.Contains(object.FlowYAML(s.Source.Value()), "{{") {
		fix = "if the file is a template, render it first"
	}
	return about(s, Error, InvalidInput, strings.TrimSuffix(s.InputErr.Error(), ".")+".", fix)
}

// matchesAnyValue matches the patterns *, ** and, for an apiVersion, */*.
var matchesAnyValue = regexp.MustCompile(`^\*+(/\*+)?$`)

func matchesEverything(r *readiness.Rule) bool {
	for _, field := range r.Source.Keys() {
		if field != "when" && !matchesAnyValue.MatchString(object.String(r.Source, field)) {
			return false
		}
	}
	return true
}

const notARegexp = "* is the only wildcard, so write config-* and not config-.*, and one rule for each alternative"

// unmatchableFields are valid values that no object will match.
var unmatchableFields = []struct {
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

// routeKind matches the kinds of the Gateway API that have their conditions under status.parents.
var routeKind = regexp.MustCompile(`(?i)^(http|grpc|tls|tcp|udp)route$`)

// lintRouteRules finds the rules of one of our steps that wait for a route's conditions, which they can't read.
func lintRouteRules(p *pipeline.Pipeline, ours pipeline.Step) []Finding {
	if ours.Policy == nil {
		return nil
	}
	var routes []*readiness.Facts
	for _, s := range p.Steps {
		for _, c := range s.Composed() {
			if f := readiness.ReadFacts(c.Resource); f.ConditionsElsewhere() != "" {
				routes = append(routes, f)
			}
		}
	}

	var found []Finding
	for _, r := range ours.Policy.Rules {
		namesIt := func(route *readiness.Facts) bool { return r.Matches(route) && r.IsExactFor(route) }
		isForRoutes := namesARouteKind(r) || slices.ContainsFunc(routes, namesIt)
		if isForRoutes && object.Has(r.Source, "readyConditions") {
			found = append(found, about(ours, Warning, "RuleMatchesNothing",
				r.Path+" has readyConditions for a route, which it never marks: a route has its conditions under status.parents.",
				"remove the rule, and "+diagnosis.UseCEL+diagnosis.InEveryRun(p.Runs[pipeline.AutoReady])))
		}
	}
	return found
}

func namesARouteKind(r *readiness.Rule) bool {
	apiVersion, kind := object.String(r.Source, "apiVersion"), object.String(r.Source, "kind")
	if strings.HasPrefix(apiVersion, "gateway.networking.k8s.io") {
		return strings.HasSuffix(strings.ToLower(kind), "route")
	}
	return apiVersion == "" && routeKind.MatchString(kind)
}
