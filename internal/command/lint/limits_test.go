package lint

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestSaysWhatItDidNotRead(t *testing.T) {
	many := func(n int) string {
		var b strings.Builder
		for i := range n {
			fmt.Fprintf(&b, "{name: r%d, readinessChecks: [{type: None}]}, ", i)
		}
		return steps.Patches(b.String())
	}
	for name, tc := range map[string]struct {
		each []string
		says string
	}{
		"a long template": {[]string{steps.Template(strings.Repeat(" ", 2<<20))}, "was not read, as it has more than 1.5 MiB"},
		"long KCL":        {[]string{steps.KCL(strings.Repeat(" ", 2<<20))}, "was not read, as it has more than 1.5 MiB"},
		"many actions":    {[]string{steps.Template(strings.Repeat("{{ 1 }}", 25_001))}, "was not read, as it has more than 25000 actions"},
		"many resources":  {[]string{many(2500), many(2501)}, "not checked, as it has more than 5000 resources and rules"},
		"many steps":      {slices.Repeat([]string{steps.Compose}, 98), "not checked, as it has more than 99 steps"},
		"just few enough": {slices.Repeat([]string{steps.Compose}, 97), ""},
	} {
		found := Check(read(append(tc.each, steps.Auto, steps.Ours)...))
		if tc.says == "" && len(found) == 0 {
			continue
		}
		if len(found) != 1 || found[0].Reason != "Unreadable" || tc.says == "" || !strings.Contains(found[0].Message, tc.says) {
			t.Errorf("%s: got %v", name, found)
		}
	}
}

func TestAnOversizedPipelineStillHasItsInputChecked(t *testing.T) {
	found := Check(read(append(slices.Repeat([]string{steps.Compose}, 99), steps.OursWith("ttl: x"))...))
	if len(found) != 2 || found[1].Reason != InvalidInput {
		t.Errorf("got %v", found)
	}
}
