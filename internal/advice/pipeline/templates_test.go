package pipeline

import (
	"strconv"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// describe gives each output as its name, its kind, and what its ready annotation does. A ? follows a name under a condition.
func describe(e Effects) string {
	if e.Opaque {
		return "unreadable"
	}
	var all []string
	for _, o := range e.Outputs {
		words := []string{o.Name(), object.TypeOf(o.sample).Kind}
		switch {
		case o.Name() == "":
			words[0] = "*"
		case !o.isUnconditional:
			words[0] += "?"
		}
		switch {
		case o.AlwaysMarks():
			words = append(words, "marks")
		case o.AlwaysHolds():
			words = append(words, "holds")
		case o.MayMark && o.MayHold:
			words = append(words, "may do either")
		case o.MayMark:
			words = append(words, "may mark")
		case o.MayHold:
			words = append(words, "may hold")
		}
		all = append(all, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	return strings.Join(all, "; ")
}

func TestWhatATemplateWrites(t *testing.T) {
	// A ~ stands for a line break.
	expand := strings.NewReplacer("NAME", nameAnnotationKey+":", "READY", readyAnnotationKey+":", "SECRET", "apiVersion: v1\nkind: Secret", " ~ ", "\n")
	for template, want := range map[string]string{
		`SECRET ~ NAME a`:                                                     "a Secret",
		`{{ setResourceNameAnnotation "a" }}`:                                 "a",
		`{{ "a" | setResourceNameAnnotation }}`:                               "a",
		`{{ setResourceNameAnnotation (printf "a%d" 1) }}`:                    "*",
		`NAME a-{{ .n }}`:                                                     "a-*",
		`NAME a{{ if .b }}-b{{ end }}`:                                        "a*",
		`NAME a ~ {{- toYaml .more | nindent 4 }}`:                            "a",
		`{{ if .a }} ~ NAME a ~ {{- end }} ~ spec: {}`:                        "a?",
		`{{/* NAME a */}} ~ # NAME b ~ # {{ setResourceNameAnnotation "c" }}`: "",
		`a: \" # NAME b "`:                                                    "",
		`{{ $n := dict "` + nameAnnotationKey + `" "a" }}`:                    "*",

		`NAME a ~ READY "True"`:                           "a marks",
		`NAME a ~ READY "False"`:                          "a holds",
		`NAME a ~ READY {{ .ready }}`:                     "a may do either",
		`NAME a ~ {{ if .a }} ~ READY "True" ~ {{ end }}`: "a may mark",
		`NAME a ~ {{ if .a }} ~ READY "True" ~ {{ else }} ~ READY "True" ~ {{ end }}`:             "a marks",
		`NAME a ~ {{ range .a }} ~ READY "True" ~ {{ end }}`:                                      "a may mark",
		`NAME a ~ READY "True" ~ {{ if .a }} ~ b: c ~ {{ end }}`:                                  "a marks",
		`{{ if .a }} ~ NAME a ~ READY "True" ~ {{ end }}`:                                         "a? marks",
		`{{ if .a }} ~ NAME a ~ READY "True" ~ {{ else }} ~ NAME a ~ {{ end }}`:                   "a? may mark; a? may mark",
		`{{ if .a }} ~ NAME a ~ READY "True" ~ --- ~ {{ else }} ~ NAME a ~ {{ end }}`:             "a? may mark; a?",
		`{{ range .a }} ~ NAME a ~ {{ if .b }}{{ continue }}{{ end }} ~ READY "True" ~ {{ end }}`: "a? may mark",
		`{{ define "ready" }}READY "True"{{ end }} ~ NAME a`:                                      "a; * may mark",
		`{{ $a := dict "` + readyAnnotationKey + `" "True" }} ~ NAME a`:                           "* may do either; a",

		`apiVersion: v1 ~ kind: {{ .kind }} ~ NAME a`:                                                       "a",
		`apiVersion: v1 ~ kind: {{ if .a }}Secret{{ else }}Pod{{ end }} ~ NAME a`:                           "a",
		`apiVersion: v1 ~ {{ if .a }} ~ kind: Secret ~ {{ else }} ~ kind: Pod ~ {{ end }} ~ NAME a`:         "a",
		`  apiVersion: a.io/v1 ~   kind: Outer ~   spec: ~     apiVersion: v1 ~     kind: Inner ~   NAME a`: "a Outer",
		`{apiVersion: v1, kind: Secret, metadata: {annotations: {NAME a}} }`:                                "a Secret",

		`apiVersion: example.org/v1 ~ kind: App ~ READY "False"`:                                                                                     "",
		`apiVersion: example.org/v1 ~ kind: App ~ NAME a ~ READY "False"`:                                                                            "a App holds",
		`apiVersion: example.org/v1 ~ kind: Other ~ READY "False"`:                                                                                   "* holds",
		`{{ $xr := .observed.composite.resource }}apiVersion: {{ $xr.apiVersion }} ~ kind: {{ $.observed.composite.resource.kind }} ~ READY "False"`: "",

		`NAME a ~ ca: | ~   -----BEGIN ~ READY "True"`:                                                                          "a marks",
		`NAME a ~ --- # next ~ READY "True"`:                                                                                    "a; * marks",
		`matchLabels: ~   crossplane.io/composition-resource-name: a`:                                                           "",
		`annotations: ~   NAME a ~ selector: {matchLabels: {NAME b} }`:                                                          "a",
		`labels: {b: c} ~ annotations: ~   example.org/labels: d ~   NAME a`:                                                    "a",
		`apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1 ~ kind: Context ~ NAME a ~ READY "True"`:                       "",
		`{{ if .a }} ~ READY "True" ~ {{ if .b }} ~ NAME a ~ {{ else }} ~ NAME b ~ {{ end }} ~ {{ else }} ~ NAME c ~ {{ end }}`: "a? marks; b? marks; c? may mark",

		`{{ if .a }}NAME a`:     "unreadable",
		`NAME {{ $undefined }}`: "unreadable",
	} {
		source := expand.Replace(template)
		for _, delims := range [][2]string{{"{{", "}}"}, {"[[", "]]"}} {
			source := strings.NewReplacer("{{", delims[0], " }}", " "+delims[1], "/}}", "/"+delims[1]).Replace(source)
			input := testkit.Object("{source: Inline, delims: {left: '" + delims[0] + "', right: '" + delims[1] + "'}, inline: {template: " + strconv.Quote(source) + "}}")
			if got := describe(goTemplatingEffects(input, object.Type{APIVersion: "example.org/v1", Kind: "App"})); got != want {
				t.Errorf("got %q, want %q, for:\n%s", got, want, source)
			}
		}
	}
}

func TestReadsTheInputAsTheFunctionDoes(t *testing.T) {
	const a, b = `'{{ setResourceNameAnnotation "a" }}'`, `'{{ setResourceNameAnnotation "b" }}'`
	for input, want := range map[string]string{
		"source: Inline, inline: {templates: [" + a + ", " + b + "]}":               "a; b",
		"source: Inline, inline: {template: " + a + ", templates: [" + b + "]}":     "a",
		"source: Inline, delims: {left: '<<'}, inline: {template: " + a + "}":       "a",
		"source: Inline, delims: {right: '>>'}, inline: {template: " + a + "}":      "a",
		"source: Environment, environment: {key: a}, inline: {template: " + a + "}": "unreadable",
		"source: FileSystem, inline: {template: " + a + "}":                         "unreadable",
	} {
		if got := describe(goTemplatingEffects(testkit.Object("{"+input+"}"), object.Type{})); got != want {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func TestATemplatePastALimitIsUnreadable(t *testing.T) {
	for name, ofSize := range map[string]func(extra int) string{
		"bytes": func(extra int) string { return strings.Repeat("\n", maxCodeBytes+extra) },
		"actions": func(extra int) string {
			return strings.Repeat("{{ if 1 }}", maxActions/2+extra) + strings.Repeat("{{ end }}", maxActions/2+extra)
		},
	} {
		for extra, want := range []bool{false, true} {
			input := testkit.Object("{source: Inline, inline: {template: " + strconv.Quote(ofSize(extra)) + "}}")
			if got := goTemplatingEffects(input, object.Type{}); got.Opaque != want || (got.NotRead != "") != want {
				t.Errorf("with %d %s over the limit, got unreadable=%v, as %q", extra, name, got.Opaque, got.NotRead)
			}
		}
	}
}
