package checks

import (
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func checkOf(parts string) *Check {
	return InPipeline(steps.Composition(steps.Patches("{name: it, readinessChecks: [" + parts + "]}")))["it"]
}

func TestTheResultOfACheck(t *testing.T) {
	for _, c := range testkit.CheckCases {
		want := Fails
		if c.Passes {
			want = Passes
		}
		if got := checkOf(c.Checks).Result(testkit.Object(c.Object())); got != want {
			t.Errorf("%s on %s: got %d, want %d", c.Checks, c.Fields, got, want)
		}
	}
}

func TestACheckOfASecretWithoutItsData(t *testing.T) {
	const (
		ofData    = "{type: NonEmpty, fieldPath: data.token}"
		hasLabel  = "{type: NonEmpty, fieldPath: metadata.labels.a}"
		lostLabel = "{type: NonEmpty, fieldPath: metadata.labels.b}"
	)
	secret := testkit.Object("{apiVersion: v1, kind: Secret, metadata: {labels: {a: b}}}")
	for parts, want := range map[string]Result{
		"{type: None}":            NoCheck,
		hasLabel:                  Passes,
		ofData:                    NeedsData,
		ofData + ", " + hasLabel:  NeedsData,
		ofData + ", " + lostLabel: Fails,
		"{type: MatchString, fieldPath: data.token}": Fails,
	} {
		if got := checkOf(parts).ResultWithoutData(secret); got != want {
			t.Errorf("%s: got %d, want %d", parts, got, want)
		}
	}
}
