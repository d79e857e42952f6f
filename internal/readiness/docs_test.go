package readiness

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

// A documentedKind is what the manual and the table of kinds must agree on.
type documentedKind struct {
	Known           bool
	ReadyConditions string
}

func TestTheDocsListTheKinds(t *testing.T) {
	documented := map[string]documentedKind{}
	knownSection, healthSection, _ := strings.Cut(testkit.ReadFile(t, "../../docs/kinds.md"), "## Resources that report their own health")
	for _, section := range []string{knownSection, healthSection} {
		for _, row := range regexp.MustCompile(`(?m)^\| (?:core|([a-z]\S*)) \| ([^|]*) \|(.*)\|$`).FindAllStringSubmatch(section, -1) {
			_, conditions, _ := strings.Cut(row[3], "readyConditions: [")
			conditions, _, _ = strings.Cut(conditions, "]")
			for kind := range strings.SplitSeq(row[2], ", ") {
				documented[row[1]+" "+kind] = documentedKind{section == knownSection, conditions}
			}
		}
	}

	inCode := map[string]documentedKind{}
	for _, entry := range kindTable {
		// The manual describes these two in prose.
		if entry.group == anyGroup || entry.group == "" && entry.only != nil {
			continue
		}
		for _, kind := range entry.kinds {
			inCode[entry.group+" "+kind.String()] = documentedKind{entry.Class == Known, strings.Join(entry.ReadyConditions, ", ")}
		}
	}
	if diff := cmp.Diff(documented, inCode); diff != "" {
		t.Errorf("-docs +code:\n%s", diff)
	}
}

func TestTheDocsListTheReasons(t *testing.T) {
	page := testkit.ReadFile(t, "../../docs/input.md")
	constants := regexp.MustCompile(`Reason = "(\w+)"`).FindAllStringSubmatch(testkit.ReadFile(t, "verdict.go"), -1)
	if len(constants) == 0 {
		t.Fatal("found no reason")
	}
	for _, constant := range constants {
		reason := Reason(constant[1])
		t.Run(string(reason), func(t *testing.T) {
			row := regexp.MustCompile(`(?m)\| (left|\*\*marked\*\*) \| [^|]*` + "`" + string(reason) + "`").FindStringSubmatch(page)
			if row == nil || (row[1] != "left") != reason.marks() {
				t.Errorf("the table of the decision has %q", row)
			}
		})
	}
}
