package pipeline

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

// computed stands for text that a template computes. It is a character for private use.
const computed = "\ue000"

const (
	nameAnnotationKey  = "gotemplating.fn.crossplane.io/composition-resource-name"
	readyAnnotationKey = "gotemplating.fn.crossplane.io/ready"
	nameFunction       = "setResourceNameAnnotation"
)

// A branch is a part of a template that runs only under a condition, or in a loop. The nil branch always runs.
type branch struct {
	// Its text lies between these offsets, and so does that of each branch within it.
	start, end int

	// otherwise is the branch that runs whenever this one does not, if there is one. Both are within parent.
	otherwise, parent *branch
}

// A templateText is all that a parsed template may print, with every branch once.
type templateText struct {
	text []byte

	// parts say which branch each stretch of the text is from.
	parts []textPart

	// An annotation can also be a string in an action, and go anywhere from there.
	passesName, passesReady, passesFalse bool

	xr object.Type

	// fields maps each variable that holds a field, such as $xr, to the end of that field's path.
	fields map[string]string

	isWithinALine bool

	// hasJumped is true after a break or a continue, until its loop ends.
	hasJumped bool
}

type textPart struct {
	start  int
	branch *branch
}

func textOf(tree *parse.Tree, xr object.Type) *templateText {
	t := &templateText{xr: xr, fields: map[string]string{}}
	t.addList(tree.Root, nil)
	return t
}

// partAt returns the index of the part that has the text at an offset.
func (t *templateText) partAt(offset int) int {
	return sort.Search(len(t.parts), func(i int) bool { return t.parts[i].start > offset }) - 1
}

// branchAt returns the branch that the text at an offset is from.
func (t *templateText) branchAt(offset int) *branch {
	return t.parts[t.partAt(offset)].branch
}

// addBranch adds nodes that may not run.
func (t *templateText) addBranch(list *parse.ListNode, parent *branch) *branch {
	b := &branch{start: len(t.text), parent: parent}
	t.addList(list, b)
	b.end = len(t.text)
	return b
}

func (t *templateText) addList(list *parse.ListNode, in *branch) {
	var afterJumps []*branch
	for _, node := range list.Nodes {
		switch n := node.(type) {
		case *parse.TextNode:
			t.write(string(n.Text), in)
		case *parse.ActionNode:
			t.addAction(n.Pipe, in)
		case *parse.TemplateNode:
			t.noteAnnotationsIn(n.String())
			t.write(computed, in)
		case *parse.IfNode:
			t.addBranches(&n.BranchNode, in)
		case *parse.WithNode:
			t.addBranches(&n.BranchNode, in)
		case *parse.RangeNode:
			hadJumped := t.hasJumped
			t.addBranches(&n.BranchNode, in)
			t.hasJumped = hadJumped
		case *parse.BreakNode, *parse.ContinueNode:
			t.hasJumped = true
		}
		// What follows a jump runs only if that was not taken.
		if t.hasJumped {
			in = &branch{start: len(t.text)}
			afterJumps = append(afterJumps, in)
		}
	}
	for _, b := range afterJumps {
		b.end = len(t.text)
	}
}

func (t *templateText) addBranches(n *parse.BranchNode, in *branch) {
	first := t.addBranch(n.List, in)
	if n.ElseList != nil {
		first.otherwise = t.addBranch(n.ElseList, in)
		first.otherwise.otherwise = first
	}
}

func (t *templateText) write(s string, in *branch) {
	startsAPart := len(t.parts) == 0 || t.parts[len(t.parts)-1].branch != in
	if startsAPart {
		// A line that goes on in another branch is not the same every time.
		if t.isWithinALine && !strings.HasPrefix(strings.TrimLeft(s, " \t\r"), "\n") {
			t.text = append(t.text, computed...)
		}
		t.parts = append(t.parts, textPart{len(t.text), in})
	}
	t.text = append(t.text, s...)
	if visible := strings.TrimRight(s, " \t\r"); visible != "" {
		t.isWithinALine = !strings.HasSuffix(visible, "\n")
	}
}

// maxKeptPath is more than any path that we look for. Without it, a chain of variables would copy ever longer paths.
const maxKeptPath = 64

func (t *templateText) addAction(pipe *parse.PipeNode, in *branch) {
	if len(pipe.Decl) > 0 {
		// An assignment prints nothing.
		path := t.fieldIn(pipe)
		t.fields[pipe.Decl[0].Ident[0]] = path[max(0, len(path)-maxKeptPath):]
		t.noteAnnotationsIn(pipe.String())
		return
	}
	if name, sets := nameSetBy(pipe); sets {
		t.write(nameAnnotationKey+": "+name, in)
		return
	}

	t.noteAnnotationsIn(pipe.String())
	switch field := t.fieldIn(pipe); {
	case strings.HasSuffix(field, ".composite.resource.apiVersion"):
		t.write(t.xr.APIVersion, in)
	case strings.HasSuffix(field, ".composite.resource.kind"):
		t.write(t.xr.Kind, in)
	case calls(pipe.Cmds[len(pipe.Cmds)-1], "nindent"):
		t.write("\n"+computed, in)
	default:
		t.write(computed, in)
	}
}

func (t *templateText) noteAnnotationsIn(action string) {
	t.passesName = t.passesName || strings.Contains(action, nameAnnotationKey) || strings.Contains(action, nameFunction)
	t.passesReady = t.passesReady || strings.Contains(action, readyAnnotationKey)
	t.passesFalse = t.passesFalse || strings.Contains(action, `"False"`)
}

// fieldIn returns the path of the field that is all of an action, such as .observed.composite, or else "".
func (t *templateText) fieldIn(pipe *parse.PipeNode) string {
	if len(pipe.Cmds) != 1 {
		return ""
	}
	if calls(pipe.Cmds[0], "getCompositeResource") {
		return ".observed.composite.resource"
	}
	switch n := pipe.Cmds[0].Args[0].(type) {
	case *parse.FieldNode:
		return n.String()
	case *parse.VariableNode:
		return strings.Join(slices.Concat([]string{t.fields[n.Ident[0]]}, n.Ident[1:]), ".")
	}
	return ""
}

// nameSetBy returns the YAML of the name that an action gives a resource, if it calls the function for that.
func nameSetBy(pipe *parse.PipeNode) (name string, sets bool) {
	i := slices.IndexFunc(pipe.Cmds, func(c *parse.CommandNode) bool { return calls(c, nameFunction) })
	if i < 0 {
		return "", false
	}
	arguments := pipe.Cmds[i].Args[1:]
	if i == 1 && len(arguments) == 0 {
		arguments = pipe.Cmds[0].Args
	}
	if len(arguments) == 1 {
		if literal, isLiteral := arguments[0].(*parse.StringNode); isLiteral {
			return strconv.Quote(literal.Text), true
		}
	}
	return computed, true
}

func calls(command *parse.CommandNode, function string) bool {
	called, isCall := command.Args[0].(*parse.IdentifierNode)
	return isCall && called.Ident == function
}
