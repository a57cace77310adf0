package anomalies

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/shared/lab/demo"
	"example.com/terrace/shared/testkit/shelltest"
)

const part = commands.Part

// ends checks the last answers to some commands, given as command, answer, ...
func ends(pairs ...string) func(*testing.T, demo.Timeline) {
	return func(t *testing.T, run demo.Timeline) {
		t.Helper()
		for i := 0; i < len(pairs); i += 2 {
			require.Equal(t, pairs[i+1], run.Last(pairs[i]), pairs[i])
		}
	}
}

func sumIs(want int) func(*testing.T, demo.Timeline) {
	return func(t *testing.T, run demo.Timeline) {
		t.Helper()
		require.ElementsMatch(t, []int{-5, want + 5}, []int{run.Int("GET x"), run.Int("GET y")})
	}
}

func under(t *testing.T, trial demo.Trial, a demo.Anomaly) demo.Timeline {
	t.Helper()
	run, err := a.Run(part, trial)
	require.NoError(t, err)
	return run
}

func TestPartialTransferLosesMoney(t *testing.T) {
	ends("GET account_A", "400", "GET account_B", "500")(t, shelltest.Happens(t, part, partialTransfer))
}

func TestPartialTransferIsPrevented(t *testing.T) {
	shelltest.Prevented(t, part, partialTransfer, ends("GET account_A", "500", "GET account_B", "500"))
}

func TestDirtyReadSeesAValueThatNeverWas(t *testing.T) {
	ends("T2: GET balance", "100")(t, shelltest.Happens(t, part, dirtyRead))
}

func TestDirtyReadIsPrevented(t *testing.T) {
	shelltest.Prevented(t, part, dirtyRead, func(t *testing.T, run demo.Timeline) {
		require.NotContains(t, run.Answers("T2: GET balance"), "100")
	})
}

func TestLostUpdateEndsAt80(t *testing.T) {
	ends("GET balance", "80")(t, shelltest.Happens(t, part, lostUpdate))
}

func TestLostUpdateIsPreventedByRetryingOrByWaiting(t *testing.T) {
	shelltest.Prevented(t, part, lostUpdate, func(t *testing.T, run demo.Timeline) {
		ends("GET balance", "100")(t, run)
		require.Equal(t, run.Blocked("T2: GET balance FOR UPDATE"), run.Aborts() == 0, "FOR UPDATE waits instead of aborting")
	})
}

func TestWriteSkewBreaksARuleThatBothChecked(t *testing.T) {
	sumIs(-10)(t, shelltest.Happens(t, part, writeSkew))
}

func TestWriteSkewIsPrevented(t *testing.T) { shelltest.Prevented(t, part, writeSkew, sumIs(0)) }

func TestEarlyUnlockAllowsWriteSkew(t *testing.T) {
	sumIs(-10)(t, shelltest.Happens(t, part, earlyUnlockSkew))
}

func TestEarlyUnlockIsPrevented(t *testing.T) {
	shelltest.Prevented(t, part, earlyUnlockSkew, sumIs(0))
}

func TestUnsafeUpgradeLosesAnUpdate(t *testing.T) {
	ends("GET counter", "6")(t, shelltest.Happens(t, part, unsafeUpgrade))
}

func TestUnsafeUpgradeIsPrevented(t *testing.T) {
	shelltest.Prevented(t, part, unsafeUpgrade, ends("GET counter", "7"))
	run := under(t, locking.trial(), unsafeUpgrade)
	require.Equal(t, []string{"conflict", "ok"}, run.Answers("T1: PUT counter = counter + 1"), "with two readers it fails at once")
	require.Equal(t, []string{"ok"}, run.Answers("T2: PUT counter = counter + 1"), "a sole reader upgrades")
}

func TestDeadlockLeavesBothWaitingForEver(t *testing.T) {
	run := shelltest.Happens(t, part, deadlock)
	require.True(t, run.Blocked("T1: PUT B 1") && run.Blocked("T2: PUT A 2"))
	ends("T1: PUT B 1", "", "T2: PUT A 2", "")(t, run)
}

func TestDeadlockIsBrokenByAbortingExactlyOne(t *testing.T) {
	shelltest.Prevented(t, part, deadlock, func(t *testing.T, run demo.Timeline) {
		require.Contains(t, []string{run.Last("T1: COMMIT"), run.Last("T2: COMMIT")}, "ok")
	})
	run := under(t, waiting.trial(), deadlock)
	require.Equal(t, 1, run.Aborts())
	require.Contains(t, run.Results("T2: PUT A 2")[0].Remark, "T2 waits for T1, which waits for T2")
}

func TestPlainWriteUnderALockVanishes(t *testing.T) {
	ends("PUT balance 100", "ok", "GET balance", "70")(t, shelltest.Happens(t, part, plainWrite))
}

func TestPlainWriteUnderALockWaits(t *testing.T) {
	shelltest.Prevented(t, part, plainWrite, ends("PUT balance 100", "ok"))
	run := under(t, locking.trial(), plainWrite)
	require.True(t, run.Blocked("PUT balance 100"))
	ends("GET balance", "100")(t, run)
}
