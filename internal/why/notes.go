package why

import (
	"fmt"
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/crossplane-contrib/function-always-ready/internal/cluster"
	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/pipeline"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// A note is a sentence about an XR or a claim as a whole.
type note struct {
	topic topic
	text  string
}

// A topic lets a scan show a few notes of each sort, where every XR has its own.
type topic int

const (
	noteReady topic = iota
	noteSynced
	noteRevision
	noteOther
)

func notesOn(it *item) []note {
	n := it.node
	notes := []note{{noteReady, conditionInWords(n, "Ready")}, {noteSynced, conditionInWords(n, "Synced")}}
	if n.Role == cluster.XR {
		notes = append(notes, note{noteRevision, revisionInWords(n)})
	}

	add := func(sentence string) { notes = append(notes, note{noteOther, sentence}) }
	paused := object.String(n.Object, "metadata", "annotations", "crossplane.io/paused") == "true"
	switch {
	case paused:
		add("It is paused, so its conditions may be old. Remove its annotation crossplane.io/paused.")
	case object.IsBeingDeleted(n.Object):
		add("It is being deleted.")
	case n.Role == cluster.Claim && len(n.Children) == 0:
		add("It has no XR yet.")
	case it.isUnready() && !it.hasCause():
		add("We found no cause among its resources. See its Synced condition and events: a step may be failing, or holding it back.")
	}
	return notes
}

func conditionInWords(n *cluster.Node, conditionType string) string {
	c := object.FindCondition(n.Object, conditionType)
	status := c.Status
	if status != "True" && status != "False" && status != "Unknown" {
		status = text.Quote(status)
	}
	switch {
	case c.Type == "":
		return "It has no " + conditionType + " condition."
	case c.Message == "":
		return conditionType + "=" + status
	}
	return conditionType + "=" + status + ": " + text.QuoteMessage(c.Message)
}

func revisionInWords(xr *cluster.Node) string {
	name, revisions := compositionName(xr), xr.Revisions
	composition := "Composition " + text.Quote(name)
	switch {
	case name == "":
		return "It has no Composition."
	case revisions.Error != "":
		return "Its revision of " + composition + " cannot be read: " + text.QuoteMessage(revisions.Error)
	case revisions.Running == nil:
		return "It runs no revision of " + composition + "."
	case revisions.Running != revisions.Newest:
		return fmt.Sprintf("It runs revision %d of %s, but the newest is %d, %s.",
			cluster.Number(revisions.Running), composition, cluster.Number(revisions.Newest), text.Quote(object.Name(revisions.Newest)))
	}
	return fmt.Sprintf("It runs revision %d of %s.", cluster.Number(revisions.Running), composition)
}

// lintNotes returns the findings that can hold an XR back, unless its Synced condition says the same.
func lintNotes(p *pipeline.Pipeline, xr *structpb.Struct) []note {
	var notes []note
	for _, f := range p.Lint() {
		matters := f.Severity == pipeline.Error || p.Legacy && !object.IsReady(xr)
		if matters && !strings.Contains(object.FindCondition(xr, "Synced").Message, f.Message) {
			// The revision's name would only repeat the note above.
			f.Composition = ""
			notes = append(notes, note{noteOther, "Pipeline " + f.String()})
		}
	}
	return notes
}
