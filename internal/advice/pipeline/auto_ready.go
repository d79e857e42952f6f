package pipeline

import (
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
)

// AutoReadyName is the name of the function that comes before ours.
const AutoReadyName = "function-auto-ready"

// An autoReadyCheck is one of function-auto-ready's checks. The commands say what it finds, and the server never marks by it.
// The zero check passes any resource that exists.
type autoReadyCheck struct {
	waitsFor string
	passes   func(live *object.Object) bool
}

var addressCheck = autoReadyCheck{"an address in status.loadBalancer", HasAnAddress}

// autoReadyChecks are the types that function-auto-ready has a check for, from
// v0.6.0. It marks any other type on Ready=True. With FUNCTIONS_DIR, make render
// checks this table against the real function.
var autoReadyChecks = map[object.Type]autoReadyCheck{
	{APIVersion: "v1", Kind: "ConfigMap"}:      {},
	{APIVersion: "v1", Kind: "Namespace"}:      {},
	{APIVersion: "v1", Kind: "Secret"}:         {},
	{APIVersion: "v1", Kind: "Service"}:        {},
	{APIVersion: "v1", Kind: "ServiceAccount"}: {},

	{APIVersion: "v1", Kind: "Pod"}:                   {"Ready=True, or the phase Succeeded", podPasses},
	{APIVersion: "v1", Kind: "PersistentVolumeClaim"}: {"the phase Bound", isBound},

	{APIVersion: "apps/v1", Kind: "ReplicaSet"}:  {"all replicas available", replicaSetPasses},
	{APIVersion: "apps/v1", Kind: "DaemonSet"}:   {"an updated and available Pod on each of its nodes", daemonSetPasses},
	{APIVersion: "apps/v1", Kind: "Deployment"}:  {"all replicas updated and available", deploymentPasses},
	{APIVersion: "apps/v1", Kind: "StatefulSet"}: {"all replicas updated and ready", statefulSetPasses},

	{APIVersion: "batch/v1", Kind: "CronJob"}: {"a latest run that is active or has succeeded, unless it is suspended", cronJobPasses},
	{APIVersion: "batch/v1", Kind: "Job"}:     {"Complete=True", jobPasses},

	{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"}:           addressCheck,
	{APIVersion: "autoscaling/v2", Kind: "HorizontalPodAutoscaler"}: {"ScalingActive=True or ScalingLimited=True", autoscalerPasses},
}

func autoReadyCheckFor(r readiness.Resource) (autoReadyCheck, bool) {
	if r.IsLoadBalancer() {
		return addressCheck, true
	}
	check, found := autoReadyChecks[object.TypeOf(r.Observed)]
	return check, found
}

// AutoReadyAction says what function-auto-ready does with a resource, from v0.6.0 and with no input.
func AutoReadyAction(r readiness.Resource) Action {
	check, found := autoReadyCheckFor(r)
	switch {
	case !found:
		return MarksOnReadyTrue
	case check.passes == nil:
		return MarksOnExistence
	}
	return JudgesHealth
}

// PassesAutoReady is true if function-auto-ready has a check of health for a resource, and that passes.
func PassesAutoReady(r readiness.Resource) bool {
	check, _ := autoReadyCheckFor(r)
	return check.passes != nil && check.passes(r.Observed)
}

// AutoReadyWaitsFor describes function-auto-ready's check of a resource's health, if it has one.
func AutoReadyWaitsFor(r readiness.Resource) string {
	check, _ := autoReadyCheckFor(r)
	return check.waitsFor
}

// AutoReadyCanMark is false for a resource whose base is of a kind that has no Ready condition, and no check in function-auto-ready.
func (p *Pipeline) AutoReadyCanMark(name string) bool {
	return p.autoReadyCouldMark(Composed{Resource: p.BaseOf(name)})
}

func (p *Pipeline) autoReadyCouldMark(c Composed) bool {
	return AutoReadyAction(c.Resource) != MarksOnReadyTrue || mayReportReady(c.Resource) || p.mayHaveACELRule(c)
}

// MayReportReady is false for a resource whose base is of a kind that has no Ready condition.
func (p *Pipeline) MayReportReady(name string) bool {
	return mayReportReady(p.BaseOf(name))
}

func mayReportReady(r readiness.Resource) bool {
	f := readiness.ReadFacts(r)
	return f.Kind.Class == readiness.Unlisted || f.GetsReadyCondition()
}

// BaseOf returns a resource as the last entry with a base has it.
func (p *Pipeline) BaseOf(name string) readiness.Resource {
	r := readiness.Resource{Name: name}
	for _, s := range p.Steps {
		if base := s.Entries[name].Base; base != nil {
			r.Observed = base
		}
	}
	return r
}

// The minor versions of function-auto-ready v0 that brought its checks of types, and CEL rules.
const (
	minorWithChecks = 6
	minorWithCEL    = 7
)

// autoReadyMarker says what a function-auto-ready step does with a resource. If
// the installed version is too old to do more, it also returns the one that would.
func (s Step) autoReadyMarker(r readiness.Resource) (marker Marker, newerVersion string) {
	action := AutoReadyAction(r)
	hasCELRule, hasCheck := s.hasCELRuleFor(object.TypeOf(r.Observed)), action != MarksOnReadyTrue

	marker = Marker{Action: MarksOnReadyTrue, Actor: AutoReadyName, MayBeOld: s.version == nil}
	switch {
	case hasCELRule && !s.isOlderThan(minorWithCEL):
		marker.Action = JudgesByCEL
	case hasCheck && !s.isOlderThan(minorWithChecks):
		marker.Action = action
	case hasCELRule:
		newerVersion = "v0.7.0"
	case hasCheck:
		newerVersion = "v0.6.0"
	}
	return marker, newerVersion
}

func (s Step) isOlderThan(minor uint) bool {
	return s.version != nil && s.version.Major() == 0 && s.version.Minor() < minor
}
