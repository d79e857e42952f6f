package readiness

import (
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/crossplane-contrib/function-always-ready/input/v1beta1"
)

// A rule is a valid entry of the input's resources or exclude. Its zero fields
// are absent, and match everything.
type rule struct {
	// path is where the input has the rule, such as resources[2].
	path string

	apiVersion, kind, name  pattern
	metadataName, namespace pattern
	labels                  labels.Selector
	annotations             []annotationPattern
	when                    v1beta1.When
}

type annotationPattern struct {
	key   string
	value pattern
}

func (r *rule) selects(s *subject) bool {
	return r.name.matches(s.Name) &&
		r.kind.matches(s.lowerKind) &&
		r.matchesAPIVersion(s) &&
		r.metadataName.matches(s.metadataName) &&
		r.namespace.matches(s.namespace) &&
		(r.labels == nil || r.labels.Matches(&s.labels)) &&
		r.matchesAnnotations(s)
}

func (r *rule) matchesAPIVersion(s *subject) bool {
	if r.apiVersion.matches(s.apiVersion) {
		return true
	}
	if s.groupKind.Group == "" {
		// The core group has no name to match alone, but */v1 covers it.
		return r.apiVersion.matches("/" + s.apiVersion)
	}
	return r.apiVersion.matches(s.groupKind.Group)
}

func (r *rule) matchesAnnotations(s *subject) bool {
	for _, a := range r.annotations {
		if v, ok := s.annotations.Lookup(a.key); !ok || !a.value.matches(v) {
			return false
		}
	}
	return true
}

// names reports whether the rule singles out what it selects, as opposed to
// catching it among others.
func (r *rule) names(s *subject) bool {
	if r.name.literal() || r.metadataName.literal() {
		return true
	}
	// Secret, Role and ServiceAccount are the kinds of cloud resources too.
	exactGroup := r.apiVersion.literal() || r.apiVersion != nil && strings.Contains(r.apiVersion[0], "/")
	return r.kind.literal() && (exactGroup || s.health() != managed)
}
