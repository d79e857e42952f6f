package why

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A podState says why a Pod doesn't run. The reason is empty for one that is Ready, done or being deleted.
type podState struct {
	reason, message string

	// isError is false for a Pod that may only be starting.
	isError, hasEnded bool
}

func stateOfPod(pod *object.Object) podState {
	status, scheduled := object.Struct(pod, "status"), object.FindCondition(pod, "PodScheduled")
	phase := cmp.Or(object.String(status, "phase"), "Pending")
	if object.IsReady(pod) || phase == "Succeeded" || object.IsBeingDeleted(pod) {
		return podState{}
	}

	state := stateOfContainers(pod, phase == "Failed")
	switch reason := object.String(status, "reason"); {
	case reason != "":
		state = podState{reason: text.Word(reason), message: object.String(status, "message"), isError: true}
	case scheduled.Status == "False":
		state = podState{reason: text.Word(cmp.Or(scheduled.Reason, "NotScheduled")), message: scheduled.Message, isError: true}
	case state.reason == "":
		state = podState{reason: text.Word(phase) + ", and not Ready", message: object.FindCondition(pod, "Ready").Message}
	}
	state.hasEnded = phase == "Failed"
	return state
}

// stateOfContainers is that of the first container with an error, or else of the first that is still starting.
func stateOfContainers(pod *object.Object, podHasEnded bool) podState {
	var ofInit, ofApp, ofSidecars []podState
	for container := range object.Objects(pod, "status", "initContainerStatuses") {
		if !isSidecar(pod, object.String(container, "name")) {
			ofInit = append(ofInit, stateOfInitContainer(container))
		} else if !podHasEnded {
			// A sidecar ends with any exit code when its Pod ends.
			ofSidecars = append(ofSidecars, stateOfSidecar(container))
		}
	}
	for container := range object.Objects(pod, "status", "containerStatuses") {
		ofApp = append(ofApp, stateOfContainer(container))
	}

	var starting podState
	for _, state := range slices.Concat(ofInit, ofApp, ofSidecars) {
		if state.isError {
			return state
		}
		starting = cmp.Or(starting, state)
	}
	return starting
}

// isSidecar is true for an init container that runs beside the app.
func isSidecar(pod *object.Object, name string) bool {
	hasName := func(container *object.Object) bool { return object.String(container, "name") == name }
	return object.String(object.Find(pod, hasName, "spec", "initContainers"), "restartPolicy") == "Always"
}

func stateOfInitContainer(container *object.Object) podState {
	state := stateOfContainer(container)
	if state.reason == "" && object.Has(container, "state", "running") {
		state.reason = "init container " + text.Quote(object.String(container, "name")) + " has not finished"
	}
	return state
}

func stateOfSidecar(container *object.Object) podState {
	state := stateOfContainer(container)
	if state.reason == "" && object.Has(container, "state", "running") && isFalse(object.Field(container, "started")) {
		state.reason = "sidecar " + text.Quote(object.String(container, "name")) + " has not passed its startup probe"
	}
	return state
}

// stateOfContainer leaves out the message of one that has ended, which may be the end of its log.
func stateOfContainer(container *object.Object) podState {
	var (
		state   podState
		reasons []string
	)
	if waiting := object.String(container, "state", "waiting", "reason"); waiting != "" && waiting != "PodInitializing" {
		reasons = append(reasons, "waits with "+text.Word(waiting))
		state.isError = waiting != "ContainerCreating"
	}
	ending := cmp.Or(object.Struct(container, "state", "terminated"), object.Struct(container, "lastState", "terminated"))
	if code := object.Number(ending, "exitCode"); code != 0 && !object.Field(container, "ready").Bool() {
		reason := cmp.Or(object.String(ending, "reason"), "Error")
		reasons = append(reasons, fmt.Sprintf("last ended with %s, exit code %.0f", text.Word(reason), code))
		state.isError = true
	}
	if len(reasons) > 0 {
		state.reason = "container " + text.Quote(object.String(container, "name")) + " " + strings.Join(reasons, ", and ")
		state.message = object.String(container, "state", "waiting", "message")
	}
	return state
}

func isFalse(v object.Value) bool {
	return v.Kind() == object.BoolKind && !v.Bool()
}
