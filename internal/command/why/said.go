package why

import (
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxRepeated is the longest message that is printed again. It fits on two lines, and is quicker to read than to look up.
const maxRepeated = 140

// said maps each message that has been printed to the item that it was last printed for.
type said map[string]*item

// words gives the lines of an item. For a long message, it refers back to the item itself or to another resource of its XR.
func (s said) words(it *item, lines ...line) []string {
	var all []string
	for i, l := range lines {
		// A condition often repeats the end of another's message.
		isPart := slices.ContainsFunc(lines[:i], func(earlier line) bool { return strings.HasSuffix(earlier.message, ": "+l.message) })
		isLong := len(l.message) > maxRepeated
		switch other := s[l.message]; {
		case l.message == "":
			all = append(all, l.words)
		case isLong && (other == it || isPart):
			all = append(all, l.words+": as above")
		case isLong && other != nil && other.parent == it.parent && !other.isComposite():
			all = append(all, l.words+": as for "+text.Word(other.Kind)+" "+text.Quote(other.Name))
		default:
			all = append(all, l.words+": "+text.QuoteMessage(l.message))
			s[l.message] = it
		}
	}
	return all
}
