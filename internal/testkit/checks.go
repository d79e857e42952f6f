package testkit

// A CheckCase is some readiness checks of function-patch-and-transform, the fields of an object, and whether that passes.
type CheckCase struct {
	Checks, Fields string
	Passes         bool
}

// Object returns the whole object.
func (c CheckCase) Object() string {
	return "{apiVersion: example.org/v1, kind: Widget, " + c.Fields + "}"
}

const (
	nonEmpty     = "{type: NonEmpty, fieldPath: data.a}"
	matchString  = `{type: MatchString, fieldPath: data.a, matchString: "3"}`
	matchInteger = "{type: MatchInteger, fieldPath: data.a, matchInteger: 3}"
	matchTrue    = "{type: MatchTrue, fieldPath: data.a}"
	matchFalse   = "{type: MatchFalse, fieldPath: data.a}"
	isUp         = `{type: MatchCondition, matchCondition: {type: Up, status: "True"}}`
	isUnknown    = "{type: MatchCondition, matchCondition: {type: Up, status: Unknown}}"
)

// CheckCases are the results that matter. With FUNCTIONS_DIR, make render holds the real function to them.
var CheckCases = []CheckCase{
	{nonEmpty, "data: {a: b}", true},
	{nonEmpty, `data: {a: ""}`, true},
	{nonEmpty, "data: {a: null}", true},
	{nonEmpty, "data: {}", false},
	{nonEmpty, "data: null", false},
	{nonEmpty, "data: a", false},

	{matchString, `data: {a: "3"}`, true},
	{matchString, `data: {a: "4"}`, false},
	{matchString, "data: {a: 3}", false},
	{`{type: MatchString, fieldPath: data.a, matchString: ""}`, `data: {a: ""}`, true},
	{`{type: MatchString, fieldPath: data.a, matchString: ""}`, "data: {}", false},

	{matchInteger, "data: {a: 3}", true},
	{matchInteger, "data: {a: 4}", false},
	{matchInteger, "data: {a: 3.5}", false},
	{matchInteger, `data: {a: "3"}`, false},
	{"{type: MatchInteger, fieldPath: data.a, matchInteger: 0}", "data: {}", false},

	{matchTrue, "data: {a: true}", true},
	{matchTrue, "data: {a: false}", false},
	{matchTrue, `data: {a: "true"}`, false},
	{matchFalse, "data: {a: false}", true},
	{matchFalse, "data: {a: true}", false},
	{matchFalse, "data: {}", false},

	{isUp, Conditions("Up=True"), true},
	{isUp, Conditions("Up=False"), false},
	{isUp, Conditions("Up=True", "Up=False"), true},
	{isUp, Conditions("Up=False", "Up=True"), false},
	{isUp, `status: {conditions: [{type: Up, status: "True"}, {type: Other, status: true}]}`, false},
	{isUp, `status: {conditions: [{type: Up, status: "True", lastTransitionTime: today}]}`, false},
	{isUnknown, Conditions("Other=True"), true},
	{isUnknown, "status: {}", true},
	{isUnknown, "spec: {}", false},

	{`{type: NonEmpty, fieldPath: "data[a.b/c]"}`, "data: {a.b/c: d}", true},
	{`{type: NonEmpty, fieldPath: "data['a']"}`, "data: {a: b}", true},
	{`{type: MatchTrue, fieldPath: "data[1].a"}`, "data: [{a: false}, {a: true}]", true},
	{`{type: NonEmpty, fieldPath: "data[2]"}`, "data: [a, b]", false},
	{`{type: NonEmpty, fieldPath: "data[0]"}`, `data: {"0": a}`, false},
	{`{type: NonEmpty, fieldPath: "data.0"}`, "data: [a]", false},
	{`{type: NonEmpty, fieldPath: "data[*]"}`, "data: [a]", false},
	{`{type: NonEmpty, fieldPath: ".data"}`, "data: a", false},
	{`{type: NonEmpty, fieldPath: ""}`, "data: a", true},

	{"{type: None}, " + nonEmpty, "data: {a: b}", true},
	{"{type: None}, " + nonEmpty, "data: {}", false},
	{nonEmpty + `, {type: MatchCondition, matchCondition: {type: Ready, status: "True"}}`, "data: {a: b}", false},

	{"{type: NonEmpty}", "data: a", false},
	{"{type: nonEmpty, fieldPath: data}", "data: a", false},
	{"{type: NonEmpty, fieldPath: data, note: a}", "data: a", false},
	{"{type: MatchString, fieldPath: data}", `data: ""`, false},
	{"{type: MatchCondition, matchCondition: {type: Ready}}", Conditions("Ready=True"), false},
}
