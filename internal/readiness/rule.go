package readiness

import (
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// A rule is a valid entry of the input's resources or exclude.
type rule struct {
	// path is where the input has the rule, such as resources[2].
	path   string
	source *structpb.Struct

	// matchers has one test for each selecting field that the rule has.
	matchers []matcher

	// A field is exact if the rule has it, and it holds no *.
	hasExactName, hasExactKind, hasExactGroup bool

	when            v1beta1.When
	readyConditions []pattern
}

type matcher func(*facts) bool

func (r *rule) matches(f *facts) bool {
	for _, matches := range r.matchers {
		if !matches(f) {
			return false
		}
	}
	return true
}

// isExactFor reports whether the rule singles out a resource that it matches,
// and does not just catch it among others.
func (r *rule) isExactFor(f *facts) bool {
	if f.managed {
		// kind: Role alone would also match an AWS IAM Role.
		return r.hasExactName || r.hasExactKind && r.hasExactGroup
	}
	return r.hasExactName || r.hasExactKind
}
