package pipeline

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// A Composed is a resource that a step's input shows it to compose.
type Composed struct {
	// Resource has as much as the input states, which may be neither a name nor a type.
	readiness.Resource

	// HasOwnVerdict is true if the author has said in the step when it is ready, or that it never is.
	HasOwnVerdict bool
}

// Composed returns what the step composes, as far as its input shows.
func (e Effects) Composed() []Composed {
	var all []Composed
	for _, name := range e.EntryNames(func(entry Entry) bool { return entry.Base != nil }) {
		entry := e.Entries[name]
		all = append(all, Composed{readiness.Resource{Name: name, Observed: entry.Base}, entry.HasChecks})
	}
	for _, o := range e.Outputs {
		if o.sample != nil {
			all = append(all, Composed{readiness.Resource{Name: o.Name(), Observed: o.sample}, o.MayMark || o.AlwaysHolds()})
		}
	}
	if len(all) == 0 && e.Composes != No {
		return []Composed{{Resource: readiness.Resource{Observed: object.From(&structpb.Struct{})}}}
	}
	return all
}
