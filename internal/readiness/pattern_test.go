package readiness

import (
	"strings"
	"testing"
)

func TestPattern(t *testing.T) {
	cases := []struct {
		pattern, s string
		want       bool
	}{
		{"", "", true},
		{"", "a", false},
		{"*", "", true},
		{"a***b", "a/.\nb", true},
		{"a*a", "a", false},
		{"*ab*b", "ab", false},
		{"*a*b*", "ba", false},
		{"a.c", "abc", false},
		{strings.Repeat("*", 100_000), "a", true},
		{strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 1<<20), false},
		{strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 1<<20) + "b", true},
	}
	for _, tc := range cases {
		if got := newPattern(tc.pattern).matches(tc.s); got != tc.want {
			t.Errorf("%.20q matches %.20q: got %v", tc.pattern, tc.s, got)
		}
	}
}
