package explain

import (
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"text/tabwriter"

	"github.com/crossplane-contrib/function-always-ready/internal/advice/diagnosis"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

func (rep report) printTable(w io.Writer) error {
	uses := map[string]int{}
	for _, r := range rep.rows {
		uses[r.Name]++
	}
	var b strings.Builder
	b.WriteString("NAME\tKIND\tVERDICT\tREASON\n")
	for _, r := range rep.rows {
		name := text.Quote(r.Name)
		// Names repeat across XRs, so say which object this is.
		if object := path.Join(r.Namespace, r.MetadataName); uses[r.Name] > 1 && object != "" {
			name += " (" + text.Quote(object) + ")"
		}
		verdict, reason := "left", r.Message
		switch {
		case r.Marked:
			verdict = "marked"
		case r.Reason == diagnosis.ReasonComposite:
		case r.State == diagnosis.Ready:
			reason = "ready without our mark: " + reason
		default:
			reason = strings.ToLower(string(r.State)) + ": " + reason
		}
		fmt.Fprintf(&b, "%s\t%s\t%s\t%s\n", name, text.Quote(r.Kind), verdict, reason)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, b.String()+"\n"+rep.footer())
	return errors.Join(err, table.Flush())
}

// printJSON keeps stdout one array, and so sends the footer to stderr.
func (rep report) printJSON(stdout, stderr io.Writer) error {
	if err := text.WriteJSON(stdout, rep.rows); err != nil {
		return err
	}
	_, err := io.WriteString(stderr, rep.footer())
	return err
}

// footer returns the lines below the table.
func (rep report) footer() string {
	marked, undecided := 0, 0
	for _, r := range rep.rows {
		if r.Marked {
			marked++
		}
		if r.Reason == diagnosis.ReasonNeedsSchema {
			undecided++
		}
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%d marked, %d left, %d of them stuck", marked, len(rep.rows)-marked, rep.count(diagnosis.Stuck))
	if undecided > 0 {
		fmt.Fprintf(&b, " and %d undecided", undecided)
	}
	b.WriteString(". Earlier steps were not run, and every object is taken to exist.\n")

	if len(rep.unusedRules) > 0 {
		b.WriteString("Rules that selected nothing:\n  " + strings.Join(rep.unusedRules, "\n  ") + "\n")
	}
	for _, w := range rep.warnings {
		b.WriteString(w + "\n")
	}
	for _, f := range rep.findings {
		b.WriteString(f.String() + "\n")
	}
	return b.String() + rep.change.String()
}
