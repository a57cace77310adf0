package engine_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// traceCommitSteps returns options with a trace, which notes the steps of an optimistic commit.
func traceCommitSteps(steps *[]string) engine.Options {
	opts := manualWork
	opts.Trace = func(event engine.Event) {
		switch event := event.(type) {
		case engine.LockEvent:
			names := map[lock.Action]string{
				lock.Granted:  fmt.Sprint("lock ", event.Claim.Key, " ", event.Claim.Mode),
				lock.Denied:   "deny " + event.Claim.Key,
				lock.Released: "unlock",
			}
			*steps = append(*steps, names[event.Action])
		case engine.ValidationEvent:
			*steps = append(*steps, fmt.Sprintf("validate %d at %d: %t", len(event.Reads), event.SnapshotSeq, event.Err == nil))
		case engine.PublishEvent:
			*steps = append(*steps, "publish")
		}
	}
	return opts
}

func TestAnOptimisticCommitLocksValidatesPublishesAndUnlocksInThatOrder(t *testing.T) {
	noRival := func(*testDB) {}
	cases := []struct {
		name    string
		reads   []string
		deletes []string
		rival   func(*testDB)
		want    []string
	}{
		{"has no writes", []string{"a"}, nil, noRival, nil},
		{"has no reads", nil, []string{"a"}, func(db *testDB) { db.put("a", "") },
			[]string{"lock a exclusive", "validate 0 at 1: true", "publish", "unlock"}},
		{"passes", []string{"c", "b", "a"}, []string{"b"}, func(db *testDB) { db.put("z", "") },
			[]string{"lock a shared", "lock b exclusive", "lock c shared", "validate 3 at 1: true", "publish", "unlock"}},
		{"has read a key that has changed", []string{"a"}, []string{"b"}, func(db *testDB) { db.put("a", "") },
			[]string{"lock a shared", "lock b exclusive", "validate 1 at 1: false", "unlock"}},
		{"cannot get a lock", []string{"a"}, []string{"b"}, func(db *testDB) { db.leaveWriteLock("b") },
			[]string{"lock a shared", "deny b", "unlock"}},
	}
	for _, c := range cases {
		var steps []string
		db := newTestDB(t, traceCommitSteps(&steps))
		db.put("first", "")
		txn := db.BeginOptimistic()
		for _, key := range c.reads {
			requireAbsent(t, txn, key)
		}
		for _, key := range c.deletes {
			require.NoError(t, txn.Delete([]byte(key)))
		}
		c.rival(db)

		steps = nil
		_ = txn.Commit() // The steps show the result.

		require.Equal(t, c.want, steps, "the steps of a commit that %s", c.name)
	}
}

func TestAnOptimisticCommitKeepsItsSnapshotUntilItHasValidated(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "a")
	put(t, txn, "b", "1")

	snapshots := 0
	onNextEvent[engine.ValidationEvent](db, func() { snapshots = db.Stats().Snapshots })
	require.NoError(t, txn.Commit())

	require.Equal(t, 1, snapshots, "without the snapshot, a compaction could drop a tombstone that validation has to find")
}

