package diagnosis

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// An endlessWait is a healthy state in which a resource may never pass function-auto-ready's check, and the rule that ends it.
type endlessWait struct {
	applies func(live *object.Object) bool
	words   string

	// rule lacks only the resource's name.
	rule v1beta1.Rule
}

var (
	whenItExists      = v1beta1.Rule{When: v1beta1.WhenExists}
	waitsForAnAddress = endlessWait{hasNoAddress, "Some controllers never publish one", v1beta1.Rule{}}
)

// endlessWaits goes by the kind alone, as it is only asked about a type that function-auto-ready checks.
var endlessWaits = map[string]endlessWait{
	"Ingress":               waitsForAnAddress,
	"Service":               waitsForAnAddress,
	"PersistentVolumeClaim": {isPending, "Some storage classes bind only once a Pod uses it", v1beta1.Rule{}},
	"DaemonSet":             {matchesNoNode, "It never passes one that matches no node", v1beta1.Rule{}},
	"StatefulSet":           {isScaledToZero, "It never passes one that is scaled to zero", v1beta1.Rule{}},
	"CronJob":               {hasNotRun, "Its first run may be far off", whenItExists},
	"Job":                   {pipeline.IsSuspended, "A suspended Job never gets that", whenItExists},
	"Deployment": {
		isScaledToZero, "It never passes one that is scaled to zero", v1beta1.Rule{ReadyConditions: []string{"Available"}},
	},
	"HorizontalPodAutoscaler": {
		isScalingDisabled, "That doesn't come while its target is scaled to zero", v1beta1.Rule{ReadyConditions: []string{"AbleToScale"}},
	},
}

// howToEndTheWait is empty unless what function-auto-ready waits for may never come, and the resource shows no sign of a fault.
func (d *Diagnosis) howToEndTheWait() string {
	r := d.Verdict.Resource
	wait, found := endlessWaits[r.Type().Kind]
	if !found || !wait.applies(r.Observed) || d.Verdict.Excluded() || d.hasWarning {
		return ""
	}
	wait.rule.Name = r.Name
	return ". " + wait.words + ". To count it ready without that check, add to resources: " + d.ruleToAdd(wait.rule) + d.inEveryRun()
}

func hasNoAddress(live *object.Object) bool {
	return !pipeline.HasAnAddress(live)
}

func isPending(live *object.Object) bool {
	return object.String(live, "status", "phase") == "Pending"
}

func isScaledToZero(live *object.Object) bool {
	replicas := object.Field(live, "spec", "replicas")
	return object.IsSet(replicas) && replicas.Number() == 0
}

// matchesNoNode is false until the controller has counted the nodes.
func matchesNoNode(live *object.Object) bool {
	return object.IsSet(object.Field(live, "status", "observedGeneration")) && object.Number(live, "status", "desiredNumberScheduled") == 0
}

func isScalingDisabled(live *object.Object) bool {
	return object.FindCondition(live, "ScalingActive").Reason == "ScalingDisabled"
}

func hasNotRun(live *object.Object) bool {
	return object.String(live, "status", "lastScheduleTime") == "" && !pipeline.IsSuspended(live)
}
