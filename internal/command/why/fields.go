package why

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxFields is the most fields of its status that one object shows.
const maxFields = 10

// otherKeysDeep is how many keys that say nothing of health we look below. Deeper down, a status keeps copies of a spec.
const otherKeysDeep = 2

// holdsOutput are the keys under which a workflow or a module keeps what it has produced.
var holdsOutput = []string{"outputs", "results", "taskResults", "pipelineResults"}

// These match keys by their last word.
var (
	tellsAState  = regexp.MustCompile(`^(phase|state|status|health)$|[a-z](Phase|State|Status|Health)$`)
	tellsIfReady = regexp.MustCompile(`^(ready|healthy)$|[a-z](Ready|Healthy)$`)
	tellsAReason = regexp.MustCompile(`^(reason|message|msg|error)$|[a-z](Reason|Message|Msg|Error|Description)$|` +
		`[eE]rrorCode$|(?i:error|status|state)Details?$`)
	listsProblems = regexp.MustCompile(`^(errors|failures|warnings|messages|reasons|issues|problems)$|` +
		`[a-z](Errors|Failures|Warnings|Messages|Reasons|Issues|Problems)$`)
	partOfAProblem = regexp.MustCompile(`^(level|severity|code|name|description|details?)$|` + tellsAReason.String())

	// A state is a few words or a sentence, so that a field such as terraformState is none.
	fewWords  = regexp.MustCompile(`^[\pL][\pL\d _.,:-]{0,63}$`)
	aSentence = regexp.MustCompile(`^\pL+[:,]? [^\n{]*$`)
)

// A field is a line about a field of the status. Those of a lower rank are shown first.
type field struct {
	line

	path string
	rank int
}

// The ranks of fields.
const (
	holdsBackOurMark = iota
	ofTheWhole
	amongProblems
	ofAPart
)

// statusFields returns the fields of a status that tell a state or an error, and those of what the object wraps.
func statusFields(live *object.Object, errorPath string) []line {
	r := fieldReader{inSpec: map[specField]bool{}}
	r.noteSpec("spec", object.Field(live, "spec"))
	r.read(place{key: "status", path: "status", rank: ofTheWhole}, object.Field(live, "status"))
	for i, f := range r.fields {
		if f.path == errorPath {
			r.fields[i].rank = holdsBackOurMark
		}
	}
	slices.SortStableFunc(r.fields, func(a, b field) int { return cmp.Compare(a.rank, b.rank) })

	var lines []line
	for _, f := range r.fields[:min(len(r.fields), maxFields)] {
		lines = append(lines, f.line)
	}
	if more := len(r.fields) - maxFields; more > 0 {
		lines = append(lines, line{words: "And " + text.Count(more, "more field") + "."})
	}
	return lines
}

type specField struct{ key, value string }

type fieldReader struct {
	fields []field

	// inSpec holds each text of the spec, so that a field of the status which only repeats one is not shown.
	inSpec map[specField]bool
}

func (r *fieldReader) noteSpec(key string, v object.Value) {
	if object.IsString(v) {
		r.inSpec[specField{key, v.Text()}] = true
	}
	for item := range v.Items() {
		r.noteSpec(key, item)
	}
	for _, key := range v.Object().Keys() {
		r.noteSpec(key, object.Field(v.Object(), key))
	}
}

// A place is where a value stands in a status.
type place struct {
	key, path string
	rank      int

	// depth counts all the keys from the object, and otherKeys those from its status that say nothing of health.
	depth, otherKeys int
}

func (p place) below(key string) place {
	p.key, p.path, p.depth = key, p.path+"."+key, p.depth+1
	return p
}

func (p place) at(index int) place {
	p.path, p.depth = fmt.Sprintf("%s[%d]", p.path, index), p.depth+1
	return p
}

