package pipeline

import "fmt"

// These bound what a pull request can make lint do. docs/pipelines.md states them.
const (
	// maxCodeBytes is about the most that a Composition can be stored with.
	maxCodeBytes = 3 << 19

	// maxActions also bounds how deep Go's parser recurses.
	maxActions = 25_000

	// maxSteps is the most that Crossplane 2 takes.
	maxSteps = 99

	maxResourcesAndRules = 5_000
)

// pastTheLimitForCode says why we don't read a template or KCL of this size, or is "".
func pastTheLimitForCode(bytes, actions int) string {
	switch {
	case bytes > maxCodeBytes:
		return fmt.Sprintf("it has more than %.1f MiB", float64(maxCodeBytes)/(1<<20))
	case actions > maxActions:
		return fmt.Sprintf("it has more than %d actions", maxActions)
	}
	return ""
}

// PastALimit says why the pipeline is too large to compare its steps with each other, or is "".
func (p *Pipeline) PastALimit() string {
	if len(p.Steps) > maxSteps {
		return fmt.Sprintf("it has more than %d steps", maxSteps)
	}
	count := 0
	for _, s := range p.Steps {
		count += len(s.Entries) + len(s.Outputs) + s.celRules.Len()
		if s.Policy != nil {
			count += len(s.Policy.Rules) + len(s.Policy.Exclude)
		}
	}
	if count > maxResourcesAndRules {
		return fmt.Sprintf("it has more than %d resources and rules", maxResourcesAndRules)
	}
	return ""
}
