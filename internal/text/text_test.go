package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestQuote(t *testing.T) {
	for name, tc := range map[string]struct{ in, want string }{
		"plain":                      {"plain", `"plain"`},
		"not ASCII":                  {"größe", `"größe"`},
		"whitespace and quotes":      {"a\nb\t\"c\"", `"a\nb\t\"c\""`},
		"terminal controls":          {"\x1b[2J\u009b\u202e", `"\x1b[2J\u009b\u202e"`},
		"the longest that fits":      {strings.Repeat("a", 126), `"` + strings.Repeat("a", 126) + `"`},
		"too long":                   {strings.Repeat("a", 1<<20), `"` + strings.Repeat("a", 123) + `..."`},
		"clipped between characters": {strings.Repeat("é", 100), `"` + strings.Repeat("é", 61) + `..."`},
		"clipped after escaping":     {strings.Repeat("\x00", 100), `"` + strings.Repeat(`\x00`, 30) + `..."`},
	} {
		t.Run(name, func(t *testing.T) {
			if got := Quote(tc.in); got != tc.want {
				t.Errorf("got %s, want %s", got, tc.want)
			}
		})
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
		t.Run(name, func(t *testing.T) {
			if got := List("p: ", tc.first, tc.total, MaxMessage); got != tc.want || len(got) > MaxMessage {
				t.Errorf("got %d bytes, %q, want %q", len(got), got, tc.want)
			}
		})
	}
}

func TestWording(t *testing.T) {
	long := strings.Repeat("x", 100)
	for name, tc := range map[string]struct{ got, want string }{
		"one name":                  {Names([]string{"a"}), `"a"`},
		"three names":               {Names([]string{"a", "b", "c"}), `"a", "b" and "c"`},
		"more names than fit":       {Names([]string{long, long, "c"}), `"` + long + `" and 2 more`},
		"a message with quotes":     {QuoteMessage(`no "a"`), "`no \"a\"`"},
		"one with controls as well": {QuoteMessage("no \"a\"\u202e"), `"no \"a\"\u202e"`},
		"wrapped at spaces":         {strings.Join(Wrap("aa bb cc dd", 5), "|"), "aa bb|cc dd"},
		"a word longer than a line": {strings.Join(Wrap("a éééééé", 4), "|"), "a|éééé|éé"},
	} {
		t.Run(name, func(t *testing.T) {
			if tc.got != tc.want {
				t.Errorf("got %s, want %s", tc.got, tc.want)
			}
		})
	}
}

func TestALongMessageKeepsBothEnds(t *testing.T) {
	got := ClipMessage("create failed: " + strings.Repeat("é", 1000) + "access denied")
	if !strings.HasPrefix(got, "create failed") || !strings.HasSuffix(got, "access denied") || len(got) > MaxMessage || !utf8.ValidString(got) {
		t.Errorf("got %d bytes: %q", len(got), got)
	}
}
