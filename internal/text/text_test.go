package text

import (
	"strings"
	"testing"
)

func TestQuote(t *testing.T) {
	for in, want := range map[string]string{
		"plain":                     `"plain"`,
		"größe":                     `"größe"`,
		"a\nb\t\"c\"":               `"a\nb\t\"c\""`,
		"\x1b[2J\u009b\u202e":       `"\x1b[2J\u009b\u202e"`,
		strings.Repeat("a", 126):    `"` + strings.Repeat("a", 126) + `"`,
		strings.Repeat("a", 1<<20):  `"` + strings.Repeat("a", 123) + `..."`,
		strings.Repeat("é", 100):    `"` + strings.Repeat("é", 61) + `..."`,
		strings.Repeat("\x00", 100): `"` + strings.Repeat(`\x00`, 30) + `..."`,
	} {
		if got := Quote(in); got != want {
			t.Errorf("Quote(%.20q) = %s, want %s", in, got, want)
		}
	}
}

func TestList(t *testing.T) {
	half := strings.Repeat("x", 600)
	cases := map[string]struct {
		first []string
		total int
		want  string
	}{
		"all fit":              {[]string{"a.", "b."}, 2, "p: a. b."},
		"more than were given": {[]string{"a.", "b."}, 5, "p: a. b. And 3 more."},
		"whole items are cut":  {[]string{half, half}, 2, "p: " + half + " And 1 more."},
		"one overlong item":    {[]string{half + half}, 2, "p: " + (half + half)[:1006] + "... And 1 more."},
	}
	for name, tc := range cases {
		if got := List("p: ", tc.first, tc.total); got != tc.want || len(got) > MaxMessage {
			t.Errorf("%s: got %d bytes, %q, want %q", name, len(got), got, tc.want)
		}
	}
}
