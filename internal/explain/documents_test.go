package explain

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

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
	"CRLF":                   strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":                     strings.ReplaceAll(clean, "\n", "\r"),
	"BOM":                    "\ufeff" + clean,
	"PowerShell":             utf16(unicode.LittleEndian, unicode.UseBOM, strings.ReplaceAll(clean, "\n", "\r\n")),
	"UTF-16 big-endian":      utf16(unicode.BigEndian, unicode.UseBOM, clean),
	"PowerShell JSON":        utf16(unicode.LittleEndian, unicode.UseBOM, listJSON),
	"comments":               "# a\n" + first + "  # b\n--- # c\n" + second + "# d",
	"empty documents":        "---\n---\n" + first + "...\n---\n# nothing\n---\n" + second + "---\n",
	"a directive":            "%YAML 1.1\n---\n" + clean,
	"an unquoted date":       strings.ReplaceAll(clean, `"`, ""),
	"keys of other type":     clean + "data: {80: a, true: b, null: c, 1.5: d, 2026-01-01: e, f: !!binary /w==}\n",
	"anchors":                "kind: List\nitems:\n- &a {apiVersion: v1, kind: Secret, metadata: {name: größe😀}}\n- metadata: {name: 2026-01-01}\n  <<: *a\n",
	"a JSON List":            listJSON,
	"a JSON array":           "[" + firstJSON + "," + secondJSON + "]",
	"a JSON stream":          firstJSON + "\n" + secondJSON,
	"JSON among YAML":        first + "---\n" + secondJSON,
	"a BOM in each document": "\ufeff" + first + "\ufeff---\n" + second,
	"a wide map":             clean + wideMap("k%d: v\n"),
	"deep nesting":           clean + "data: " + strings.Repeat("[", 5000) + strings.Repeat("]", 5000),
}

func TestReadsFilesAsPeopleSaveThem(t *testing.T) {
	want := explain(t, "json", "", clean)
	if rows := want.rows(t); len(rows) != 2 || rows[0].Name != "größe😀" || rows[1].Name != "2026-01-01" {
		t.Fatalf("got %+v", rows)
	}
	for name, file := range sameAsClean {
		if got := explain(t, "json", "", file); got != want {
			t.Errorf("%s: got %+v", name, got)
		}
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

func aliasBomb() string {
	bomb := "a0: &a0 [x]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	return bomb
}

// badFiles map to what their error must say.
var badFiles = map[string]string{
	"":                        "standard input: is empty",
	"# nothing\n---\n":        "standard input: is empty",
	clean + "---\n" + canary:  "standard input: document 3: is not a Kubernetes object",
	"kind: Secret":            "document 1: is not a Kubernetes object",
	"kind: List\nitems: [{}]": "document 1, item 1: is not a Kubernetes object",

	clean + "data: [" + canary:                        "standard input: document 2: line 11: did not find expected",
	first + "\tdata: " + canary:                       "document 1: line 5: found a tab",
	first + second:                                    "document 1: line 5: a key appears twice",
	`{"kind": "A", "kind": "B"}`:                      "a key appears twice",
	first + "data: *" + canary:                        "line 5: an alias has no complete anchor",
	first + "data: &" + canary + " [*" + canary + "]": "line 5: an alias has no complete anchor",
	first + "data: !!int " + canary:                   "document 1: a value does not fit its !!tag",
	first + "<<: " + canary:                           "document 1: a value does not fit its !!tag or << merge key",
	first + "data: {{ " + canary + " }}":              "line 5: a key is not text",
	first + "# caf\xe9\n":                             "is not text; save it as UTF-8",

	utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean): "is not text; save it as UTF-8",

	"NAME  AGE\nshop  3d\n":                  "document 1: is not a Kubernetes object but plain text; kubectl get needs -o yaml",
	"metadata:\n\tname: a":                   "line 2: found character that cannot start any token: look for a tab",
	"```yaml\n" + clean + "```":              "a Markdown fence",
	strings.Replace(clean, " ", "\u00a0", 1): "a plain space follows each key's colon",

	wideMap("k: v%d\n"):                 "line 2: a key appears twice",
	`{apiVersion: v1, kind: "Role.\e"}`: `document 1: apiVersion "v1" or kind "Role.\x1b" has a character that none can have`,
	"{apiVersion: Apps/v1, kind: Role}": `apiVersion "Apps/v1" or kind "Role" has a character`,

	aliasBomb(): "aliases expand to over the limit of 128 MiB",
	"a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 1<<12) + "]": "aliases expand to over the limit",
	strings.Repeat("[", 20_000): "max depth",
}

func TestRefusesBadFiles(t *testing.T) {
	for file, want := range badFiles {
		explain(t, "table", "", file).expectError(t, want)
	}
}

// FuzzExplain reads each file as objects and as an input. Whatever it holds, the
// output is inert and an error comes alone.
func FuzzExplain(f *testing.F) {
	for _, file := range slices.Concat(slices.Collect(maps.Values(sameAsClean)), slices.Collect(maps.Keys(badFiles))) {
		if len(file) < 2000 {
			f.Add(file)
		}
	}
	f.Add(composition(autoReadyStep, sequencerStep, ourStep(marksWidget)))
	f.Fuzz(func(t *testing.T, file string) {
		for _, c := range []Command{{Files: []string{"-"}}, {Input: new("-"), Files: []string{"../../example/schema/observed.yaml"}}} {
			var out strings.Builder
			if err := c.Run(strings.NewReader(file), &out, &out); err != nil {
				if out.Len() > 0 {
					t.Errorf("output %q before the error %v", &out, err)
				}
				out.WriteString(err.Error())
			}
			if out.Len() == 0 || !utf8.ValidString(out.String()) || strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }) {
				t.Errorf("output is empty or not inert: %q", &out)
			}
		}
	})
}

// endless is a file of spaces that never ends.
type endless struct{}

func (endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(" ", len(p))), nil
}

func TestRefusesAFileOverTheLimit(t *testing.T) {
	err := (&Command{Files: []string{"-"}}).Run(endless{}, io.Discard, io.Discard)
	result{err: err}.expectError(t, "standard input: is over the limit of 128 MiB")
}

// dump is a List as kubectl prints it, at about 2 KiB an object.
func dump(objects int) string {
	var b strings.Builder
	b.WriteString("apiVersion: v1\nkind: List\nitems:\n")
	for i := range objects {
		fmt.Fprintf(&b, "- apiVersion: example.org/v1\n  kind: Widget\n  metadata:\n    name: widget-%d\n  spec:\n", i)
		for j := range 60 {
			fmt.Fprintf(&b, "    setting%d: value-%d-of-%d\n", j, j, i)
		}
	}
	return b.String()
}

func BenchmarkExplain(b *testing.B) {
	for _, objects := range []int{1000, 10_000} {
		file := dump(objects)
		b.Run(fmt.Sprintf("objects=%d", objects), func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			for b.Loop() {
				if err := (&Command{Files: []string{"-"}}).Run(strings.NewReader(file), io.Discard, io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
