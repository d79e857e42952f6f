package diagnosis

import (
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An UnsyncedList is what an XR's Synced condition proves of the resources that the API server rejected.
// Crossplane writes it as it does the list of unready ones.
type UnsyncedList struct {
	list unreadyList

	// HasAllAbsent is true if it is so long that it must hold each resource whose name we can't read.
	HasAllAbsent bool

	// NameOfTheAbsent is set if there is just one such resource, and the list names it.
	NameOfTheAbsent string
}

// ReadUnsyncedList takes the names of an XR's live resources, and the number of its others.
func ReadUnsyncedList(xr *object.Object, live []string, absent int) UnsyncedList {
	rejected := object.RejectedResources(xr)
	if rejected == "" {
		return UnsyncedList{}
	}
	l := UnsyncedList{list: parseList(rejected, live, absent)}
	if slices.Contains(live, "") {
		// A name that we don't know may be that of a live resource.
		return l
	}
	ofTheAbsent := slices.DeleteFunc(slices.Clone(l.list.names), func(name string) bool { return slices.Contains(live, name) })
	l.HasAllAbsent = len(ofTheAbsent)+max(0, l.list.more-l.list.tail) == absent
	if absent == 1 && len(ofTheAbsent) == 1 {
		l.NameOfTheAbsent = ofTheAbsent[0]
	}
	return l
}

// Has is true if the list is certain to hold the resource of this name.
func (l UnsyncedList) Has(name string) bool {
	return l.list.standingOf(name) == reportedUnready
}
