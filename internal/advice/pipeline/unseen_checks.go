package pipeline

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// These are the checks that our step can't see. It marks a resource that it selects whether they pass or not.

// A TemplateCheck is a ready annotation that may leave its resource undecided while the XR should wait.
type TemplateCheck struct {
	// Name is the resource's, and Step that of the template.
	Name, Step string

	// ErasedBy is a later step that erases a "False". Without one, the template itself may withhold the annotation.
	ErasedBy string
}

// TemplateChecks returns those on resources that a policy may select.
func (p *Pipeline) TemplateChecks(policy *readiness.Policy) []TemplateCheck {
	var found []TemplateCheck
	for _, c := range slices.Concat(p.Resources(), p.unnamedAnnotations()) {
		if !c.annotation.isPresent() || Selects(policy, c) == No {
			continue
		}
		check := TemplateCheck{Name: c.Name, Step: p.Steps[c.step].Name}
		if c.annotation.MayBeWithheld {
			found = append(found, check)
		}
		if c.annotation.MayBeWithheld || c.annotation.MayHold {
			if check.ErasedBy = p.eraserOf(c); check.ErasedBy != "" {
				found = append(found, check)
			}
		}
	}
	return found
}

// unnamedAnnotations stand for the ready annotations that we can't tie to a resource, such as those of KCL or a helper.
func (p *Pipeline) unnamedAnnotations() []Composed {
	var all []Composed
	for i, s := range p.Steps {
		for _, o := range s.Outputs {
			if o.sample == nil && o.isPresent() {
				c := o.Composed()
				c.step = i
				all = append(all, c)
			}
		}
	}
	return all
}

// eraserOf names a later step that writes a resource again, and gives it no verdict of the author's. It is "" if there is none.
func (p *Pipeline) eraserOf(c Composed) string {
	start, isComputed := strings.CutSuffix(c.Name, "*")
	for _, s := range p.Steps[c.step+1:] {
		for name, entry := range s.Entries {
			mayBeIt := name == c.Name || (isComputed || c.Name == "") && entry.Base == nil && strings.HasPrefix(name, start)
			if mayBeIt && entry.Action == MarksOnReadyTrue {
				return s.Name
			}
		}
		if s.Entries == nil && s.Names(c.Name) && !s.annotates(c.Resource) {
			return s.Name
		}
	}
	return ""
}

// celTypes returns the types for which a function-auto-ready step has a CEL rule.
func (p *Pipeline) celTypes() []object.Type {
	var keys []string
	for _, s := range p.Steps {
		keys = append(keys, s.celRules.Keys()...)
	}
	var types []object.Type
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		if parts := strings.Split(key, "_"); len(parts) == 3 {
			types = append(types, object.Type{APIVersion: strings.TrimPrefix(parts[0]+"/"+parts[1], "/"), Kind: parts[2]})
		}
	}
	return types
}

// CELTypesSelectedBy returns each type that has a CEL rule, and of which a policy may select a resource.
func (p *Pipeline) CELTypesSelectedBy(policy *readiness.Policy) []object.Type {
	types := p.celTypes()
	if len(types) == 0 {
		return nil
	}
	selected, hasAnyType := map[schema.GroupKind]bool{}, false
	for _, c := range p.Resources() {
		if Selects(policy, c) != No {
			selected[c.Type().GroupKind()] = true
			hasAnyType = hasAnyType || !c.Type().IsValid()
		}
	}
	return slices.DeleteFunc(types, func(t object.Type) bool {
		unseen, _ := anyOutput.Composed().OfType(t)
		return !selected[t.GroupKind()] && (!hasAnyType || Selects(policy, unseen) == No)
	})
}

func (p *Pipeline) mayHaveACELRule(c Composed) bool {
	t := c.Type()
	return slices.ContainsFunc(p.Steps, func(s Step) bool { return s.hasCELRuleFor(t) || s.celRules.Len() > 0 && !t.IsValid() })
}

func (s Step) hasCELRuleFor(t object.Type) bool {
	if s.celRules == nil {
		return false
	}
	gvk := t.GVK()
	return object.Has(s.celRules, gvk.Group+"_"+gvk.Version+"_"+gvk.Kind)
}
