package readiness

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

const reference = "../../docs/input.md"

// documentedKinds reads the table of groups and kinds under a heading.
func documentedKinds(t *testing.T, heading string) map[string][]string {
	_, section, _ := strings.Cut(testkit.ReadFile(t, reference), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	kinds := map[string][]string{}
	for _, row := range regexp.MustCompile(`(?m)^\| (?:core|([a-z]\S*)) \| (.*) \|$`).FindAllStringSubmatch(section, -1) {
		kinds[row[1]] = strings.Split(row[2], ", ")
	}
	return kinds
}

func TestTheDocsListTheKnownKinds(t *testing.T) {
	documented := documentedKinds(t, "Known kinds")
	if diff := cmp.Diff(documented, knownKinds); diff != "" {
		t.Errorf("-docs +code:\n%s", diff)
	}
	for group, kinds := range documented {
		for _, kind := range kinds {
			r := live("apiVersion: "+strings.TrimPrefix(group+"/v1", "/"), "kind: "+kind)
			if v := policy(t, "").Decide(r, nil); !v.Marked() {
				t.Errorf("%v: %v", r.Type(), v)
			}
		}
	}
}

func TestTheDocsListTheKindsWithHealth(t *testing.T) {
	documented := map[string][]pattern{}
	for group, kinds := range documentedKinds(t, "Kinds with health") {
		documented[group] = patterns(kinds...)
	}
	if diff := cmp.Diff(documented, healthKinds); diff != "" {
		t.Errorf("-docs +code:\n%s", diff)
	}
}

func TestTheDocsListTheReasons(t *testing.T) {
	page := testkit.ReadFile(t, reference)
	for reason := range words {
		if !regexp.MustCompile(`(?m)^\| \d+ \|.*\| (left|\*\*marked\*\*) \| [^|]*` + "`" + string(reason) + "`").MatchString(page) {
			t.Errorf("the decision table lacks %s", reason)
		}
	}
}
