package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

// These tests run in a bubble. Each writer goes as far as it can before the next
// starts, so the writers join the queue in a known order.

// Writer 0 is alone in the first group. While its sync hangs, writers 1 to 7
// arrive and make up the second.
func TestCommitsThatArriveDuringASyncShareTheNext(t *testing.T) {
	const secondLeader = 1
	const lastWriter = 7
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		resumeSync := db.stallNextLogSync()

		var writers errgroup.Group
		for i := range lastWriter + 1 {
			var batch engine.Batch
			batch.Put([]byte(numberedKey(i)), []byte("value"))
			// Only the writers in the middle of the second group ask for its sync.
			opts := engine.WriteOptions{NoSync: i == secondLeader || i == lastWriter}
			writers.Go(func() error {
				return db.Write(&batch, opts)
			})
			synctest.Wait()
		}
		resumeSync()
		require.NoError(t, writers.Wait())

		stats := db.Stats()
		require.EqualValues(t, 8, stats.Commits, "each writer must get a WAL record of its own")
		require.EqualValues(t, 2, stats.CommitSyncs, "each of the two groups must have one sync")

		// The last writer asked for no sync and nobody followed it, so it has no promise.
		db.crashAndRecover(simdisk.Loss{})
		for i := range lastWriter {
			requireValue(t, db, numberedKey(i), "value", "a group must be synced if any of its writers asks for that")
		}
	})
}

func TestAFailureReachesEveryWriterThatIsWaiting(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("locked")
		// The leader hangs in its sync until the test says how that ends.
		syncResult := make(chan error)
		db.disk.OnNext(simdisk.Sync, ".wal", func() error {
			return <-syncResult
		})

		// Two writers wait behind the leader, and the last one waits for a lock.
		var writers []*waittest.Call
		for _, key := range []string{"leader", "follower", "another follower", "locked"} {
			writers = append(writers, db.startPut(key, "value"))
		}
		syncResult <- simdisk.ErrIO

		requireResults(t, writers, simdisk.ErrIO, "every writer must get the error of the failed sync")
	})
}

func TestTransactionsAndPlainWritesShareASyncAndKeepTheirLocksForIt(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		txn := db.Begin()
		put(t, txn, "b", "1")
		resumeSync := db.stallNextLogSync()

		writers := []*waittest.Call{db.startPut("a", "1"), waittest.Start(txn.Commit), db.startPut("c", "1")}
		db.requireLocks([]string{"a exclusive", "b exclusive", "c exclusive"}, "a commit must keep its locks in the queue")
		resumeSync()

		requireResults(t, writers, nil, "all three must commit")
		require.EqualValues(t, 2, db.Stats().CommitSyncs, "the transaction and the second Put must share a sync")
	})
}
