package text

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// ClipMessage shortens another program's message to MaxMessage bytes. It drops the middle, as a wrapped error has its cause at the end.
func ClipMessage(s string) string {
	if len(s) <= MaxMessage {
		return s
	}
	end := len(s) - MaxMessage/2
	for end < len(s) && !utf8.RuneStart(s[end]) {
		end++
	}
	return Clip(s, MaxMessage/2) + s[end:]
}

// QuoteMessage quotes a sentence that another program wrote. It is clipped later than
// a name, and gets backquotes where that saves escaping its own quotes.
func QuoteMessage(s string) string {
	s = ClipMessage(s)
	if strings.Contains(s, `"`) && strconv.CanBackquote(s) && !strings.ContainsFunc(s, isUnprintable) {
		return "`" + s + "`"
	}
	return strconv.Quote(s)
}

// Escape replaces the characters that a terminal would not print as themselves
// with escapes such as \u009b. It keeps line breaks.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if r == '\n' || !isUnprintable(r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}

func isUnprintable(r rune) bool {
	return !strconv.IsPrint(r)
}

// WriteJSON prints a slice as an indented array that is safe for a terminal.
func WriteJSON[T any](w io.Writer, items []T) error {
	encoded, err := json.MarshalIndent(append([]T{}, items...), "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(w, Escape(string(encoded)))
	return err
}

// Indent puts a prefix before each line.
func Indent(s, prefix string) string {
	var b strings.Builder
	for line := range strings.Lines(s) {
		b.WriteString(prefix + line)
	}
	return b.String()
}

// Wrap breaks s into lines of at most width characters, at spaces where it can.
func Wrap(s string, width int) []string {
	var lines []string
	for utf8.RuneCountInString(s) > width {
		end := len(string([]rune(s)[:width]))
		if space := strings.LastIndex(s[:end+1], " "); space > 0 {
			end = space
		}
		lines, s = append(lines, s[:end]), strings.TrimPrefix(s[end:], " ")
	}
	return append(lines, s)
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
