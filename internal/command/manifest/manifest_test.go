package manifest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// canary stands wherever a file holds data. No error may repeat it.
const canary = "c2VjcmV0"

func read(text string) (File, error) {
	return Read(Stdin, strings.NewReader(text))
}

const (
	first  = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: größe😀\n"
	second = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: \"2026-01-01\"\n"
	clean  = first + "---\n" + second

	firstJSON  = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "gr\u00f6\u00dfe\ud83d\ude00"}}`
	secondJSON = "{\n\t\"apiVersion\": \"v1\",\n\t\"kind\": \"Secret\",\n\t\"metadata\": {\"name\": \"2026-01-01\"}\n}\n"
	listJSON   = `{"apiVersion": "v1", "kind": "List", "items": [` + firstJSON + "," + secondJSON + "]}"
)

func utf16(e unicode.Endianness, bom unicode.BOMPolicy, s string) string {
	out, err := unicode.UTF16(e, bom).NewEncoder().String(s)
	if err != nil {
		panic(err)
	}
	return out
}

// sameAsClean holds the objects of clean, as people save and type them.
var sameAsClean = map[string]string{
	"CRLF":                            strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                              strings.ReplaceAll(clean, "\n", "\r"),
	"BOM":                             "\ufeff" + clean,
	"PowerShell":                      utf16(unicode.LittleEndian, unicode.UseBOM, strings.ReplaceAll(clean, "\n", "\r\n")),
	"UTF-16 big-endian":               utf16(unicode.BigEndian, unicode.UseBOM, clean),
	"PowerShell JSON":                 utf16(unicode.LittleEndian, unicode.UseBOM, listJSON),
	"comments":                        "# a\n" + first + "  # b\n--- # c\n" + second + "# d",
	"empty documents":                 "---\n---\n" + first + "...\n---\n# nothing\n---\n" + second + "---\n",
	"a directive":                     "%YAML 1.1\n---\n" + clean,
	"an unquoted date":                strings.ReplaceAll(clean, `"`, ""),
	"keys of other type":              clean + "data: {80: a, true: b, null: c, 1.5: d, 2026-01-01: e, f: !!binary /w==}\n",
	"anchors":                         "kind: List\nitems:\n- &a {apiVersion: v1, kind: Secret, metadata: {name: größe😀}}\n- <<: *a\n  metadata: {name: 2026-01-01}\n",
	"a JSON List":                     listJSON,
	"a JSON array":                    "[" + firstJSON + "," + secondJSON + "]",
	"a JSON stream":                   firstJSON + "\n" + secondJSON,
	"JSON among YAML":                 first + "---\n" + secondJSON,
	"a BOM in each document":          "\ufeff" + first + "\ufeff---\n" + second,
	"a document on its separator":     first + "--- {apiVersion: v1, kind: Secret, metadata: {name: 2026-01-01}}",
	"a large value with many aliases": clean + aliases(15),
	"a merge key inside a string":     clean + "data: |\n  <<: *a\n",
	"a wide map":                      clean + wideMap("k%d: v\n"),
	"deep nesting":                    clean + "data: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000),
}

func TestReadsFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range sameAsClean {
		t.Run(name, func(t *testing.T) {
			file, err := read(text)
			testkit.Must(t, err)
			var got []string
			for _, e := range file.Entries {
				got = append(got, object.TypeOf(e.Object).Kind+" "+object.Name(e.Object))
			}
			if strings.Join(got, ", ") != "Secret größe😀, Secret 2026-01-01" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestReadsScalarsAsKubectlDoes(t *testing.T) {
	for name, text := range map[string]string{
		"booleans as keys":           "{on: call, n: 1}",
		"booleans as values":         "{a: yes, b: Off, c: 'no'}",
		"numbers":                    "{a: 0123, b: 1e3, c: 0x10, d: 1_000, 80: e, f: 1.10}",
		"dates":                      "{a: 2026-01-01, b: 2026-01-01T00:00:00Z}",
		"nulls":                      "{a: ~, b: }",
		"a merge that is overridden": "{a: &a {k: 1}, b: {<<: *a, k: 2}}",
		"two merges":                 "{a: &a {k: 1}, b: &b {j: 2}, c: {<<: *a, <<: *b}}",
		"a merge that comes last":    "{a: &a {k: 1}, b: {k: 2, <<: *a}}",
	} {
		t.Run(name, func(t *testing.T) {
			file, err := read(text)
			testkit.Must(t, err)
			got := object.FlowYAML(file.Entries[0].Object.Value())
			if want := object.FlowYAML(testkit.Object(text).Value()); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

// wideMap has enough keys that comparing each pair of them would not finish.
func wideMap(format string) string {
	var b strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// aliases repeats a text of 64 KiB.
func aliases(n int) string {
	return "a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", n) + "]\n"
}

func aliasBomb() string {
	bomb := "a0: &a0 [x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	return bomb
}

var badFiles = map[string]struct{ text, want string }{
	"an open bracket":                  {clean + "data: [" + canary, "document 2: yaml: line 10: did not find expected"},
	"a tab":                            {first + "\tdata: " + canary, "line 5: found a tab"},
	"a missing separator":              {first + second, `line 5: key "apiVersion" already set`},
	"a repeated key in JSON":           {`{"kind": "A", "kind": "B"}`, `key "kind" already set`},
	"a repeated key beside a merge":    {"a: &a {k: 1}\nb: {<<: *a, j: 1, j: 2}", `line 2: key "j" already set`},
	"many repeated keys":               {wideMap("k: v%d\n"), `line 2: key "k" already set`},
	"a value that starts with *":       {first + "data: *" + canary, "unknown anchor referenced"},
	"an alias of itself":               {first + "data: &" + canary + " [*" + canary + "]", "anchor value contains itself"},
	"a value that defies its tag":      {first + "data: !!int " + canary, "cannot decode !!str as a !!int"},
	"a merge of text":                  {first + "<<: " + canary, "map merge requires map"},
	"a template":                       {first + "data: {{ " + canary + " }}", "if it is a template, render it first"},
	"Latin-1":                          {first + "# caf\xe9\n", "UTF-8"},
	"UTF-16 without a byte order mark": {utf16(unicode.LittleEndian, unicode.IgnoreBOM, first), "yaml: "},
	"a Markdown fence":                 {"```yaml\n" + clean + "```", "found character that cannot start any token"},
	"an alias bomb":                    {aliasBomb(), "aliases expand to more than the limit of 1 MiB"},
	"aliases of a long text":           {aliases(16), "aliases expand"},
	"aliases in several documents":     {strings.Repeat("---\n"+aliases(8), 2), "aliases expand"},
	"merges of a long text":            {"a: &a {b: " + strings.Repeat("x", 1<<16) + "}\nc: [" + strings.Repeat("{<<: *a},", 16) + "]", "aliases expand"},
	"endless nesting":                  {strings.Repeat("[", 20_000), "max depth"},
}

func TestRefusesBadFiles(t *testing.T) {
	for name, tc := range badFiles {
		t.Run(name, func(t *testing.T) {
			if _, err := read(tc.text); err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), canary) {
				t.Errorf("got %v, want %q and no value", err, tc.want)
			}
		})
	}
}

// endless is a file of spaces that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", len(p))), nil
}

func TestRefusesAFileOverTheLimit(t *testing.T) {
	if _, err := ReadText(Stdin, endless{}); err == nil || !strings.Contains(err.Error(), "over the limit of 128 MiB") {
		t.Errorf("got %v", err)
	}
}

// FuzzParse checks that any error is one short line that is safe for a terminal.
func FuzzParse(f *testing.F) {
	for _, text := range sameAsClean {
		f.Add(text[:min(len(text), 2000)])
	}
	for _, tc := range badFiles {
		f.Add(tc.text[:min(len(tc.text), 2000)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, err := read(text)
		if err == nil {
			return
		}
		if m := err.Error(); len(m) > 2000 || !utf8.ValidString(m) || strings.ContainsFunc(m, func(r rune) bool { return !strconv.IsPrint(r) }) {
			t.Errorf("got %q", m)
		}
	})
}
