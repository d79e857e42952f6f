package why

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// said maps each message that has been printed to the item that it was printed for.
type said map[string]*item

// words gives the lines of an item, and refers back to a message that has been printed already.
func (s said) words(it *item, lines ...line) []string {
	var all []string
	for i, l := range lines {
		// A condition often repeats the end of another's message.
		isPart := slices.ContainsFunc(lines[:i], func(earlier line) bool { return strings.HasSuffix(earlier.message, ": "+l.message) })
		switch first := s[l.message]; {
		case l.message == "":
			all = append(all, l.words)
		case first == it, isPart:
			all = append(all, l.words+": as above")
		case first != nil:
			all = append(all, l.words+": as for "+text.Word(first.Kind)+" "+text.Quote(first.Name))
		default:
			all = append(all, l.words+": "+text.QuoteMessage(l.message))
			s[l.message] = it
		}
	}
	return all
}
