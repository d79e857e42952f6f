package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// An entry is one of the resources of function-patch-and-transform, or of a legacy Composition.
type entry struct {
	// base is nil if the entry only patches what an earlier step composed.
	base *structpb.Struct

	// patched lists the paths in the resource that its patches write.
	patched []string

	// hasChecks is true if it states any readiness check, even the default.
	hasChecks bool

	// ownCheck describes its checks if one is neither None nor the default. Otherwise action does.
	ownCheck string
	action   diagnosis.Action

	// readsStatus is true if such a check reads the status.
	readsStatus bool
}

// UnnamedResource is what Crossplane calls a legacy Composition's resource that has no name.
func UnnamedResource(index int) string {
	return "resource " + strconv.Itoa(index+1)
}

func patchAndTransformEffects(input *structpb.Struct) effects {
	patchSets := map[string][]*structpb.Value{}
	for _, v := range object.List(input, "patchSets") {
		patchSets[object.String(v.GetStructValue(), "name")] = object.List(v.GetStructValue(), "patches")
	}

	e := effects{entries: map[string]entry{}}
	for i, v := range object.List(input, "resources") {
		resource := v.GetStructValue()
		read := readChecks(object.List(resource, "readinessChecks"))
		read.base = object.Struct(resource, "base")
		for _, patch := range object.List(resource, "patches") {
			read.patched = append(read.patched, pathsWrittenBy(patch)...)
			read.patched = append(read.patched, pathsWrittenBy(patchSets[object.String(patch.GetStructValue(), "patchSetName")]...)...)
		}
		if read.base != nil {
			e.composes = surely
		}
		e.entries[cmp.Or(object.String(resource, "name"), UnnamedResource(i))] = read
	}
	return e
}

func pathsWrittenBy(patches ...*structpb.Value) []string {
	var paths []string
	for _, v := range patches {
		patch := v.GetStructValue()
		// Types such as ToCompositeFieldPath and CombineToEnvironment only read the resource.
		if !strings.Contains(object.String(patch, "type"), "To") {
			paths = append(paths, cmp.Or(object.String(patch, "toFieldPath"), object.String(patch, "fromFieldPath")))
		}
	}
	return paths
}

// alwaysSet are fields that every live object has, so that a NonEmpty check of one is a None check.
var alwaysSet = []string{"apiVersion", "kind", "metadata", "metadata.name", "metadata.uid", "metadata.creationTimestamp", "metadata.resourceVersion"}

// readChecks reads checks that must all pass.
func readChecks(checks []*structpb.Value) entry {
	e := entry{hasChecks: len(checks) > 0}
	needsReady := !e.hasChecks
	var own []string
	for _, v := range checks {
		check := v.GetStructValue()
		checkType, path := object.String(check, "type"), object.String(check, "fieldPath")
		condition := cmp.Or(object.String(check, "matchCondition", "type"), "Ready") + "=" + cmp.Or(object.String(check, "matchCondition", "status"), "True")
		switch {
		case checkType == "None", checkType == "NonEmpty" && slices.Contains(alwaysSet, path):
		case checkType == "MatchCondition" && condition == "Ready=True":
			needsReady = true
		case checkType == "MatchCondition":
			own, e.readsStatus = append(own, text.Quote(checkType)+" on "+text.Quote(condition)), true
		default:
			// The value that it looks for is left out, as that may be a Secret's.
			own, e.readsStatus = append(own, text.Quote(checkType)+" on "+text.Quote(path)), e.readsStatus || strings.HasPrefix(path, "status")
		}
	}

	switch {
	case len(own) > 0:
		e.ownCheck = text.Clip(text.Join(own, "and"), text.MaxMessage/2)
	case needsReady:
		e.action = diagnosis.MarksOnReadyTrue
	default:
		e.action = diagnosis.MarksOnExistence
	}
	return e
}

// entryNames returns the sorted names of the entries that pass a test.
func (e effects) entryNames(test func(entry) bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(e.entries)), func(name string) bool { return !test(e.entries[name]) })
}
