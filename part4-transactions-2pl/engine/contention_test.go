package engine_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
)

// Who meets whom in these tests is up to Go's scheduler. So they bound the
// attempts of a commit by figures that hold for any order.

// An updater is Update, or another call like it, and counts its attempts.
type updater func(fn func(readWriter) error) (attempts int, err error)

func counting[T readWriter](update func(context.Context, func(T) error) error) updater {
	return func(fn func(readWriter) error) (attempts int, err error) {
		err = update(context.Background(), func(txn T) error {
			attempts++
			return fn(txn)
		})
		return attempts, err
	}
}

// addOne reads each of the keys, and then writes each back with 1 added.
func addOne(keys ...int) func(readWriter) error {
	return func(txn readWriter) error {
		counts := make([]int, len(keys))
		for i, k := range keys {
			value, err := txn.Get(key(k))
			if err != nil && !errors.Is(err, engine.ErrNotFound) {
				return err
			}
			counts[i], _ = strconv.Atoi(string(value)) // an absent key counts as 0
			runtime.Gosched()                          // invite others in
		}
		for i, k := range keys {
			if err := txn.Put(key(k), []byte(strconv.Itoa(counts[i]+1))); err != nil {
				return err
			}
		}
		return nil
	}
}

// crowd has many clients commit several times each, and returns the most
// attempts that any commit needed.
func crowd(r *rig, clients, commits int, commit func(client int) (attempts int, err error)) int {
	r.t.Helper()
	most := make([]int, clients)
	var group errgroup.Group
	for client := range clients {
		group.Go(func() error {
			for range commits {
				attempts, err := commit(client)
				if err != nil {
					return err
				}
				most[client] = max(most[client], attempts)
			}
			return nil
		})
	}
	r.must(group.Wait())
	r.requireNoLocks()
	return slices.Max(most)
}

// beside keeps some clients busy for as long as do runs. It starts do once each
// has committed.
func beside(r *rig, clients int, work func(random *rand.Rand) error, do func()) {
	r.t.Helper()
	var stop atomic.Bool
	var group errgroup.Group
	started := make(chan struct{}, clients)
	for client := range clients {
		group.Go(func() error {
			random := rand.New(rand.NewPCG(uint64(client), 4))
			err := work(random)
			started <- struct{}{}
			for err == nil && !stop.Load() {
				err = work(random)
			}
			return err
		})
	}
	for range clients {
		<-started
	}
	do()
	stop.Store(true)
	r.must(group.Wait())
}

func firstKeys(n int) []int {
	keys := make([]int, n)
	for i := range keys {
		keys[i] = i
	}
	return keys
}

func TestAThousandClientsOfOneCounterNeedTwoAttemptsAtMost(t *testing.T) {
	r := newRig(t, engine.Options{})
	update := counting(r.Update)
	most := crowd(r, 1000, 3, func(int) (int, error) { return update(addOne(0)) })
	require.Equal(t, "3000", r.read(string(key(0))))
	require.LessOrEqual(t, most, 2)
}

// Each lost attempt adds a read or a write to what the next one locks first, and
// there are four of those.
func TestClientsWhoTakeTwoKeysInEitherOrderNeedFiveAttemptsAtMost(t *testing.T) {
	r := newRig(t, engine.Options{})
	update := counting(r.Update)
	most := crowd(r, 200, 5, func(client int) (int, error) { return update(addOne(client%2, 1-client%2)) })
	require.Equal(t, "1000", r.read(string(key(1))))
	require.LessOrEqual(t, most, 5)
}

func TestALongUpdateGetsPastManyShortOnes(t *testing.T) {
	const keys, shortClients = 1000, 64
	r := newRig(t, engine.Options{})
	update := counting(r.Update)
	short := func(random *rand.Rand) error {
		_, err := update(addOne(random.IntN(keys), random.IntN(keys)))
		return err
	}
	beside(r, shortClients, short, func() {
		attempts, err := update(addOne(firstKeys(keys)...))
		require.NoError(t, err)
		require.LessOrEqual(t, attempts, shortClients+1, "it can lose only to those who began before it")
		t.Logf("%d attempts", attempts)
	})
}

func TestABatchMakesWayForAnOlderTransactionAndItsCallerNeverKnows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		txn := r.BeginWaiting(t.Context())
		put(t, txn, "b", "txn")
		var batch engine.Batch
		batch.Put([]byte("b"), []byte("batch"))
		batch.Put([]byte("a"), []byte("batch"))
		written := make(chan error)
		go func() { written <- r.Write(&batch, engine.WriteOptions{}) }()
		synctest.Wait()
		locks, err := r.Locks()
		r.must(err)
		require.Len(t, locks.Held, 2, "the batch locks in key order, so it has a while it waits for b")

		put(t, txn, "a", "txn")
		r.must(txn.Commit())
		r.must(<-written)
		require.Equal(t, "batch batch", r.read("a b"))
	})
}

func TestUpdateRetriesAVictimWhateverItsFunctionMadeOfTheError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		older := r.BeginWaiting(t.Context())
		read(t, older, string(key(0)))
		updated := make(chan error)
		go func() {
			updated <- r.Update(t.Context(), func(txn *engine.LockingTxn) error {
				if addOne(0)(txn) != nil {
					return errors.New("something went wrong")
				}
				return nil
			})
		}()
		synctest.Wait()

		put(t, older, string(key(0)), "10")
		r.must(older.Commit())
		r.must(<-updated)
		require.Equal(t, "11", r.read(string(key(0))))
	})
}

func TestUpdateReturnsATimeoutThatNamesAForgottenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		read(t, r.Begin(), string(key(0)))
		attempts, err := counting(r.Update)(addOne(0))
		require.ErrorIs(t, err, engine.ErrLockTimeout)
		require.ErrorContains(t, err, "transaction 1 is in the way")
		require.Equal(t, 1, attempts)
	})
}

func TestUpdateReturnsTheTimeoutOfAPutThatWaitsForItsOwnTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		attempts, err := counting(r.Update)(func(txn readWriter) error {
			read(t, txn, "a")
			return r.Put([]byte("a"), nil)
		})
		require.ErrorIs(t, err, engine.ErrLockTimeout)
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`)
		require.Equal(t, 1, attempts)
	})
}

func TestUpdateDoesNotRetryAnotherTransactionsConflict(t *testing.T) {
	r := newRig(t, manual)
	put(t, r.Begin(), "a", "1")
	attempts, err := counting(r.Update)(func(readWriter) error { return r.Begin().Put([]byte("a"), nil) })
	require.ErrorIs(t, err, engine.ErrLockConflict)
	require.Equal(t, 1, attempts)
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestNothingStaysOfTheLocksOfAHugeTransaction(t *testing.T) {
	r := newRig(t, manual)
	read(t, r.Begin(), "other") // so the table is never quite empty
	before := heapInUse()
	txn := r.Begin()
	for i := range 100_000 {
		r.must(txn.Put(key(i), nil))
	}
	txn.Rollback()
	require.Less(t, heapInUse()-before, int64(1<<20), "bytes still in use")
}
