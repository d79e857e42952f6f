package checks

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
)

func TestWhatAFailingCheckFinds(t *testing.T) {
	const (
		wantsText = "{type: MatchString, fieldPath: a, matchString: wanted}"
		wantsUp   = `{type: MatchCondition, matchCondition: {type: Up, status: "True"}}`
	)
	for _, tc := range []struct{ parts, object, want string }{
		{wantsText, "b: c", `nothing at "a"`},
		{wantsText, "a: found", `another value at "a"`},
		{wantsText, "a: true", `a boolean at "a", where it wants a string`},
		{wantsText, "a: null", `null at "a", where it wants a string`},
		{"{type: MatchTrue, fieldPath: a}", `a: "true"`, `a string at "a", where it wants a boolean`},
		{"{type: MatchInteger, fieldPath: a, matchInteger: 3}", "a: [3]", `a list at "a", where it wants a number`},
		{wantsText + ", {type: NonEmpty, fieldPath: b}, {type: NonEmpty, fieldPath: c}", "a: wanted", `nothing at "b" and nothing at "c"`},
		{wantsUp, "a: b", `no condition "Up"`},
		{wantsUp, testkit.Conditions("Up=False"), `another status in the condition "Up"`},
		{wantsUp, "status: {conditions: [{type: Up, status: true}]}", "conditions that it can't decode"},
		{"{type: nonEmpty, fieldPath: a}", "a: b", `that its part "nonEmpty" is invalid`},
	} {
		if got := checkOf(tc.parts).Findings(testkit.Object(tc.object), false); got != tc.want {
			t.Errorf("%s on %s: got %s", tc.parts, tc.object, got)
		}
	}

	ofASecret := checkOf("{type: NonEmpty, fieldPath: data.token}, {type: NonEmpty, fieldPath: metadata.labels}")
	if got := ofASecret.Findings(testkit.Object("kind: Secret"), true); got != `nothing at "metadata.labels"` {
		t.Errorf("without the data, got %s", got)
	}
}