// The transaction reads a, c and e, and writes b, c and d.
func TestOnlyACommitThatHasLostLeavesItsClaimsForARetry(t *testing.T) {
	all := []lock.Claim{
		{Key: "a", Mode: lock.Shared}, {Key: "b", Mode: lock.Exclusive}, {Key: "c", Mode: lock.Exclusive},
		{Key: "d", Mode: lock.Exclusive}, {Key: "e", Mode: lock.Shared},
	}
	cases := []struct {
		name      string
		kind      lock.Kind
		meanwhile func(*testDB)
		wantErr   error
		want      []lock.Claim
	}{
		{"nothing", lock.Optimistic, func(*testDB) {}, nil, nil},
		{"a changed key", lock.Optimistic, func(db *testDB) { db.put("c", "") }, engine.ErrConflict, all},
		{"an open transaction", lock.Optimistic, func(db *testDB) { db.leaveReadLock("b") }, engine.ErrLockConflict, all},
		{"a timeout", lock.Waiting, func(db *testDB) { db.leaveReadLock("b") }, engine.ErrLockTimeout, nil},
		{"a failed sync", lock.Optimistic, func(db *testDB) { db.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO) }, simdisk.ErrIO, nil},
		{"a failed read", lock.Optimistic, func(db *testDB) {
			db.put("a", "")
			db.flush()
			db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)
		}, simdisk.ErrIO, nil},
	}
	for _, c := range cases {
		waittest.Bubble(t, func(t *testing.T) {
			db := newTestDB(t, manualWork)
			txn := db.BeginOptimisticAs(t.Context(), c.kind)
			for _, key := range []string{"e", "c", "a"} {
				requireAbsent(t, txn, key)
			}
			for _, key := range []string{"d", "c", "b"} {
				put(t, txn, key, "1")
			}
			c.meanwhile(db)

			require.ErrorIs(t, txn.Commit(), c.wantErr, "a commit that meets %s", c.name)

			require.Equal(t, c.want, txn.RetryWith(), "retryWith, after the commit has met %s", c.name)
			require.ErrorIs(t, txn.Put([]byte("a"), nil), engine.ErrTxnDone, "Put, after the commit has met %s", c.name)
			require.Empty(t, txn.ReadClaims(), "the read set, after the commit has met %s", c.name)
			require.Zero(t, txn.BufferedWrites(), "the buffer, after the commit has met %s", c.name)
			db.requireNothingPinned()
		})
	}
}

func TestACommitThatIsADeadlocksVictimLeavesItsClaimsForARetry(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		older := db.BeginWaiting(t.Context())
		defer older.Rollback()
		put(t, older, "b", "1")
		txn := db.BeginOptimisticAs(t.Context(), lock.Waiting)
		var want []lock.Claim
		for _, key := range []string{"a", "b", "c"} {
			put(t, txn, key, "1")
			want = append(want, lock.Claim{Key: key, Mode: lock.Exclusive})
		}

		commit := waittest.Start(txn.Commit)
		put(t, older, "a", "1")

		require.ErrorIs(t, commit.Result(), engine.ErrDeadlock)
		require.Equal(t, want, txn.RetryWith())
	})
}

// stallPut starts a Put that holds its key until resume is called. It is for use in a bubble.
func (db *testDB) stallPut(key string) (resume func()) {
	_, resume = db.disk.StallNext(simdisk.Sync, ".wal")
	db.t.Cleanup(resume)
	waittest.Start(func() error { return db.Put([]byte(key), nil) })
	return resume
}

func TestAContextThatEndsStopsAnOptimisticCommitsWait(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		txn := db.BeginOptimisticAs(ctx, lock.Optimistic)
		put(t, txn, "a", "1")
		put(t, txn, "b", "1")
		db.stallPut("b")
		commit := waittest.Start(txn.Commit)

		cancel()

		require.ErrorIs(t, commit.Result(), context.Canceled, "the commit was waiting for a plain write")
		require.Nil(t, txn.RetryWith(), "the commit has not lost to anybody")
		db.requireLocks([]string{"b exclusive"}, "only the plain write's lock must be left")
	})
}

// A retry's owner is of the kind Waiting, so it counts as open until it is marked as committing.
func TestARetryCountsAsCommittingWhileItWaitsForItsLocks(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		retry := db.BeginOptimisticAs(t.Context(), lock.Waiting)
		put(t, retry, "a", "retry")
		put(t, retry, "b", "retry")
		later := db.BeginOptimistic()
		put(t, later, "a", "later")
		resume := db.stallPut("b")

		first := waittest.Start(retry.Commit)
		second := waittest.Start(later.Commit)
		resume()

		require.NoError(t, first.Result())
		require.NoError(t, second.Result(), `the retry held "a" and was waiting for "b", so the later commit must wait, and not fail`)
	})
}

