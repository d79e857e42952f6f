package pipeline

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// effects are what another function's step does, as far as its input shows.
type effects struct {
	// composes is true if the step adds resources.
	composes bool

	// opaque is true if the step may mark resources in a way that we cannot read.
	opaque bool

	// celRules holds function-auto-ready's CEL rules, keyed group_version_Kind.
	celRules *structpb.Struct

	// checks holds what patch-and-transform does with each resource, by name.
	checks map[string]diagnosis.Action

	// annotated lists the resources that may carry a ready annotation.
	annotated []nameGuess
}

// A nameGuess is a resource's name in a template. If the template computes the name,
// only its start is known.
type nameGuess struct {
	start string
	whole bool
}

var anyName = nameGuess{}

func (g nameGuess) matches(name string) bool {
	return name == g.start || !g.whole && strings.HasPrefix(name, g.start)
}

// otherSteps says what all the steps but ours do with a resource.
func (p *Pipeline) otherSteps(r readiness.Resource) diagnosis.OtherSteps {
	var others diagnosis.OtherSteps
	if autoReady := diagnosis.AfterAutoReady(r); p.first(AutoReady) >= 0 {
		others = autoReady
	} else {
		others.AutoReadyWouldCheck = autoReady.Action != diagnosis.MarksOnReadyTrue
	}

	gvk := object.TypeOf(r.Observed).GVK()
	for _, s := range p.steps {
		if action := s.effects.checks[r.Name]; action > others.Action {
			others.Action, others.Actor = action, "a readiness check in "+text.Quote(s.Name)
		}
		if object.Field(s.effects.celRules, gvk.Group+"_"+gvk.Version+"_"+gvk.Kind) != nil {
			others.Action, others.Actor = diagnosis.JudgesHealth, "a CEL rule of "+diagnosis.AutoReady
		}
		if slices.ContainsFunc(s.effects.annotated, func(g nameGuess) bool { return g.matches(r.Name) }) {
			others.AnnotatingStep = s.Name
		}
		if s.effects.opaque {
			others.UnknownStep = s.Name
		}
	}
	return others
}

func effectsOf(f Function, input *structpb.Struct) effects {
	switch f {
	case AutoReady:
		return effects{
			celRules: object.Struct(input, "celHealthCheckCustomization"),
			opaque:   object.IsSet(object.Field(input, "celHealthCheckCustomizationFrom")),
		}
	case patchAndTransform:
		return patchAndTransformEffects(input)
	case goTemplating:
		return goTemplatingEffects(input)
	case kcl:
		return kclEffects(input)
	case unknownFunction:
		// We can't tell whether it composes either, and must raise no false error.
		return effects{opaque: true}
	}
	return effects{}
}

func patchAndTransformEffects(input *structpb.Struct) effects {
	e := effects{checks: map[string]diagnosis.Action{}}
	for _, v := range object.List(input, "resources") {
		resource := v.GetStructValue()
		// Without a base, it only patches what an earlier step composed.
		e.composes = e.composes || object.Struct(resource, "base") != nil

		checks := object.List(resource, "readinessChecks")
		action := diagnosis.MarksOnExistence
		if len(checks) == 0 {
			action = diagnosis.MarksOnReadyTrue
		}
		if slices.ContainsFunc(checks, func(c *structpb.Value) bool { return object.String(c.GetStructValue(), "type") != "None" }) {
			action = diagnosis.JudgesHealth
		}
		e.checks[object.String(resource, "name")] = action
	}
	return e
}

// withNoneCheck returns the resources that patch-and-transform marks because they exist.
func (e effects) withNoneCheck() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.checks)), func(name string) bool { return e.checks[name] != diagnosis.MarksOnExistence })
}

var (
	// readyAnnotation finds either function's annotation outside a comment.
	readyAnnotation = regexp.MustCompile(`(?m)^[^#\n]*(gotemplating\.fn\.crossplane\.io|krm\.kcl\.dev)/ready\b`)

	// templateName finds where a Go template names a resource. It captures the literal
	// start of the name, and the end of the name if that follows at once.
	templateName = regexp.MustCompile(`composition-resource-name["']?:[ \t]*["']?([\w./-]*)(["',}]|[ \t\r]*\n)?|setResourceNameAnnotation\s*(?:"([\w./-]*)(")?)?`)

	documentSeparator = regexp.MustCompile(`(?m)^\s*---`)

	// kclResource finds signs that KCL code makes a resource, and does not just set the XR's status.
	kclResource = regexp.MustCompile(`composition-resource-name|forProvider|\bmetadata(\.\w+)?"?\s*[=:]`)
)

func goTemplatingEffects(input *structpb.Struct) effects {
	if object.Struct(input, "inline") == nil {
		return effects{composes: true, opaque: true}
	}
	templates := []string{object.String(input, "inline", "template")}
	for _, v := range object.List(input, "inline", "templates") {
		templates = append(templates, v.GetStringValue())
	}
	template := strings.Join(templates, "\n---\n")

	e := effects{composes: templateName.MatchString(template)}
	for _, document := range documentSeparator.Split(template, -1) {
		if !readyAnnotation.MatchString(document) {
			continue
		}
		names := templateName.FindAllStringSubmatch(document, -1)
		// A helper template can be included anywhere.
		if len(names) == 0 || strings.Contains(document, `define "`) {
			e.annotated = append(e.annotated, anyName)
		}
		for _, m := range names {
			// Only one of the two ways to name a resource has matched.
			e.annotated = append(e.annotated, nameGuess{start: m[1] + m[3], whole: m[2]+m[4] != ""})
		}
	}
	return e
}

func kclEffects(input *structpb.Struct) effects {
	source, target := object.String(input, "spec", "source"), object.String(input, "spec", "target")
	// Code always assigns something, so anything else is the address of a module.
	inline := strings.Contains(source, "=") && !strings.Contains(strings.Fields(source)[0], "://")
	e := effects{
		composes: target != "XR" && target != "PatchDesired" && (!inline || kclResource.MatchString(source)),
		opaque:   !inline || object.String(input, "spec", "dependencies") != "",
	}
	if readyAnnotation.MatchString(source) {
		e.annotated = []nameGuess{anyName}
	}
	return e
}
