package explain

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"text/tabwriter"

	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// footer returns the lines below the table.
func (rep report) footer() string {
	marked, undecided := 0, 0
	for _, r := range rep.rows {
		if r.Marked {
			marked++
		}
		if r.Reason == reasonNeedsSchema {
			undecided++
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d marked, %d left, %d of them stuck", marked, len(rep.rows)-marked, rep.stuck)
	if undecided > 0 {
		fmt.Fprintf(&b, " and %d undecided", undecided)
	}
	b.WriteString(". Earlier steps were not run, and every object is taken to exist.\n")
	for _, w := range rep.warnings {
		b.WriteString(w + "\n")
	}
	return b.String()
}

func (rep report) printTable(w io.Writer) error {
	uses := map[string]int{}
	for _, r := range rep.rows {
		uses[r.Name]++
	}
	var b strings.Builder
	b.WriteString("NAME\tKIND\tVERDICT\tREASON\n")
	for _, r := range rep.rows {
		name, verdict := text.Quote(r.Name), "left"
		// Names repeat across XRs, so say which object this is.
		if object := path.Join(r.Namespace, r.MetadataName); uses[r.Name] > 1 && object != "" {
			name += " (" + text.Quote(object) + ")"
		}
		if r.Marked {
			verdict = "marked"
		}
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\n", name, text.Quote(r.Kind), verdict, r.Message)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, b.String()+"\n"+rep.footer())
	return errors.Join(err, table.Flush())
}

// printJSON keeps stdout one array, and so sends the footer to stderr.
func (rep report) printJSON(stdout, stderr io.Writer) error {
	encoder := json.NewEncoder(stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(rep.rows); err != nil {
		return err
	}
	_, err := io.WriteString(stderr, rep.footer())
	return err
}
