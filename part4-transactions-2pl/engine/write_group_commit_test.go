package engine_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/simdisk"
)

// These tests run in a synctest bubble. They call synctest.Wait after starting
// each writer, so the writers join the queue in a known order.

// Writer 0 is alone in the first group. While its sync hangs, writers 1 to 7
// arrive and make up the second.
func TestCommitsThatArriveDuringASyncShareTheNext(t *testing.T) {
	const secondLeader = 1
	const lastWriter = 7
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		_, resumeSync := db.disk.StallNext(simdisk.Sync, ".wal")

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
	synctest.Test(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveReadLock("locked")
		// The leader hangs in its sync until the test says how that ends.
		syncResult := make(chan error)
		db.disk.OnNext(simdisk.Sync, ".wal", func() error {
			return <-syncResult
		})

		// Two writers wait behind the leader, and the last one waits for a lock.
		keys := []string{"leader", "follower", "another follower", "locked"}
		results := make(chan error)
		for _, key := range keys {
			go func() {
				results <- db.Put([]byte(key), nil)
			}()
			synctest.Wait()
		}
		syncResult <- simdisk.ErrIO

		for range keys {
			require.ErrorIs(t, <-results, simdisk.ErrIO, "every writer must get the error of the failed sync")
		}
	})
}
