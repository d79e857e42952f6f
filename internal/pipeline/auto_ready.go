package pipeline

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// AutoReadyName is the name of the function that comes before ours.
const AutoReadyName = "function-auto-ready"

// An autoReadyCheck is one of function-auto-ready's checks. The commands say what it finds, and the server never marks by it.
type autoReadyCheck struct {
	// needs says what passes tests. Both are empty if the resource only has to exist.
	needs  string
	passes func(live *object.Object) bool

	// never is set if a healthy resource may never have that.
	never *EndlessWait
}

// An EndlessWait is a case that a check may never pass, and the rule that ends it.
type EndlessWait struct {
	applies func(live *object.Object) bool
	Words   string
	Rule    v1beta1.Rule
}

var (
	whenItExists   = v1beta1.Rule{When: v1beta1.WhenExists}
	needsAnAddress = autoReadyCheck{"an address in status.loadBalancer", hasAnAddress, &EndlessWait{hasNoAddress, "Some controllers never publish one", v1beta1.Rule{}}}
)

// autoReadyChecks are the types that function-auto-ready has a check for, from
// v0.6.0. It marks any other type on Ready=True. With FUNCTIONS_DIR, make render
// checks this table against the real function.
var autoReadyChecks = map[object.Type]autoReadyCheck{
	{APIVersion: "v1", Kind: "ConfigMap"}:      {},
	{APIVersion: "v1", Kind: "Namespace"}:      {},
	{APIVersion: "v1", Kind: "Secret"}:         {},
	{APIVersion: "v1", Kind: "Service"}:        {},
	{APIVersion: "v1", Kind: "ServiceAccount"}: {},

	{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"}: needsAnAddress,
	{APIVersion: "v1", Kind: "Pod"}:                       {"Ready=True, or the phase Succeeded", podPasses, nil},
	{APIVersion: "apps/v1", Kind: "ReplicaSet"}:           {"all replicas available", replicaSetPasses, nil},
	{APIVersion: "v1", Kind: "PersistentVolumeClaim"}: {
		"the phase Bound", hasPhase("Bound"), &EndlessWait{hasPhase("Pending"), "Some storage classes bind only once a Pod uses it", v1beta1.Rule{}},
	},
	{APIVersion: "apps/v1", Kind: "DaemonSet"}: {
		"an updated and available Pod on each of its nodes", daemonSetPasses,
		&EndlessWait{matchesNoNode, "It never passes one that matches no node", v1beta1.Rule{}},
	},
	{APIVersion: "apps/v1", Kind: "Deployment"}: {
		"all replicas updated and available", deploymentPasses,
		&EndlessWait{isScaledToZero, "It never passes one that is scaled to zero", v1beta1.Rule{ReadyConditions: []string{"Available"}}},
	},
	{APIVersion: "apps/v1", Kind: "StatefulSet"}: {
		"all replicas updated and ready", statefulSetPasses,
		&EndlessWait{isScaledToZero, "It never passes one that is scaled to zero", v1beta1.Rule{}},
	},
	{APIVersion: "autoscaling/v2", Kind: "HorizontalPodAutoscaler"}: {
		"ScalingActive=True or ScalingLimited=True", autoscalerPasses,
		&EndlessWait{isScalingDisabled, "That doesn't come while its target is scaled to zero", v1beta1.Rule{ReadyConditions: []string{"AbleToScale"}}},
	},
	{APIVersion: "batch/v1", Kind: "CronJob"}: {
		"a latest run that is active or has succeeded, unless it is suspended", cronJobPasses,
		&EndlessWait{hasNotRun, "Its first run may be far off", whenItExists},
	},
	{APIVersion: "batch/v1", Kind: "Job"}: {
		"Complete=True", jobPasses, &EndlessWait{isSuspended, "A suspended Job never gets that", whenItExists},
	},
}

func autoReadyCheckFor(r readiness.Resource) (autoReadyCheck, bool) {
	if r.IsLoadBalancer() {
		return needsAnAddress, true
	}
	check, found := autoReadyChecks[object.TypeOf(r.Observed)]
	return check, found
}

// AfterAutoReady says what function-auto-ready does with a resource, when it has no
// input. The server cannot see its pipeline, and assumes that this came first.
func AfterAutoReady(r readiness.Resource) Treatment {
	others := Treatment{Action: JudgesHealth, Actor: AutoReadyName, ActorMayBeOld: true}
	switch check, found := autoReadyCheckFor(r); {
	case !found:
		others.Action = MarksOnReadyTrue
	case check.passes == nil:
		others.Action = MarksOnExistence
	}
	return others
}

// PassesAutoReady is true if function-auto-ready has a check of health for a resource, and that passes.
func PassesAutoReady(r readiness.Resource) bool {
	check, _ := autoReadyCheckFor(r)
	return check.passes != nil && check.passes(r.Observed)
}

// AutoReadyNeeds says what function-auto-ready waits for and, if that may never come, why.
func AutoReadyNeeds(r readiness.Resource) (needs string, never *EndlessWait) {
	check, _ := autoReadyCheckFor(r)
	if check.never != nil && check.never.applies(r.Observed) {
		never = check.never
	}
	return check.needs, never
}

// AutoReadyCanMark is false for a resource whose kind has no Ready condition, and no check in function-auto-ready.
func (p *Pipeline) AutoReadyCanMark(name string) bool {
	r := readiness.Resource{Name: name}
	for _, s := range p.Steps {
		if base := s.Entries[name].Base; base != nil {
			r.Observed = base
		}
	}
	class := readiness.ReadFacts(r).Kind.Class
	return AfterAutoReady(r).Action != MarksOnReadyTrue || class == readiness.Unlisted || class == readiness.ReportsReady
}
