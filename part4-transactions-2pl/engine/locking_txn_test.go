package engine_test

import (
	"context"
	"errors"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/part4-transactions-2pl/engine/lock"
)

func TestATransactionReadsItsOwnWritesAndNobodyElseDoes(t *testing.T) {
	r := newRig(t, manual)
	r.write("balance=50 old=1")
	txn := r.Begin()
	value := []byte("70")
	r.must(txn.Put([]byte("balance"), value))
	clear(value)
	r.must(txn.Put([]byte("empty"), nil))
	r.must(txn.Delete([]byte("old")))
	require.Equal(t, "70  -", read(t, txn, "balance empty old"))
	require.Equal(t, "50 - 1", r.read("balance empty old"))
	r.must(txn.Commit())
	require.Equal(t, "70  -", r.read("balance empty old"))
}

func TestRollbackAndAReadOnlyCommitWriteNothing(t *testing.T) {
	r := newRig(t, manual)
	writer := r.Begin()
	reader := r.Begin()
	put(t, writer, "a", "1")
	writer.Rollback()
	require.Equal(t, "-", read(t, reader, "a"))
	r.must(reader.Commit())
	require.Zero(t, r.Stats().LogBytes)
	r.requireNoLocks()
}

func TestReadingAnAbsentKeyLocksIt(t *testing.T) {
	r := newRig(t, manual)
	require.Equal(t, "-", read(t, r.Begin(), "name"))
	require.ErrorIs(t, r.Begin().Put([]byte("name"), nil), engine.ErrLockConflict)
}

func TestAConflictRollsBackAndEveryLaterCallSaysSo(t *testing.T) {
	r := newRig(t, manual)
	first := r.Begin()
	second := r.Begin()
	_, err := first.GetForUpdate([]byte("a"))
	require.ErrorIs(t, err, engine.ErrNotFound)
	put(t, second, "b", "1")
	_, err = second.Get([]byte("a"))
	require.ErrorIs(t, err, engine.ErrLockConflict)

	err = second.Commit()
	require.ErrorIs(t, err, engine.ErrTxnDone)
	require.ErrorIs(t, err, engine.ErrConflict)
	require.Equal(t, "-", read(t, first, "b"))
}

func TestAFinishedTransactionIsOfNoUse(t *testing.T) {
	r := newRig(t, manual)
	txn := r.Begin()
	r.must(txn.Commit())
	txn.Rollback()
	_, err := txn.Get([]byte("a"))
	for _, err := range []error{err, txn.Put([]byte("a"), nil), txn.Delete([]byte("a")), txn.Commit()} {
		require.ErrorIs(t, err, engine.ErrTxnDone)
		require.NotErrorIs(t, err, engine.ErrConflict)
	}
	r.requireNoLocks()
}

func TestTheSizeLimitIsInclusiveAndARefusedWriteChangesNothing(t *testing.T) {
	r := newRig(t, manual)
	txn := r.Begin()
	value := make([]byte, engine.MaxBatchSize/4-1)
	for _, k := range []string{"a", "b", "c", "d"} {
		r.must(txn.Put([]byte(k), value))
	}
	require.ErrorIs(t, txn.Put([]byte("e"), nil), engine.ErrTooLarge)
	r.write("e=free")
	for _, k := range []string{"a", "b", "c", "d"} {
		put(t, txn, k, "small")
	}
	put(t, txn, "f", "fits")
	r.must(txn.Commit())
	require.Equal(t, "small free fits", r.read("a e f"))
}

func TestAPlainWriteGivesUpOnAnOpenTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		read(t, r.Begin(), "a")
		err := r.Put([]byte("a"), []byte("1"))
		require.ErrorIs(t, err, engine.ErrLockTimeout)
		require.ErrorContains(t, err, `transaction 1 is in the way on key "a"`)
		require.Equal(t, "-", r.read("a"))
	})
}

