package health

import (
	"strings"
	"testing"

	"github.com/crossplane-contrib/function-always-ready/internal/object"
)

func TestMeaning(t *testing.T) {
	// Each is a type, a status and perhaps a reason.
	for want, conditions := range map[Meaning]string{
		Good: `Ready=True Ready=true Synced=True Degraded=False Failed=False=CreateFailed Stalled=Unknown NoError=True NotDegraded=True
			NoWarnings=True Valid=True=NoErrors FailureDomainsReady=True MemoryPressure=False NotReady=False Paused=True NotInError=True
			Warning=False Unused=True NoSyncErrors=True SecretNotFoundError=False QuotaNotExceeded=True Ready=True=NotFailed`,
		Unclear: `Unused=False ScaledToZero=False Drifted=False Frozen=Unknown Paused=False Reconciling=False Progressing=False=Completed
			ScalingLimited=False Active=False DisruptionAllowed=False=InsufficientPods example.org/rolling=False Completed=False Inbound=False
			Synced=False=ReconcilePaused ScalingActive=False=ScalingDisabled DatabaseReady=Unknown Warning=True PartiallyReady=True
			SecretNotFound=True FailureNotDetected=True NotBlocked=True NotBlocked=False NoCredentialsError=True NoMatchingInstance=True SecretNotFoundWarning=True`,
		Bad: `Ready=False=Creating Ready=Unknown Ready= Synced=Unknown Available=False ScalingActive=False NoError=False NotDegraded=False
			MemoryPressure=True NonStructuralSchema=True NonCompliant=True Complete=True=JobFailed SourceSynchronized=False
			example.org/app-ready=False example.org/not-ready=True NotRecoverable=True Available=True=SecretNotFoundError
			Ready=False=PodsNotReady NodeNotFoundUnavailable=True`,
		Failure: `Synced=False Degraded=True ReplicaFailure=True InvalidSpec=True NotReady=True ACK.Terminal=True HasErrors=True ComparisonError=
			Progressing=False=ProgressDeadlineExceeded LastAsyncOperation=False=AsyncUpdateFailure DisruptionAllowed=False=SyncFailed
			SecretNotFoundError=True NonRetryableError=True NoSuchBucketError=True FailedNoCapacity=True NoConflicts=False=SyncFailed NotAuthorizedFailure=True
			Ready=False=SecretNotFoundError`,
	} {
		for text := range strings.FieldsSeq(conditions) {
			parts := strings.Split(text+"=", "=")
			if got := MeaningOf(object.Condition{Type: parts[0], Status: parts[1], Reason: parts[2]}); got != want {
				t.Errorf("%s: got %d, want %d", text, got, want)
			}
		}
	}
}

func TestGoodNews(t *testing.T) {
	for want, types := range map[bool]string{
		true:  "Deployed SourceSynchronized ACK.ResourceSynced example.org/app-ready NoError",
		false: "Unhealthy Invalid Inbound NotReady NonCompliant PartiallyReady example.org/not-ready Complete Progressing Already",
	} {
		for conditionType := range strings.FieldsSeq(types) {
			if IsGoodNews(conditionType) != want {
				t.Errorf("%s: want %v", conditionType, want)
			}
		}
	}
}
