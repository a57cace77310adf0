package engine_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
)

func TestAThousandClientsOfEitherKindNeedTwoAttemptsAtMost(t *testing.T) {
	for name, lockingClients := range map[string]int{"optimistic": 0, "mixed": 500} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, engine.Options{})
			most := crowd(r, 1000, 3, func(client int) (int, error) {
				if client < lockingClients {
					return counting(r.Update)(addOne(0))
				}
				return counting(r.UpdateOptimistic)(addOne(0))
			})
			require.Equal(t, "3000", r.read(string(key(0))))
			require.LessOrEqual(t, most, 2)
		})
	}
}

func TestALongOptimisticUpdateGetsPastShortWriters(t *testing.T) {
	const keys = 200
	r := newRig(t, engine.Options{})
	write := func(random *rand.Rand) error {
		runtime.Gosched()
		return r.Put(key(random.IntN(keys)), []byte("0"))
	}
	beside(r, 8, write, func() {
		attempts, err := counting(r.UpdateOptimistic)(addOne(firstKeys(keys)...))
		require.NoError(t, err)
		require.LessOrEqual(t, attempts, 2)
	})
}

func TestAShortOptimisticUpdateGetsPastLockingClients(t *testing.T) {
	r := newRig(t, engine.Options{})
	locking := func(*rand.Rand) error {
		_, err := counting(r.Update)(addOne(0))
		return err
	}
	beside(r, 8, locking, func() {
		attempts, err := counting(r.UpdateOptimistic)(addOne(0))
		require.NoError(t, err)
		require.LessOrEqual(t, attempts, 2)
	})
}

// appendRow counts the rows, and adds one that is named after the count.
func appendRow(txn readWriter) error {
	rows := 0
	it := txn.(iterable).NewIterator([]byte("row"), []byte("rox"))
	for range it.All() {
		rows++
	}
	if err := it.Close(); err != nil {
		return err
	}
	runtime.Gosched()
	return txn.Put(fmt.Appendf(nil, "row%04d", rows), nil)
}

func TestClientsWhoScanARangeAndThenWriteIntoItAllGetThrough(t *testing.T) {
	for _, kind := range []string{"locking", "optimistic"} {
		t.Run(kind, func(t *testing.T) {
			var waits atomic.Int64
			r := newRig(t, engine.Options{OnWait: func(w lock.Wait) {
				if !w.Resuming {
					waits.Add(1)
				}
			}})
			update := counting(r.Update)
			if kind == "optimistic" {
				update = counting(r.UpdateOptimistic)
			}
			most := crowd(r, 200, 2, func(int) (int, error) { return update(appendRow) })
			require.Equal(t, " -", r.read("row0399 row0400"), "each commit must have seen all the rows before its own")
			require.LessOrEqual(t, most, 3)
			require.Less(t, waits.Load(), int64(8*400), "waits for a lock, in 400 commits")
		})
	}
}

func TestUpdateOptimisticReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		read(t, r.Begin(), string(key(0)))
		attempts, err := counting(r.UpdateOptimistic)(addOne(0))
		require.ErrorIs(t, err, engine.ErrLockTimeout)
		require.ErrorContains(t, err, "transaction 1 is in the way")
		require.Equal(t, 1, attempts)
		require.Zero(t, r.Stats().Pinned)
	})
}

func TestUpdateOptimisticDoesNotCommitAfterItsContextHasEnded(t *testing.T) {
	r := newRig(t, manual)
	ctx, cancel := context.WithCancel(t.Context())
	err := r.UpdateOptimistic(ctx, func(txn *engine.OptimisticTxn) error {
		defer cancel()
		return txn.Put([]byte("a"), []byte("1"))
	})
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, "-", r.read("a"))
}

func TestARetryThatWritesNothingReleasesItsLocks(t *testing.T) {
	r := newRig(t, manual)
	attempts, err := counting(r.UpdateOptimistic)(func(txn readWriter) error {
		if read(t, txn, "a") != "-" {
			return nil
		}
		r.write("a=rival")
		return txn.Put([]byte("a"), []byte("mine"))
	})
	r.must(err)
	require.Equal(t, 2, attempts)
	r.requireNoLocks()
}