func TestARetryCountsAsOpenUntilItCommits(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)

		var rivalsResult error
		err := db.loseOnce(func(*engine.OptimisticTxn) error {
			rival := db.BeginOptimistic()
			put(t, rival, "written", "rival")
			rivalsResult = waittest.Start(rival.Commit).Result()
			return nil
		})

		require.NoError(t, err)
		require.ErrorIs(t, rivalsResult, engine.ErrLockConflict, "a commit must not wait for a retry whose function is still running")
	})
}

// Each call of Acquire has a clock of its own. The second commit waits behind the first for "a", and then for "z".
func TestAllTheLocksOfAnOptimisticCommitShareOneTimeout(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		const timeout = time.Minute
		db := newTestDB(t, engine.Options{ManualWork: true, LockTimeout: timeout})
		db.leaveWriteLock("z")
		var last *waittest.Call
		for range 2 {
			txn := db.BeginOptimisticAs(t.Context(), lock.Waiting)
			put(t, txn, "a", "1")
			requireAbsent(t, txn, "z")
			last = waittest.Start(txn.Commit)
			waittest.AdvanceClock(timeout / 4)
		}

		waittest.AdvanceClock(timeout)

		require.ErrorIs(t, last.Result(), engine.ErrLockTimeout, "one transaction has held up the second commit for more than the timeout")
	})
}

func TestOptimisticCommitsOfDifferentKeysShareASync(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		var txns []*engine.OptimisticTxn
		for _, key := range []string{"a", "b", "c"} {
			txn := db.BeginOptimistic()
			requireAbsent(t, txn, "read by all")
			put(t, txn, key, "1")
			txns = append(txns, txn)
		}
		resume := db.stallPut("z")

		var commits []*waittest.Call
		for _, txn := range txns {
			commits = append(commits, waittest.Start(txn.Commit))
		}
		resume()

		for _, commit := range commits {
			require.NoError(t, commit.Result())
		}
		require.EqualValues(t, 2, db.Stats().CommitSyncs, "the syncs for one Put, and for three commits that arrived during its sync")
	})
}

func TestEveryOptimisticCallFirstChecksTheDBThenTheTransactionThenTheContext(t *testing.T) {
	getOf := func(key []byte) func(*engine.OptimisticTxn) error {
		return func(txn *engine.OptimisticTxn) error {
			_, err := txn.Get(key)
			return err
		}
	}
	calls := map[string]func(*engine.OptimisticTxn) error{
		"Get":                    getOf([]byte("other")),
		"Get of its own write":   getOf([]byte("own")),
		"Get of an empty key":    getOf(nil),
		"Put":                    func(txn *engine.OptimisticTxn) error { return txn.Put([]byte("a"), nil) },
		"Put of an empty key":    func(txn *engine.OptimisticTxn) error { return txn.Put(nil, nil) },
		"Delete":                 func(txn *engine.OptimisticTxn) error { return txn.Delete([]byte("a")) },
		"Delete of an empty key": func(txn *engine.OptimisticTxn) error { return txn.Delete(nil) },
	}
	cases := []struct {
		events []string
		want   error
	}{
		{[]string{"cancel"}, context.Canceled},
		{[]string{"Put", "cancel"}, context.Canceled},
		{[]string{"Put", "Rollback", "cancel"}, engine.ErrTxnDone},
		{[]string{"Put", "Close"}, engine.ErrClosed},
		{[]string{"Put", "cancel", "Close"}, engine.ErrClosed},
		{[]string{"Put", "Rollback", "Close"}, engine.ErrClosed},
	}
	for _, c := range cases {
		db := openTraced(t, simdisk.New())
		ctx, cancel := context.WithCancel(t.Context())
		txn := db.BeginOptimisticAs(ctx, lock.Optimistic)
		actions := map[string]func(){
			"Put":      func() { put(t, txn, "own", "1") },
			"Rollback": txn.Rollback,
			"cancel":   cancel,
			"Close":    func() { require.NoError(t, db.Close()) },
		}
		for _, event := range c.events {
			actions[event]()
		}

		for name, call := range calls {
			require.ErrorIs(t, call(txn), c.want, "%s after %v", name, c.events)
		}
		require.ErrorIs(t, txn.Commit(), c.want, "Commit after %v", c.events)
		require.Contains(t, eventsOfType[engine.SnapshotEvent](db), engine.SnapshotEvent{Released: true}, "Commit after %v must release the snapshot", c.events)
	}
}

