package readiness

import "strings"

// A pattern is a string in which * stands for any text, split at its stars.
type pattern []string

func newPattern(s string) pattern {
	// A run of stars means the same as one, and must cost no more to match.
	for strings.Contains(s, "**") {
		s = strings.ReplaceAll(s, "**", "*")
	}
	return strings.Split(s, "*")
}

// literal is true for a pattern that has no star.
func (p pattern) literal() bool {
	return len(p) == 1
}

func (p pattern) String() string {
	return strings.Join(p, "*")
}

// matches takes the leftmost place for each part, which leaves the most room for
// the next, so it never backtracks.
func (p pattern) matches(s string) bool {
	if p.literal() {
		return s == p[0]
	}
	s, ok := strings.CutPrefix(s, p[0])
	for i := 1; ok && i < len(p)-1; i++ {
		_, s, ok = strings.Cut(s, p[i])
	}
	return ok && strings.HasSuffix(s, p[len(p)-1])
}
