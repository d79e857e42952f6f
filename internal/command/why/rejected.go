package why

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/command/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// Crossplane tells of a resource that it can't apply on the XR, by its name in the Composition. An absent resource doesn't
// show that name. This file works out which resource is meant, and leaves the news with the XR if that is not certain.

func (it *item) findUnsyncedChildren() {
	var live []string
	for _, child := range it.children {
		if child.node.Object != nil {
			child.listedName = object.ResourceName(child.node.Object)
			live = append(live, child.listedName)
		}
	}
	it.unsynced = diagnosis.ReadUnsyncedList(it.node.Object, live, len(it.children)-len(live))
	for _, child := range it.children {
		if child.node.Object == nil {
			child.listedName, child.isUnsynced = it.unsynced.NameOfTheAbsent, it.unsynced.HasAllAbsent
		} else {
			child.isUnsynced = it.unsynced.Has(child.listedName)
		}
	}
}

// cannotApply captures the quoted name of a resource in the Composition, and then the API server's error.
var cannotApply = regexp.MustCompile(`(?s)^(?:cannot compose resources: )?cannot apply composed resource ` + quoted + `:? (.*)`)

// passOnWarning gives one of an XR's Warnings to the missing or unsynced resource that it is about, and reports whether it did.
func (it *item) passOnWarning(e cluster.Event) bool {
	m := cannotApply.FindStringSubmatch(e.Message)
	if m == nil {
		return false
	}
	name, err := strconv.Unquote(m[1])
	if err != nil {
		return false
	}

	meant := it.childrenThat(func(child *item) bool { return child.listedName == name })
	if len(meant) == 0 {
		meant = it.childrenThat(func(child *item) bool { return isTheSubjectOf(m[2], child.node) })
	}
	if len(meant) != 1 || !meant[0].isMissing() && !meant[0].isUnsynced {
		return false
	}
	meant[0].isUnsynced = meant[0].isUnsynced || it.unsynced.Has(name)
	meant[0].xrWarnings.add(e, 1)
	return true
}

// isTheSubjectOf is true if the API server's error refuses an object of this kind and name. Any other quoted word may be a namespace.
func isTheSubjectOf(apiError string, n *cluster.Node) bool {
	name := " " + strconv.Quote(n.Ref.Name)
	return strings.HasPrefix(apiError, n.Ref.GroupKind().String()+name+" is invalid") ||
		strings.HasPrefix(apiError, n.Resource.String()+name+" is forbidden")
}

func (it *item) childrenThat(test func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Clone(it.children), func(child *item) bool { return !test(child) })
}
