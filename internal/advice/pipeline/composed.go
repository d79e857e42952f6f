package pipeline

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Composed is a resource that a step composes.
type Composed struct {
	// Resource has as much as the step's input states, which may be neither a name nor a type, unless it is live.
	readiness.Resource

	isLive bool

	// step is the index of that step, in what Pipeline.Resources returns.
	step int

	// HasOwnVerdict is true if the author has said in the step when it is ready, or that it never is.
	HasOwnVerdict bool

	annotation ReadyAnnotation

	isAlwaysListed bool
	document       string
}

// IsCertain is true if the step composes it every time, and its input shows all that the step says of its readiness.
func (c Composed) IsCertain() bool {
	return c.isAlwaysListed || c.document != "" && showsAllItsAnnotations(c.document, c.Name)
}

// Composed returns what the step composes, as far as its input shows.
func (e Effects) Composed() []Composed {
	var all []Composed
	for _, name := range e.EntryNames(func(entry Entry) bool { return entry.Base != nil }) {
		entry := e.Entries[name]
		r := readiness.Resource{Name: name, Observed: entry.Base}
		all = append(all, Composed{Resource: r, HasOwnVerdict: entry.HasChecks, isAlwaysListed: !entry.IsConditional})
	}
	for _, o := range e.Outputs {
		if o.sample != nil {
			all = append(all, o.Composed())
		}
	}
	if len(all) == 0 && e.Composes != No {
		return []Composed{anyOutput.Composed()}
	}
	return all
}

// WithLive returns a copy that also knows some live resources. They show what an input may not: a computed type or name, and labels.
func (p *Pipeline) WithLive(resources []readiness.Resource) *Pipeline {
	type identity struct {
		object.Type

		name string
	}
	knowing, seen := *p, map[identity]bool{}
	knowing.live = nil
	for _, r := range resources {
		if id := (identity{r.Type(), r.Name}); !seen[id] && r.Observed != nil {
			// Whether it is decided or held today says nothing of what a policy selects.
			seen[id], r.Decided, r.HeldByCheck = true, false, false
			for _, writer := range p.WritersOf(r) {
				knowing.live = append(knowing.live, Composed{Resource: r, isLive: true, step: writer})
			}
		}
	}
	return &knowing
}

func (p *Pipeline) writesALiveResource(step int) bool {
	return slices.ContainsFunc(p.live, func(c Composed) bool { return c.step == step })
}

// Resources returns all that the steps compose. Each is the live object, if we have that.
func (p *Pipeline) Resources() []Composed {
	var all []Composed
	isNamed := map[string]bool{}
	for i, s := range p.Steps {
		for _, c := range s.Composed() {
			c.step = i
			c = p.asLive(c)
			isNamed[c.Name] = isNamed[c.Name] || c.isLive
			all = append(all, c)
		}
	}
	for _, c := range p.live {
		if isNamed[c.Name] {
			continue
		}
		if c.step != NoWriter {
			c.HasOwnVerdict = p.Steps[c.step].annotates(c.Resource)
		}
		all = append(all, c)
	}
	return all
}

// asLive adds the live object, if there is one of that name and kind. What the input states is then the desired one.
func (p *Pipeline) asLive(c Composed) Composed {
	for _, live := range p.live {
		if live.Name == c.Name && (!c.Type().IsValid() || c.Type().GroupKind() == live.Type().GroupKind()) {
			c.Desired, c.Observed, c.isLive = c.Observed, live.Observed, true
			break
		}
	}
	return c
}
