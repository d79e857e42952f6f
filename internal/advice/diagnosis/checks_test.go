package diagnosis

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/testkit"
	"github.com/crossplane-contrib/function-always-ready/internal/testkit/steps"
)

func TestAReadinessCheckIsEvaluated(t *testing.T) {
	const passing, failing = "data: {token: a-value}", "data: {}"
	var (
		check   = steps.Checked("base: {}")
		patch   = steps.Patches("{name: it}")
		renamed = func(function string) string {
			return strings.NewReplacer("renamed", function, "pt.fn.", "pt.").Replace(check)
		}
		unready  = `{type: Ready, message: "Unready resources: it"}`
		notNamed = `{type: Ready, status: "False"}`
		ready    = `{type: Ready, status: "True"}`
	)
	for name, tc := range map[string]struct {
		each            []string
		object, xrReady string
		lacksData       bool

		want    *Cause
		trouble bool
	}{
		"it passes":                              {[]string{check, steps.Ours}, widget + ", " + passing, notNamed, false, MarkedByItsCheck, false},
		"it fails":                               {[]string{check, steps.Ours}, widget + ", " + failing, notNamed, false, AwaitsCheck, false},
		"it fails under a Ready XR":              {[]string{check, steps.Ours}, widget + ", " + failing, ready, false, CountedReady, true},
		"auto-ready overrides it":                {[]string{check, steps.Auto}, secret + ", " + failing, notNamed, false, MarkedByAnotherStep, true},
		"auto-ready agrees with it":              {[]string{check, steps.Auto}, secret + ", " + passing, notNamed, false, MarkedByAnotherStep, false},
		"its mark is dropped":                    {[]string{check, steps.Compose, steps.Ours}, widget + ", " + passing, unready, false, CheckMarkDropped, false},
		"its mark would be dropped":              {[]string{check, steps.Compose, steps.Ours}, widget + ", " + failing, unready, false, CheckMarkDropped, false},
		"auto-ready is no cure for that":         {[]string{check, steps.Compose, steps.Ours}, bucket + ", " + isReady + ", " + passing, unready, false, CheckMarkDropped, false},
		"our mark stands in":                     {[]string{check, steps.Compose, steps.Ours}, secret + ", " + passing, notNamed, false, MarkedByThisStep, false},
		"our mark will stand in":                 {[]string{check, steps.Compose, steps.Ours}, secret + ", " + failing, unready, false, AwaitsCheck, false},
		"our mark would come too early":          {[]string{check, steps.Ours, steps.Compose}, secret + ", " + failing, unready, false, MarkDropped, false},
		"a patch after our run drops both marks": {[]string{check, steps.Ours, patch}, secret, unready, true, MarkDropped, false},
		"only our step could stand in":           {[]string{check, patch}, secret, unready, true, StepAbsent, false},
		"a later patch keeps it":                 {[]string{check, patch, steps.Ours}, secret + ", " + failing, unready, false, AwaitsCheck, false},
		"that patch drops its mark":              {[]string{check, patch, steps.Ours}, widget + ", " + passing, unready, false, CheckMarkDropped, false},
		"that patch overrides it":                {[]string{check, patch, steps.Ours}, bucket + ", " + isReady + ", " + failing, notNamed, false, MarkedByAnotherStep, true},
		"its step has another name and group":    {[]string{renamed("function-pt"), steps.Ours}, widget + ", " + passing, notNamed, false, MarkedByItsCheck, false},
		"its step has a name that holds ours":    {[]string{renamed("always-ready-pt"), steps.Ours}, secret + ", " + failing, unready, false, AwaitsCheck, false},
		"a later entry may not have run":         {[]string{check, steps.Patches("{name: it, condition: x, base: {}}"), steps.Ours}, secret + ", " + failing, unready, false, AwaitsCheck, false},
		"it may be meant for other XRs":          {[]string{steps.Checked("base: {}, condition: x"), steps.Ours}, widget + ", " + failing, ready, false, CountedReady, false},
		"a Secret's data is unread":              {[]string{check, steps.Ours}, secret, notNamed, true, SecretMayHavePassed, false},
		"it may have lost its mark":              {[]string{check, steps.Ours, steps.Template(steps.NameLine + "{{ .a }}")}, secret, unready, true, SecretMayHaveLostItsMark, false},
		"Crossplane counts that unready":         {[]string{check, steps.Ours}, secret, unready, true, AwaitsCheck, false},
		"Crossplane counts that one ready":       {[]string{check, steps.Ours}, secret, ready, true, CountedReady, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := Resource{Resource: live(tc.object, "metadata: {annotations: {crossplane.io/composition-resource-name: it}}"), LacksData: tc.lacksData}
			xr := testkit.Object(`status: {conditions: [{type: Synced, status: "True"}, ` + tc.xrReady + "]}")
			d := Assess(Knowledge{CanReadAnySchema: true}, Group{Pipeline: read(tc.each...), XR: xr, Resources: []Resource{r}})[0][0]
			if d.Cause != tc.want || d.IsReadyOverAFailingCheck() != tc.trouble || strings.Contains(d.Message(), "a-value") {
				t.Errorf("got %s: %s", d.State(), d.Message())
			}
			if tc.trouble && !strings.Contains(d.Message(), "data.token") {
				t.Errorf("the check is not named: %s", d.Message())
			}
		})
	}
}

func TestTheAdviceForMatchIntegerMarksOnlyWhatPasses(t *testing.T) {
	check := steps.Patches("{name: it, base: {}, readinessChecks: [{type: MatchInteger, fieldPath: status.size, matchInteger: 3}]}")
	passing, failing := "{"+widget+", status: {size: 3}}", "{"+widget+", status: {size: 2}}"
	for _, d := range fromFiles(read(check, steps.Ours), passing, failing) {
		if d.Cause != CheckMayNeverMark || !strings.Contains(d.Message(), `{name: "it", when: Exists}`) {
			t.Errorf("got %s: %s", d.State(), d.Message())
		}
	}
	followed := fromFiles(read(check, steps.OursWith("resources: [{name: it, when: Exists}]")), passing, failing)
	if followed[0].Cause != MarkedByThisStep || followed[1].Cause != AwaitsCheck {
		t.Errorf("got %q and %q", followed[0].Message(), followed[1].Message())
	}
}

func TestACheckOfASecretsMetadataNeedsNoData(t *testing.T) {
	p := read(steps.Patches("{name: it, base: {}, readinessChecks: [{type: NonEmpty, fieldPath: metadata.labels.a}]}"), steps.Ours)
	for labels, want := range map[string]State{"{a: b}": Ready, "{}": Waiting} {
		r := Resource{Resource: live(secret, "metadata: {labels: "+labels+"}"), LacksData: true}
		if d := Assess(Knowledge{}, Group{Pipeline: p, Resources: []Resource{r}})[0][0]; d.State() != want {
			t.Errorf("with the labels %s, got %s: %s", labels, d.State(), d.Message())
		}
	}
}
