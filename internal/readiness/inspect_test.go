package readiness

import "testing"

func TestMarksTheSameAs(t *testing.T) {
	for name, tc := range map[string]struct {
		a, b string
		same bool
	}{
		"the default, written out": {"", "autoDetect: KnownKinds", true},
		"None beside rules":        {rules("{name: a}"), "autoDetect: None\n" + rules("{name: a}"), true},
		"another ttl":              {"", "ttl: 1m", true},
		"rules in another order":   {rules("{name: a}, {name: b}"), rules("{name: b}, {name: a}"), true},
		"other spellings":          {rules("{apiVersion: a.io, kind: Role}"), rules(`{apiVersion: "a.io/*", kind: role, when: NoConditions}`), true},
		"conditions reordered":     {rules("{name: a, readyConditions: [A, B]}"), rules("{name: a, readyConditions: [B, A]}"), true},
		"another autoDetect":       {"", "autoDetect: Schema", false},
		"another when":             {rules("{name: a}"), rules("{name: a, when: Exists}"), false},
		"another label":            {labelRule("matchLabels: {a: b}"), labelRule("matchLabels: {a: c}"), false},
		"an exclusion":             {"", "exclude: [{name: a}]", false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := policy(t, tc.a).MarksTheSameAs(policy(t, tc.b)); got != tc.same {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestFutileFields(t *testing.T) {
	for name, tc := range map[string]struct {
		rule   string
		futile bool
	}{
		"core/v1":                    {"apiVersion: core/v1", true},
		"a version alone":            {"apiVersion: v1beta1", true},
		"a regexp as group":          {`apiVersion: ".*.upbound.io"`, true},
		"a regexp as name":           {`name: "config-.*"`, true},
		"alternative names":          {`metadataName: "a|b"`, true},
		"a namespace in upper case":  {"namespace: Web", true},
		"v1":                         {"apiVersion: v1", false},
		"a group that starts core":   {"apiVersion: core.example.org/v1", false},
		"a star after a literal dot": {`metadataName: "buckets.*"`, false},
		"a namespace pattern":        {`namespace: "team-*"`, false},
	} {
		t.Run(name, func(t *testing.T) {
			if got := policy(t, rules("{"+tc.rule+"}")).FutileFields(); (len(got) > 0) != tc.futile {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestMarksManagedResourceEarly(t *testing.T) {
	for name, tc := range map[string]struct {
		input string
		early bool
	}{
		"an exact rule":             {rules("{name: it}"), true},
		"one with NoReadyCondition": {rules("{name: it, when: NoReadyCondition}"), true},
		"one with Exists":           {rules("{name: it, when: Exists}"), false},
		"one with readyConditions":  {rules("{name: it, readyConditions: [Synced]}"), false},
		"one beside Exists":         {rules("{name: it}, {kind: Bucket, when: Exists}"), false},
		"one beside an exclusion":   {rules("{name: it}") + "\nexclude: [{kind: Bucket}]", false},
		"a wildcard":                {rules(`{name: "*"}`), false},
	} {
		t.Run(name, func(t *testing.T) {
			p := policy(t, tc.input)
			if got := p.MarksManagedResourceEarly(live(bucket)); got != tc.early || p.MarksManagedResourceEarly(live(widget)) {
				t.Errorf("got %v for a Bucket, and must get false for a Widget", got)
			}
		})
	}
}
