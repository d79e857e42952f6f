package readiness

import (
	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// A Rule is a valid entry of the input's resources or exclude.
type Rule struct {
	// Path is where the input has the rule, such as resources[2].
	Path   string
	Source *object.Object

	When            v1beta1.When
	readyConditions []pattern

	// matchers has one test for each selecting field that the rule has.
	matchers []matcher

	// A field is exact if the rule has it, and it holds no *.
	hasExactName, hasExactKind, hasExactGroup bool
}

type matcher func(*Facts) bool

// Matches is true if a resource matches all of the rule's selecting fields.
func (r *Rule) Matches(f *Facts) bool {
	for _, matches := range r.matchers {
		if !matches(f) {
			return false
		}
	}
	return true
}

// IsExactFor reports whether the rule singles out a resource that it matches,
// and does not just catch it among others.
func (r *Rule) IsExactFor(f *Facts) bool {
	if r.hasExactName {
		return true
	}
	if f.Managed {
		// kind: Role alone would also match an AWS IAM Role.
		return r.hasExactKind && r.hasExactGroup
	}
	return r.hasExactKind
}
