package object

import "strings"

// CompositionLabel names the Composition of a CompositionRevision.
const CompositionLabel = "crossplane.io/composition-name"

// CrossplaneSpec returns the part of an XR's spec that holds Crossplane's own fields: spec.crossplane, or
// spec itself for a v1 XRD. An XRD may use the other place for fields of its own, so go by what Crossplane writes.
func CrossplaneSpec(xr *Object) *Object {
	v1, v2 := Struct(xr, "spec"), Struct(xr, "spec", "crossplane")
	for _, field := range []string{"compositionRevisionRef", "resourceRefs", "compositionRef"} {
		if IsSet(Field(v2, field)) {
			return v2
		}
		if IsSet(Field(v1, field)) {
			return v1
		}
	}
	return v2
}

// CompositionName returns the name of an XR's Composition, or "".
func CompositionName(xr *Object) string {
	return String(CrossplaneSpec(xr), "compositionRef", "name")
}

// RevisionName returns the name of the CompositionRevision that an XR runs, or "".
func RevisionName(xr *Object) string {
	return String(CrossplaneSpec(xr), "compositionRevisionRef", "name")
}

// RevisionNumber returns the number of a CompositionRevision, or 0 for nil.
func RevisionNumber(revision *Object) int {
	return int(Number(revision, "spec", "revision"))
}

// IsUnsynced reports whether an object has the condition Synced=False.
func IsUnsynced(o *Object) bool {
	return FindCondition(o, "Synced").Status == "False"
}

// PipelineRan is false while the pipeline fails or is paused. The Ready condition is then from before that.
func PipelineRan(xr *Object) bool {
	return FindCondition(xr, "Synced").IsTrue() || HasRejectedResources(xr)
}

// HasRejectedResources is true if the XR's Synced condition only lists resources that the API server rejected.
func HasRejectedResources(xr *Object) bool {
	return RejectedResources(xr) != ""
}

// RejectedResources returns that list as Crossplane wrote it, or "".
func RejectedResources(xr *Object) string {
	message := FindCondition(xr, "Synced").Message
	// Crossplane 1.17 to 1.19 write the second.
	for _, prefix := range []string{"Unsynced resources: ", "Invalid resources: "} {
		if list, isList := strings.CutPrefix(message, prefix); isList {
			return list
		}
	}
	return ""
}
