package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/waittest"
)

func TestCloseEndsEveryWaitAndEveryTransaction(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		holder := db.Begin()
		put(t, holder, "a", "1")
		write := db.startPut("a", "2")
		read := waittest.Start(func() error {
			_, err := db.BeginWaiting(t.Context()).Get([]byte("a"))
			return err
		})

		db.close()

		require.ErrorIs(t, write.Result(), engine.ErrClosed, "Close must end a wait for an exclusive lock")
		require.ErrorIs(t, read.Result(), engine.ErrClosed, "Close must end a wait for a shared lock")
		requireEveryCallFails(t, holder, engine.ErrClosed, "after Close")
	})
}

func TestCloseEndsTheWaitsForLocksBeforeItWaitsForAWriter(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		resumeSync := db.stallNextLogSync()
		db.startPut("a", "1")
		waiter := db.startPut("a", "2")

		var closer errgroup.Group
		closer.Go(db.Close)

		require.ErrorIs(t, waiter.Wait(), engine.ErrClosed, "the wait must end while the first Put is still in its sync")
		resumeSync()
		require.NoError(t, closer.Wait(), "Close")
	})
}

func TestCloseEndsTheWaitsForLocksBeforeItWaitsForAJob(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, engine.Options{})
		db.put("a", "1")
		_, resumeFlush := db.disk.StallNext(simdisk.Create, ".sst")
		defer resumeFlush()
		db.rotate()
		db.leaveWriteLock("a")
		write := db.startPut("a", "2")
		read := waittest.Start(func() error { return errorOf(db.BeginWaiting(t.Context()).Get([]byte("a"))) })

		closing := waittest.Start(db.Close)

		require.ErrorIs(t, closing.Result(), waittest.ErrStillWaiting, "Close must wait for the flush")
		require.ErrorIs(t, write.Result(), engine.ErrClosed, "a wait for an exclusive lock must end while the flush is held up")
		require.ErrorIs(t, read.Result(), engine.ErrClosed, "a wait for a shared lock must end while the flush is held up")
	})
}

func TestClosingAFailedDBEndsTheWaitsOfReaders(t *testing.T) {
	waittest.Bubble(t, func(t *testing.T) {
		db := newTestDB(t, manualWork)
		db.leaveWriteLock("a")
		read := waittest.Start(func() error { return errorOf(db.BeginWaiting(t.Context()).Get([]byte("a"))) })
		_ = db.InnerFail(simdisk.ErrIO)

		require.ErrorIs(t, db.Close(), simdisk.ErrIO)

		require.ErrorIs(t, read.Result(), engine.ErrClosed, "Close must refuse locks, whatever it returns")
	})
}
