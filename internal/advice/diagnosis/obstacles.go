package diagnosis

import (
	"slices"
	"sync"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/advice/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/readiness"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// An Obstacle is why a change to our step could make an XR Ready too soon. No command prints the change while there is one.
type Obstacle struct {
	// Problem and Remedy are clauses. The remedy gives no place as lint's fixes do, so that it can't be taken for the change itself.
	Problem, Remedy string
}

// String gives the obstacle in sentences.
func (o Obstacle) String() string {
	return text.Capitalize(o.Problem) + ". " + text.Capitalize(o.Remedy) + "."
}

// Against gives the obstacle in place of a fix. It takes the change, such as "a new run".
func (o Obstacle) Against(change string) string {
	return change + " is not safe yet, as " + o.Problem + ". First " + o.Remedy
}

// These send the reader to the manual.
const (
	seeChecks    = "see docs/pipelines.md in function-always-ready's manual"
	SeeMigrating = "docs/migrating.md in function-always-ready's manual shows how"
)

// Obstacles returns all that stands against the patch.
func (p Patch) Obstacles() []Obstacle {
	obstacles := p.ObstaclesToMoving()
	if p.pipeline.FirstRunning(pipeline.AlwaysReady) == 0 && len(obstacles) == 0 {
		return []Obstacle{{
			p.pipeline.Steps[0].Place() + " is the first step, so it sees no resources",
			"follow lint's finding StepIsFirst",
		}}
	}
	return obstacles
}

// ObstaclesToMoving is Obstacles without the one that our step is first.
func (p Patch) ObstaclesToMoving() []Obstacle {
	if obstacle := inputsInTheWay(p.pipeline); obstacle != nil {
		return []Obstacle{*obstacle}
	}
	policy, err := p.policy()
	if err != nil {
		return []Obstacle{{"the new input would be invalid: " + text.QuoteMessage(err.Error()), "make room for it"}}
	}
	return slices.Concat(
		lostTemplateChecks(p.pipeline, policy),
		lostCELRules(p.pipeline, policy),
		p.overriddenRules(),
		lateMarks(p.pipeline, policy),
	)
}

// ObstacleInTheOrder is nil if every gate and sequencer gets the same marks of ours as the end of the pipeline.
// Until they do, whatever ends the XR's last wait can leave a gate shut under a Ready XR.
func ObstacleInTheOrder(p *pipeline.Pipeline) *Obstacle {
	lacking := p.StepsWithoutARun()
	if len(lacking) == 0 {
		return inputsInTheWay(p)
	}
	if obstacles := PatchFor(p, nil).Obstacles(); len(obstacles) > 0 {
		return &obstacles[0]
	}
	return &Obstacle{needARun(lacking), "add that, with the same input as the other runs"}
}

func needARun(steps []pipeline.Step) string {
	var names []string
	for _, s := range steps {
		names = append(names, s.Name)
	}
	return either(len(names) > 1, "each of the steps ", "step ") + text.Names(names) + " needs a run of function-always-ready directly before it"
}

// inputsInTheWay is nil if all the runs of our step have one valid input.
func inputsInTheWay(p *pipeline.Pipeline) *Obstacle {
	switch {
	case p.HasInvalidInput():
		return &Obstacle{"an input of function-always-ready is invalid", "correct it"}
	case p.InputsDiffer():
		return &Obstacle{"the steps " + text.Names(p.Runs[pipeline.AlwaysReady]) + " have different inputs", OneInput}
	}
	return nil
}

// OneInput is the remedy for runs with different inputs. Only the author knows which is meant.
const OneInput = "give them all the same input, and preview that change, as one more exclusion can shut a gate (" + SeeMigrating + ")"

// SayFalse keeps a check that a template makes.
const SayFalse = `have that annotation say "False" whenever the XR should wait, and "True" otherwise`

func lostTemplateChecks(p *pipeline.Pipeline, policy *readiness.Policy) []Obstacle {
	var order []pipeline.TemplateCheck
	names := map[pipeline.TemplateCheck][]string{}
	for _, check := range p.TemplateChecks(policy) {
		steps := pipeline.TemplateCheck{Step: check.Step, ErasedBy: check.ErasedBy}
		if names[steps] == nil {
			order = append(order, steps)
		}
		names[steps] = append(names[steps], check.Name)
	}

	var obstacles []Obstacle
	for _, steps := range order {
		template, resources := "step "+text.Quote(steps.Step), InWords(names[steps])
		if steps.ErasedBy == "" {
			obstacles = append(obstacles, Obstacle{
				template + " may withhold its ready annotation from " + resources + ", which function-always-ready may then mark",
				SayFalse + " (" + SeeMigrating + ")",
			})
			continue
		}
		eraser := "step " + text.Quote(steps.ErasedBy)
		obstacles = append(obstacles, Obstacle{
			eraser + " erases the ready annotation that " + template + " gives " + resources + ", which function-always-ready may then mark",
			"make the same check in " + eraser,
		})
	}
	return obstacles
}

func lostCELRules(p *pipeline.Pipeline, policy *readiness.Policy) []Obstacle {
	var obstacles []Obstacle
	for _, t := range p.CELTypesSelectedBy(policy) {
		kind := text.Word(t.Kind)
		remedy := "give each " + kind + " the annotation " + v1beta1.AnnotationReady + `: "false"`
		if p.HasOurStep() {
			remedy = "add " + formatRule(ruleForKind(t)) + " to the input's exclude" + InEveryRun(p.Runs[pipeline.AlwaysReady])
		}
		obstacles = append(obstacles, Obstacle{"function-always-ready may mark a " + kind + " that has not passed its CEL rule", remedy})
	}
	return obstacles
}

// overriddenRules finds the author's readyConditions that a rule for a whole kind would override, as any one rule can mark.
func (p Patch) overriddenRules() []Obstacle {
	var obstacles []Obstacle
	resources := sync.OnceValue(p.pipeline.Resources)
	for _, d := range p.fixed {
		if theirs := d.ruleOverriddenByItsFix(p.lastRun().Policy, resources); theirs != nil {
			byName := *d.Fix
			byName.Name = d.Verdict.Resource.Name
			obstacles = append(obstacles, Obstacle{
				"a rule for every " + text.Word(d.Fix.Kind) + " would override the readyConditions of " + theirs.Path,
				"give each stuck one a rule of its own, such as " + formatRule(byName) + d.inEveryRun(),
			})
		}
	}
	return obstacles
}

// ruleOverriddenByItsFix returns a rule with readyConditions that may be for a resource of the same kind, or nil.
// It asks for the pipeline's resources only if the policy has such a rule.
func (d *Diagnosis) ruleOverriddenByItsFix(policy *readiness.Policy, resources func() []pipeline.Composed) *readiness.Rule {
	t := d.Verdict.Resource.Type()
	for _, rule := range policy.Rules {
		isForTheKind := func(c pipeline.Composed) bool {
			c, mayHaveTheType := c.OfType(t)
			return mayHaveTheType && c.MayMatch(rule)
		}
		if object.Has(rule.Source, "readyConditions") && slices.ContainsFunc(resources(), isForTheKind) {
			return rule
		}
	}
	return nil
}

// lateMarks finds the resources that the end of the pipeline has a mark for, and an earlier reader has not.
func lateMarks(p *pipeline.Pipeline, policy *readiness.Policy) []Obstacle {
	gaps := gapsMarkedLater(p, policy)
	if len(gaps) == 0 {
		return nil
	}
	var names, readers, places []string
	for _, g := range gaps {
		names = append(names, g.Name)
	}
	closing := pipeline.WritersToFollow(gaps)
	for _, g := range closing {
		reader := p.Steps[g.Reader].Place()
		readers = append(readers, reader)
		places = append(places, "between "+p.Steps[g.Writer].Place()+" and "+reader)
	}

	remedy := "run " + pipeline.AutoReadyName + " " + text.Join(places, "and also")
	if overridden := p.OverriddenByClosing(closing); len(overridden) > 0 {
		remedy = "find an order that marks it sooner. A new " + wouldOverride(overridden)
	}
	return []Obstacle{{InWords(names) + " can get a mark only later than " + text.Join(readers, "and") + " may wait for one", remedy}}
}

func gapsMarkedLater(p *pipeline.Pipeline, policy *readiness.Policy) []pipeline.Gap {
	return slices.DeleteFunc(p.Gaps(policy), func(g pipeline.Gap) bool { return !g.IsMarkedLater })
}

// InWords names some resources. The name "" stands for any whose name we can't read.
func InWords(names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	switch {
	case names[0] != "":
		return text.Names(names)
	case len(names) == 1:
		return "resources"
	}
	return text.Names(names[1:]) + ", among others"
}