func TestCloseEndsEveryWaitAndEveryTransaction(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t, manual)
		holder := r.Begin()
		put(t, holder, "a", "1")
		results := make(chan error)
		go func() { results <- r.Put([]byte("a"), nil) }()
		go func() { results <- r.BeginWaiting(t.Context()).Delete([]byte("a")) }()
		synctest.Wait()
		r.must(r.Close())

		_, get := holder.Get([]byte("a"))
		update := r.Update(t.Context(), func(*engine.LockingTxn) error { return nil })
		for _, err := range []error{<-results, <-results, get, holder.Commit(), update, r.Write(&engine.Batch{}, engine.WriteOptions{})} {
			require.ErrorIs(t, err, engine.ErrClosed)
		}
	})
}

func TestUpdateRollsBackOnAnErrorOrAPanic(t *testing.T) {
	r := newRig(t, manual)
	mine := errors.New("changed my mind")
	require.ErrorIs(t, r.Update(t.Context(), func(txn *engine.LockingTxn) error {
		put(t, txn, "a", "1")
		return mine
	}), mine)
	require.Panics(t, func() {
		_ = r.Update(t.Context(), func(txn *engine.LockingTxn) error {
			put(t, txn, "a", "1")
			panic(mine)
		})
	})
	r.requireNoLocks()
	require.Equal(t, "-", r.read("a"))
}

func TestATransactionWhoseContextHasEndedRollsBack(t *testing.T) {
	r := newRig(t, manual)
	ctx, cancel := context.WithCancel(t.Context())
	txn := r.BeginWaiting(ctx)
	put(t, txn, "a", "1")
	cancel()
	require.ErrorIs(t, txn.Commit(), context.Canceled)
	require.Equal(t, "-", r.read("a"))
	r.requireNoLocks()
}

func TestAPanicInOnWaitLeavesNoKeyLocked(t *testing.T) {
	r := newRig(t, engine.Options{ManualWork: true, OnWait: func(lock.Wait) { panic("in OnWait") }})
	holder := r.Begin()
	put(t, holder, "b", "1")
	var batch engine.Batch
	batch.Put([]byte("a"), nil)
	batch.Put([]byte("b"), nil)
	require.Panics(t, func() { _ = r.Write(&batch, engine.WriteOptions{}) })
	holder.Rollback()
	r.requireNoLocks()
}

func TestUnderReadOnlyATransactionReadsAndCannotWrite(t *testing.T) {
	r := newRig(t, manual)
	r.write("a=1")
	r.must(r.Close())
	r.opts.ReadOnly = true
	r.open()
	txn := r.Begin()
	require.Equal(t, "1", read(t, txn, "a"))
	require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrReadOnly)
	r.requireNoLocks()
}

type readWriter interface {
	getter
	writer
}

// countTo1600 has 8 goroutines add 1 to a counter 200 times each.
func countTo1600[T readWriter](r *rig, update func(context.Context, func(T) error) error) {
	r.write("counter=0")
	var attempts atomic.Int64
	increment := func(txn T) error {
		attempts.Add(1)
		value, err := txn.Get([]byte("counter"))
		if err != nil {
			return err
		}
		n, err := strconv.Atoi(string(value))
		return errors.Join(err, txn.Put([]byte("counter"), []byte(strconv.Itoa(n+1))))
	}
	var clients errgroup.Group
	for range 8 {
		clients.Go(func() (err error) {
			for i := 0; i < 200 && err == nil; i++ {
				err = update(r.t.Context(), increment)
			}
			return err
		})
	}
	r.must(clients.Wait())
	require.Equal(r.t, "1600", r.read("counter"))
	r.requireNoLocks()
	r.t.Logf("%d retries", attempts.Load()-1600)
}

func TestConcurrentLockingIncrementsAllCount(t *testing.T) {
	r := newRig(t, tiny)
	countTo1600(r, r.Update)
}

func TestPlainWritesNeverFailEachOther(t *testing.T) {
	opts := tiny
	opts.LockTimeout = 1000 // nanoseconds
	r := newRig(t, opts)
	var writers errgroup.Group
	for w := range 8 {
		writers.Go(func() (err error) {
			for i := 0; i < 100 && err == nil; i++ {
				var b engine.Batch
				b.Put(key((w+i)%4), nil)
				b.Put(key(w*i%4), nil)
				err = r.Write(&b, engine.WriteOptions{})
			}
			return err
		})
	}
	r.must(writers.Wait())
	r.requireNoLocks()
}
