package why

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

const (
	defaultWidth = 80

	// minTextWidth keeps text readable deep in a tree, or in a very narrow window.
	minTextWidth = 30
)

// A page gathers lines that fit the terminal.
type page struct {
	strings.Builder

	out   io.Writer
	width int

	printed said
}

func newPage(out io.Writer) *page {
	width, ok := terminalWidth(out)
	if !ok || width == 0 {
		width = defaultWidth
	}
	return &page{out: out, width: width, printed: said{}}
}

// paragraph wraps s, with one prefix before its first line and another before the rest.
func (p *page) paragraph(first, rest, s string) {
	prefix := first
	for _, line := range text.Wrap(s, max(p.width-utf8.RuneCountInString(rest), minTextWidth)) {
		p.WriteString(prefix + line + "\n")
		prefix = rest
	}
}

// gap starts a new section.
func (p *page) gap() {
	if p.Len() > 0 {
		p.WriteString("\n")
	}
}

func (p *page) flush() error {
	_, err := io.WriteString(p.out, p.String())
	return err
}
