package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

func TestCounterEndsAt6WithoutValidation(t *testing.T) {
	ends("GET counter", "6")(t, shelltest.Happens(t, part, counter))
}

func TestCounterEndsAt7WithARetry(t *testing.T) {
	shelltest.Prevented(t, part, counter, ends("GET counter", "7"))
}

func TestSnapshotIsolationLeavesNobodyOnCall(t *testing.T) {
	ends("GET alice", "0", "GET bob", "0")(t, shelltest.Happens(t, part, onCall))
}

func oneAborts(t *testing.T, run demo.Timeline) { require.Equal(t, 1, run.Aborts()) }

func TestValidationLeavesSomebodyOnCall(t *testing.T) {
	shelltest.Prevented(t, part, onCall, oneAborts)
	ends("T2: COMMIT", "conflict", "GET bob", "1")(t, under(t, optimistic.trial(), onCall))
}

func TestPhantomSlipsPastPointValidationAndKeyLocks(t *testing.T) {
	three := ends("SCAN order/7/ order/8/", "order/7/a=book order/7/b=lamp order/7/c=desk")
	three(t, shelltest.Happens(t, part, phantom))
	three(t, under(t, keyLocksOnly.trial(), phantom))
}

func TestPhantomIsPrevented(t *testing.T) { shelltest.Prevented(t, part, phantom, oneAborts) }

func TestCommitMutexHoldsUpUnrelatedCommits(t *testing.T) {
	run := shelltest.Happens(t, part, commitMutex)
	require.True(t, run.Blocked("T2: COMMIT") && run.Blocked("T3: COMMIT"))
}

func TestUnrelatedCommitsPassASlowOne(t *testing.T) {
	shelltest.Prevented(t, part, commitMutex, func(t *testing.T, run demo.Timeline) {
		require.True(t, run.Blocked("T1: COMMIT"))
		ends("T1: COMMIT", "ok", "T2: COMMIT", "ok", "T3: COMMIT", "conflict")(t, run)
	})
}

func TestValidationGapLosesAPlainPut(t *testing.T) {
	ends("PUT balance 100", "ok", "GET balance", "70")(t, shelltest.Happens(t, part, validationGap))
}

func TestValidationGapIsClosedByLocks(t *testing.T) {
	shelltest.Prevented(t, part, validationGap, func(t *testing.T, run demo.Timeline) {
		require.True(t, run.Blocked("PUT balance 100"))
		ends("GET balance", "100")(t, run)
	})
}

func TestHotKeyMakesOptimistsRetry(t *testing.T) {
	require.Equal(t, 2, shelltest.Happens(t, part, hotKey).Aborts())
}

func TestHotKeyNeedsNoRetryUnderLocking(t *testing.T) {
	shelltest.Prevented(t, part, hotKey, ends("T2: RETRY", "skipped", "T3: RETRY", "skipped"))
}

func TestFalseConflictWhenACompactionDropsATombstone(t *testing.T) {
	run := shelltest.Happens(t, part, falseConflict)
	require.Contains(t, run.Results("T1: COMMIT")[0].Remark, "was 2 and is 0")
}

func TestFalseConflictIsPrevented(t *testing.T) {
	shelltest.Prevented(t, part, falseConflict, ends("COMPACT", "ok", "T1: COMMIT", "ok"))
}