func (r *fieldReader) read(p place, v object.Value) {
	v = withoutOutput(p.key, v)
	isNested := v.Kind() == object.ObjectKind || v.Kind() == object.ListKind
	switch {
	case p.depth > maxDepth, slices.Contains(notHealth, p.key):
	case p.depth > 0 && isAWholeObject(v.Object()):
		p.otherKeys = 0
		r.read(p.below("status"), object.Field(v.Object(), "status"))
	case !isNested:
		r.readPlain(p, v)
	case listsProblems.MatchString(p.key), tellsAReason.MatchString(p.key):
		r.readProblems(p, v)
	case slices.Contains([]string{"state", "status", "health"}, p.key):
		r.readParts(p, v)
	case p.key == "atProvider":
		// Its other keys hold the settings and the outputs of what a provider manages.
		p.otherKeys = otherKeysDeep
		r.readParts(p, v)
	case p.otherKeys < otherKeysDeep && !slices.Contains(holdsOutput, p.key):
		p.otherKeys++
		r.readParts(p, v)
	}
}

// withoutOutput drops the message of a container that has succeeded. That is its result, which may be a token.
func withoutOutput(key string, v object.Value) object.Value {
	o := v.Object()
	hasEnded := key == "terminated" || object.Has(o, "exitCode")
	if o == nil || !hasEnded || object.Number(o, "exitCode") != 0 {
		return v
	}
	return o.With("message", object.Value{}).Value()
}

func (r *fieldReader) readParts(p place, v object.Value) {
	for _, key := range v.Object().Keys() {
		r.read(p.below(key), object.Field(v.Object(), key))
	}
	for i, item := range slices.Collect(v.Items()) {
		// Conditions have lines of their own.
		if item.Object() != nil && !isACondition(item.Object(), p.path) {
			part := p.at(i)
			part.rank = ofAPart
			r.readItem(part, item)
		}
	}
}

func (r *fieldReader) readItem(p place, item object.Value) {
	if isAWholeObject(item.Object()) {
		r.read(p, item)
	} else {
		r.readParts(p, withoutOutput(p.key, item))
	}
}

func (r *fieldReader) readPlain(p place, v object.Value) {
	isACount := v.Number() > 0 && (listsProblems.MatchString(p.key) || p.key == "failed")
	isNotReady := isFalse(v) && tellsIfReady.MatchString(p.key)
	switch {
	case isACount, isNotReady:
		r.fields = append(r.fields, field{line{words: text.Word(p.path) + ": " + object.FlowYAML(v)}, p.path, p.rank})
	case r.inSpec[specField{p.key, v.Text()}]:
	case tellsAReason.MatchString(p.key), listsProblems.MatchString(p.key):
		r.add(p, v.Text())
	case tellsAState.MatchString(p.key) && (fewWords.MatchString(v.Text()) || aSentence.MatchString(v.Text())):
		r.add(p, v.Text())
	}
}

// readProblems takes a list of problems, a map of them, or one.
func (r *fieldReader) readProblems(p place, v object.Value) {
	p.rank = max(p.rank, amongProblems)
	for i, item := range slices.Collect(v.Items()) {
		r.add(p.at(i), r.problemInWords(p.key, item))
	}
	if words := r.problemInWords(p.key, v); words != "" || !listsProblems.MatchString(p.key) {
		r.add(p, words)
		return
	}
	for _, key := range v.Object().Keys() {
		if !slices.Contains(notHealth, key) {
			r.add(p.below(key), r.problemInWords(key, object.Field(v.Object(), key)))
		}
	}
}

// problemInWords returns a text as it is. Of an object it joins such parts as the code and the message, also from one level down.
func (r *fieldReader) problemInWords(key string, problem object.Value) string {
	var parts []string
	add := func(key string, v object.Value) {
		if v.Text() != "" && !r.inSpec[specField{key, v.Text()}] {
			parts = append(parts, v.Text())
		}
	}
	addIfAPart := func(o *object.Object, key string) {
		if partOfAProblem.MatchString(key) {
			add(key, object.Field(o, key))
		}
	}
	problem = withoutOutput(key, problem)
	add(key, problem)
	for _, key := range problem.Object().Keys() {
		addIfAPart(problem.Object(), key)
		inner := withoutOutput(key, object.Field(problem.Object(), key)).Object()
		if !slices.Contains(notHealth, key) && !slices.Contains(holdsOutput, key) {
			for _, key := range inner.Keys() {
				addIfAPart(inner, key)
			}
		}
	}
	return strings.Join(parts, ": ")
}

func (r *fieldReader) add(p place, message string) {
	if message != "" {
		r.fields = append(r.fields, field{line{text.Word(p.path), message}, p.path, p.rank})
	}
}
