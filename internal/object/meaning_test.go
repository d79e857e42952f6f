package object_test

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

func TestMeaning(t *testing.T) {
	// Each is a type, a status and perhaps a reason.
	for want, conditions := range map[object.Meaning]string{
		object.Good: `Ready=True Ready=true Synced=True Degraded=False Failed=False=CreateFailed Stalled=Unknown NoError=True NotDegraded=True NoWarnings=True
			Valid=True=NoErrors FailureDomainsReady=True MemoryPressure=False NotReady=False Paused=False Paused=True Reconciling=False
			Progressing=False=Completed ScalingLimited=False Active=False DisruptionAllowed=False=InsufficientPods example.org/rolling=False`,
		object.Bad: `Ready=False=Creating Ready=Unknown Ready= Synced=Unknown Available=False ScalingActive=False Serving=False NoError=False NotDegraded=False
			MemoryPressure=True NonStructuralSchema=True PartiallyReady=True Complete=True=JobFailed`,
		object.Failure: `Synced=False Degraded=True ReplicaFailure=True InvalidSpec=True NotReady=True ACK.Terminal=True HasErrors=True ComparisonError=
			Progressing=False=ProgressDeadlineExceeded LastAsyncOperation=False=AsyncUpdateFailure DisruptionAllowed=False=SyncFailed`,
	} {
		for text := range strings.FieldsSeq(conditions) {
			parts := strings.Split(text+"=", "=")
			if got := (object.Condition{Type: parts[0], Status: parts[1], Reason: parts[2]}).Meaning(); got != want {
				t.Errorf("%s: got %d, want %d", text, got, want)
			}
		}
	}
}
