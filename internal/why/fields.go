package why

import (
	"regexp"
	"slices"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/text"
)

// maxFields is the most fields of its status that one object shows.
const maxFields = 5

// These match keys by their last word. A state is a few words, so that a field such as terraformState is none.
var (
	tellsAState  = regexp.MustCompile(`^(phase|state|status|health)$|[a-z](Phase|State|Status|Health)$`)
	tellsAReason = regexp.MustCompile(`^(reason|message|error)$|[a-z](Reason|Message|Error|Description)$`)
	fewWords     = regexp.MustCompile(`^[\pL][\pL\d _.,:-]{0,63}$`)
)

// statusFields returns the text fields, at most two levels below status, that tell a state or a reason.
func statusFields(live *object.Object) []line {
	var fields []line
	var look func(o *object.Object, path string, levels int)
	look = func(o *object.Object, path string, levels int) {
		for _, key := range o.Keys() {
			v := object.Field(o, key)
			switch {
			case slices.Contains(notHealth, key):
			case levels > 1 && v.Object() != nil:
				look(v.Object(), path+"."+key, levels-1)
			case tellsOfHealth(key, v.Text()) && !isInSpec(live, key, v.Text()):
				fields = append(fields, line{text.Word(path + "." + key), v.Text()})
			}
		}
	}
	look(object.Struct(live, "status"), "status", 2)
	return fields[:min(len(fields), maxFields)]
}

func tellsOfHealth(key, value string) bool {
	if tellsAReason.MatchString(key) {
		return value != ""
	}
	return tellsAState.MatchString(key) && fewWords.MatchString(value)
}

// isInSpec is true for a field of the status that only repeats one of the spec.
func isInSpec(live *object.Object, key, value string) bool {
	spec := object.Struct(live, "spec")
	return slices.ContainsFunc([]*object.Object{spec, object.Struct(spec, "forProvider"), object.Struct(spec, "initProvider")},
		func(o *object.Object) bool { return object.String(o, key) == value })
}