func TestRollbackEmptiesTheReadSetAndTheBuffer(t *testing.T) {
	db := newTestDB(t, manualWork)
	txn := db.BeginOptimistic()
	requireAbsent(t, txn, "a")
	put(t, txn, "b", "1")

	txn.Rollback()

	require.Empty(t, txn.ReadClaims(), "the read set")
	require.Zero(t, txn.BufferedWrites(), "the buffer")
}

func TestAWritePastALimitIsRefusedAndTheOptimisticTransactionGoesOn(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	txn.LeaveRoomFor(4)
	put(t, txn, "a", "1")

	require.Error(t, txn.Put([]byte("b"), []byte("22")), "a put of 3 bytes, with room for 2")
	require.Error(t, txn.Delete([]byte("ccc")), "a delete of 3 bytes, with room for 2")
	require.Error(t, txn.Delete(nil), "a delete of an empty key")
	_, err := txn.Get(make([]byte, engine.MaxKeySize+1))
	require.Error(t, err, "a Get of a key that is too long")

	require.Empty(t, txn.ReadClaims(), "a refused key must not be in the read set")
	require.Len(t, eventsOfType[engine.BufferEvent](db), 1, "a refused write must not be traced")
	require.NoError(t, txn.Commit())
	requireValue(t, db, "a", "1")
	requireAbsent(t, db, "b")
}

func TestAReadOfAnOwnDeleteIsTracedAndIsNotInTheReadSet(t *testing.T) {
	db := openTraced(t, simdisk.New())
	txn := db.BeginOptimistic()
	require.NoError(t, txn.Delete([]byte("a")))

	requireAbsent(t, txn, "a")

	require.Len(t, eventsOfType[engine.BufferEvent](db), 1, "Delete must call trace.buffered")
	require.Equal(t, []engine.OwnReadEvent{{Key: []byte("a")}}, eventsOfType[engine.OwnReadEvent](db))
	require.Empty(t, txn.ReadClaims(), "the read depends on nobody else")
}

func TestAKeyIsInTheReadSetEvenIfItsReadFails(t *testing.T) {
	db := newTestDB(t, manualWork)
	db.put("a", "1")
	db.flush()
	txn := db.BeginOptimistic()
	db.disk.FailNext(simdisk.Read, ".sst", simdisk.ErrIO)

	_, err := txn.Get([]byte("a"))

	require.ErrorIs(t, err, simdisk.ErrIO)
	require.Equal(t, []lock.Claim{{Key: "a", Mode: lock.Shared}}, txn.ReadClaims())
}

func TestARetryHasTheContextOfUpdateOptimistic(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()

	attempts := 0
	err := db.UpdateOptimistic(ctx, func(txn *engine.OptimisticTxn) error {
		attempts++
		_, _ = txn.Get([]byte("a")) // Only the read matters, and not its result.
		put(t, txn, "b", "1")
		if attempts == 1 {
			db.put("a", "rival")
		} else {
			cancel()
		}
		return nil
	})

	require.ErrorIs(t, err, context.Canceled, "the context has ended during the second attempt")
	requireAbsent(t, db, "b", "a cancelled transaction must change nothing")
	db.requireNoLocks()
}

func TestUpdateOptimisticDoesNotStartAfterItsContextHasEnded(t *testing.T) {
	db := newTestDB(t, manualWork)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	err := db.UpdateOptimistic(ctx, func(*engine.OptimisticTxn) error { return errors.New("the function has run") })

	require.ErrorIs(t, err, context.Canceled)
}
