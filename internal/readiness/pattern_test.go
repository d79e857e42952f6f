package readiness

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestPattern(t *testing.T) {
	cases := map[string]struct {
		pattern, s string
		want       bool
	}{
		"empty matches empty":            {"", "", true},
		"empty matches nothing else":     {"", "a", false},
		"a star matches empty":           {"*", "", true},
		"stars match any character":      {"a***b", "a/.\nb", true},
		"start and end may not overlap":  {"a*a", "a", false},
		"middle and end may not overlap": {"*ab*b", "ab", false},
		"parts keep their order":         {"*a*b*", "ba", false},
		"a dot is a dot":                 {"a.c", "abc", false},
		"a long run of stars":            {strings.Repeat("*", 100_000), "a", true},
		"many parts that fail":           {strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 1<<20), false},
		"many parts that match":          {strings.Repeat("a*", 5000) + "b", strings.Repeat("a", 1<<20) + "b", true},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if got := newPattern(tc.pattern).matches(tc.s); got != tc.want {
				t.Errorf("%.20q matches %.20q: got %v", tc.pattern, tc.s, got)
			}
		})
	}
}

// FuzzPattern compares patterns with the regular expressions that mean the same.
func FuzzPattern(f *testing.F) {
	f.Add("a*b*a", "abba")
	f.Add("**.io/*", "x.io/v1")
	f.Add("ab*ba", "aba")
	f.Add("é*[", "é\n[")
	f.Fuzz(func(t *testing.T, p, s string) {
		// Protobuf strings are always UTF-8, and regexp needs that.
		if !utf8.ValidString(p) || !utf8.ValidString(s) || len(p) > 1000 {
			return
		}
		reference := regexp.MustCompile(`(?s)^` + strings.ReplaceAll(regexp.QuoteMeta(p), `\*`, ".*") + "$")
		if got := newPattern(p).matches(s); got != reference.MatchString(s) {
			t.Errorf("%q matches %q: got %v", p, s, got)
		}
	})
}
