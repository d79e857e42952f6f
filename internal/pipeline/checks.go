package pipeline

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A failing readiness check of patch-and-transform leaves no verdict, so a later step of ours
// can mark the resource. The server can't see the check. This file finds it in the Composition.

// A checkedResource is one with a check of its own, as far as the Composition shows it.
type checkedResource struct {
	readiness.Resource
	entry

	// step is the index of the step that has the check.
	step int

	// unseenFields are the fields of a rule whose value only the live object will show.
	unseenFields []string

	// mayOptOut is true if it may end up with our annotation, or as a LoadBalancer.
	mayOptOut bool
}

func (p *Pipeline) checkedResources() []checkedResource {
	var all []checkedResource
	for i, s := range p.steps {
		for _, name := range s.effects.entryNames(func(e entry) bool { return e.ownCheck != "" }) {
			if p.writerOf(name) == i {
				all = append(all, p.checkedResource(i, name))
			}
		}
	}
	return all
}

func (p *Pipeline) checkedResource(step int, name string) checkedResource {
	c := checkedResource{Resource: readiness.Resource{Name: name}, entry: p.steps[step].effects.entries[name], step: step}
	var patched []string
	c.Observed, patched = p.sourceOf(name, step)
	mayDiffer := func(path string) bool {
		return slices.ContainsFunc(patched, func(p string) bool { return strings.HasPrefix(p, path) || strings.HasPrefix(path, p+".") })
	}
	for field, unseen := range map[string]bool{
		"apiVersion":    object.TypeOf(c.Observed).APIVersion == "",
		"kind":          object.TypeOf(c.Observed).Kind == "",
		"metadataName":  object.Name(c.Observed) == "" || mayDiffer("metadata.name"),
		"namespace":     object.Namespace(c.Observed) == "" || mayDiffer("metadata.namespace"),
		"labelSelector": mayDiffer("metadata.labels"),
		"annotations":   mayDiffer("metadata.annotations"),
	} {
		if unseen {
			c.unseenFields = append(c.unseenFields, field)
		}
	}
	c.mayOptOut = slices.ContainsFunc(patched, func(p string) bool { return strings.Contains(p, v1beta1.AnnotationReady) }) ||
		object.TypeOf(c.Observed).Kind == "Service" && mayDiffer("spec.type")
	return c
}

// sourceOf returns what the steps up to one state of a resource, and the paths that may end up otherwise.
func (p *Pipeline) sourceOf(name string, step int) (stated *structpb.Struct, patched []string) {
	for _, s := range slices.Backward(p.steps[:step+1]) {
		e := s.effects.entries[name]
		patched = append(patched, e.patched...)
		if e.base != nil {
			return e.base, patched
		}
		if i := slices.IndexFunc(s.effects.outputs, func(o output) bool { return o.is(name) }); i >= 0 {
			t := s.effects.outputs[i].resourceType
			return structOf(map[string]string{"apiVersion": t.APIVersion, "kind": t.Kind}), []string{"metadata", "spec"}
		}
	}
	return &structpb.Struct{}, []string{"metadata", "spec"}
}

func structOf(fields map[string]string) *structpb.Struct {
	o := &structpb.Struct{Fields: map[string]*structpb.Value{}}
	for key, value := range fields {
		o.Fields[key] = structpb.NewStringValue(value)
	}
	return o
}

// selectedBy asks the decision twice: with the unseen fields taken against selecting the resource, and then for it.
func (c checkedResource) selectedBy(p *readiness.Policy) certainty {
	least, most := *p, *p
	least.Rules, least.Exclude = c.thatSurelyApply(p.Rules), c.withoutUnseenFields(p.Exclude)
	most.Rules, most.Exclude = c.withoutUnseenFields(p.Rules), c.thatSurelyApply(p.Exclude)

	v := most.Decide(c.Resource, nil)
	mayBeKnown := slices.Contains(c.unseenFields, "kind") && p.AutoDetect != v1beta1.AutoDetectNone && !v.Excluded()
	switch {
	case least.Decide(c.Resource, nil).Selected() && !c.mayOptOut:
		return surely
	case v.Selected(), mayBeKnown, v.NeedsSchema && !c.readsStatus:
		return perhaps
	}
	return no
}

func (c checkedResource) thatSurelyApply(rules []*readiness.Rule) []*readiness.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r *readiness.Rule) bool {
		return slices.ContainsFunc(c.unseenFields, func(field string) bool { return object.Field(r.Source, field) != nil })
	})
}

func (c checkedResource) withoutUnseenFields(rules []*readiness.Rule) []*readiness.Rule {
	var sources []*structpb.Struct
	for _, r := range rules {
		source := structOf(map[string]string{"name": "*"})
		proto.Merge(source, r.Source)
		for _, field := range c.unseenFields {
			delete(source.Fields, field)
		}
		sources = append(sources, source)
	}
	return parseRules(sources)
}

// parseRules takes rules that are known to be valid.
func parseRules(sources []*structpb.Struct) []*readiness.Rule {
	list := &structpb.ListValue{}
	for _, source := range sources {
		list.Values = append(list.Values, structpb.NewStructValue(source))
	}
	p, err := readiness.Parse(&structpb.Struct{Fields: map[string]*structpb.Value{"resources": structpb.NewListValue(list)}})
	if err != nil {
		return nil
	}
	return p.Rules
}

func (p *Pipeline) lintChecks() []Finding {
	var found []Finding
	for _, c := range p.checkedResources() {
		for _, s := range p.steps[c.step+1:] {
			if s.Policy == nil {
				continue
			}
			selected := c.selectedBy(s.Policy)
			if selected == no {
				continue
			}
			verb := map[certainty]string{surely: "selects ", perhaps: "may select "}[selected]
			message := "it " + verb + text.Quote(c.Name) + ", and would mark it while its readiness check " + c.ownCheck + " in " + p.place(p.steps[c.step]) + " fails."
			fix := diagnosis.RestoreCheck(readiness.ReadFacts(c.Resource), p.autoReadyAfter(c.step, c.Resource).Action)
			found = append(found, s.finding(selected.severity(), OverridesCheck, message, fix))
		}
	}
	return found
}
