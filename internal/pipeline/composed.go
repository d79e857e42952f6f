package pipeline

import "github.com/crossplane-contrib/function-always-ready/internal/readiness"

// A Composed is a resource that a step's input shows it to compose.
type Composed struct {
	// Resource has as much as the input states, which may be neither a name nor a type.
	readiness.Resource

	// HasOwnVerdict is true if the author has said in the step when it is ready, or that it never is.
	HasOwnVerdict bool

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
			all = append(all, Composed{Resource: o.Resource(), HasOwnVerdict: o.MayMark || o.AlwaysHolds(), document: o.document})
		}
	}
	if len(all) == 0 && e.Composes != No {
		return []Composed{{Resource: anyOutput.Resource()}}
	}
	return all
}
