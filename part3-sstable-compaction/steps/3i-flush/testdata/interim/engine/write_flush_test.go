package engine_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/simdisk"
)

// The tests below hold for as long as the writer runs the flush.

func TestAWriteThatHasRoomLeavesTheImmutableMemtableAlone(t *testing.T) {
	db := newTestDB(t, threeEntries)
	db.put("a", "1")
	db.rotate()
	db.put("b", "2")
	db.requireInMemory(98, 98, "after a put, Rotate and a put that has room")
}

func TestAWritePaysForItsFlushAndFailsWithIt(t *testing.T) {
	for nth := 1; ; nth++ {
		db := newTestDB(t, engine.Options{MemtableSize: 98, NoSync: true})
		db.put("a", "1")
		db.rotate()
		db.put("b", "2")

		failed := failNthOperation(db.disk, nth)
		err := db.Put([]byte("c"), []byte("3"))
		db.disk.SetHook(nil)
		if failed.Kind == "" {
			require.NoError(t, err, "Put, with no failure")
			db.requireInMemory(98, 0, "as soon as a put that found both memtables full has returned")
			return
		}

		history := fmt.Sprintf("after operation %d of a Put that makes room, %q, has failed", nth, failed)
		if mustBeReported(*failed) {
			require.ErrorIs(t, err, simdisk.ErrIO, "Put must return the disk's error %s", history)
			require.ErrorIs(t, err, db.StoredFailure(), "Put must return what fail has stored %s", history)
			requireAbsent(t, db, "c", history)
		}
		requireValue(t, db, "a", "1", history)
		requireValue(t, db, "b", "2", history)
	}
}

func TestCloseCutsShortAWriteThatIsMakingRoom(t *testing.T) {
	db := newTestDB(t, engine.Options{MemtableSize: 98})
	db.put("a", "1")
	resume := db.pauseNext(simdisk.Sync, ".sst")
	write := startCall(func() error { return db.Put([]byte("b"), []byte("2")) })
	held := db.HeldMutexes()
	closing := startCall(db.Close)
	resume()

	require.ErrorIs(t, write.result(), engine.ErrClosed, "Close began while the Put was flushing")
	require.NoError(t, closing.result(), "Close")
	require.Equal(t, []string{"writeMu", "flushMu"}, held, "the mutexes that are held while a Put flushes")
	db.open()
	requireValue(t, db, "a", "1")
	requireAbsent(t, db, "b", "this write failed before it reached a log")
}
