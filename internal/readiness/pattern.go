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

func patterns(sources ...string) []pattern {
	all := make([]pattern, len(sources))
	for i, source := range sources {
		all[i] = newPattern(source)
	}
	return all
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
	start, middle, end := p[0], p[1:len(p)-1], p[len(p)-1]
	rest, ok := strings.CutPrefix(s, start)
	if !ok {
		return false
	}
	for _, part := range middle {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, end)
}
