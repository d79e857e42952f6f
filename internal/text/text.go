// Package text puts users' words into messages, quoted and of bounded length.
package text

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// MaxMessage is the most bytes in a result's message.
	MaxMessage = 1024

	// MaxQuoted is the most bytes that Quote returns.
	MaxQuoted = 128

	// MaxName is the most bytes in a Kubernetes name or API group.
	MaxName = 253

	ellipsis = "..."
)

// Clip shortens s to at most limit bytes, and ends it with "..." if it did.
func Clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := limit - len(ellipsis)
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + ellipsis
}

// Quote returns s, clipped if long, as a double-quoted string that is valid
// YAML and holds no control characters.
func Quote(s string) string {
	// Escapes make the text longer, so clip more until it fits.
	for limit := MaxQuoted; ; limit-- {
		if q := strconv.Quote(Clip(s, limit)); len(q) <= MaxQuoted {
			return q
		}
	}
}

var plainWord = regexp.MustCompile(`^[A-Za-z]([\w./-]|\[\d+\])*$`)

// Word returns an identifier, such as a kind or a field's path, as it is. It quotes any other text.
func Word(s string) string {
	if len(s) <= MaxQuoted && plainWord.MatchString(s) {
		return s
	}
	return Quote(s)
}

// startsWithWord does not match a name such as function-auto-ready or resources[0].
var startsWithWord = regexp.MustCompile(`^[a-z]+ `)

// Capitalize makes a clause fit to start a sentence.
func Capitalize(s string) string {
	if startsWithWord.MatchString(s) {
		return strings.ToUpper(s[:1]) + s[1:]
	}
	return s
}

// List joins as many of the first items as fit in limit bytes after the prefix,
// and counts the rest of total.
func List(prefix string, first []string, total, limit int) string {
	andMore := func(shown int) string {
		if shown == total {
			return ""
		}
		return fmt.Sprintf(" And %d more.", total-shown)
	}
	shown := len(first)
	for shown > 1 && len(prefix+strings.Join(first[:shown], " ")+andMore(shown)) > limit {
		shown--
	}
	// Even one item can be too long.
	return Clip(prefix+strings.Join(first[:shown], " "), limit-len(andMore(shown))) + andMore(shown)
}

// Join returns "a, b or c", with the given word before the last item.
func Join[T ~string](items []T, word string) string {
	var b strings.Builder
	for i, item := range items {
		if i > 0 && i < len(items)-1 {
			b.WriteString(", ")
		} else if i > 0 {
			b.WriteString(" " + word + " ")
		}
		b.WriteString(string(item))
	}
	return b.String()
}

// maxNames is about the most bytes that Names spends on the names themselves.
const maxNames = 120

// Names quotes as many of the first names as fit in a short clause, and counts the rest.
func Names(names []string) string {
	var quoted []string
	size := 0
	for _, name := range names {
		q := Quote(name)
		if size += len(q); size > maxNames && len(quoted) > 0 {
			quoted = append(quoted, fmt.Sprintf("%d more", len(names)-len(quoted)))
			break
		}
		quoted = append(quoted, q)
	}
	return Join(quoted, "and")
}
