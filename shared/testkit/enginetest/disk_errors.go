package enginetest

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/simdisk"
)

// DiskErrors checks what follows a failed write, sync or read of the WAL.
func DiskErrors(t *testing.T, e Engine) {
	run(t, e, "after a short write nothing more is written", func(t *testing.T, f *fixture) {
		requireErrorSticks(t, f, simdisk.Write, simdisk.ErrFull)
	})

	run(t, e, "after a failed sync nothing more is written", func(t *testing.T, f *fixture) {
		requireErrorSticks(t, f, simdisk.Sync, simdisk.ErrIO)
	})

	run(t, e, "after a failed call of Sync nothing more is written", func(t *testing.T, f *fixture) {
		f.noSync = true
		f.reopen()
		f.put("a", "1")
		f.disk.FailNext(simdisk.Sync, ".wal", simdisk.ErrIO)
		require.ErrorIs(t, f.db.Sync(), simdisk.ErrIO)

		requireWritingHasStopped(t, f, simdisk.ErrIO)
	})

	run(t, e, "a read error is not the end of the log", func(t *testing.T, f *fixture) {
		const keyCount = 100
		value := strings.Repeat("v", 1000)
		for i := range keyCount {
			f.put(numberedKey(i), value)
		}
		f.crash(powerCut)
		crashed := f.disk

		// The first read fails, then the second, and so on until Open needs no more.
		for nth := int64(1); ; nth++ {
			f.disk = crashed.AfterCrash(processKill) // This makes a fresh copy.
			reads := failNthWALRead(f.disk, nth)
			db, err := f.Open(dbDir, Options{FS: f.disk})

			if reads.Load() < nth {
				require.NoError(t, err)
				require.NoError(t, db.Close())
				require.Greater(t, nth, int64(1), "Open must read the WAL")
				return
			}
			require.ErrorIs(t, err, simdisk.ErrIO)

			// The Open that failed must not have cut the WAL short.
			f.open()
			for i := range keyCount {
				f.requireValue(numberedKey(i), value)
			}
			f.close()
		}
	})
}

// failNthWALRead makes one read of a WAL fail. It returns a counter of such reads.
func failNthWALRead(disk *simdisk.Disk, nth int64) *atomic.Int64 {
	var reads atomic.Int64
	disk.SetHook(func(op simdisk.Op) error {
		if !op.Is(simdisk.Read, ".wal") {
			return nil
		}
		count := reads.Add(1)
		if count == nth {
			return simdisk.ErrIO
		}
		return nil
	})
	return &reads
}

// requireErrorSticks makes one operation on the WAL fail with cause. From then
// on the database must refuse to write, until it is opened again.
func requireErrorSticks(t *testing.T, f *fixture, operation simdisk.Kind, cause error) {
	f.put("before", "1")
	f.disk.FailNext(operation, ".wal", cause)
	err := f.db.Put([]byte("doubtful"), []byte("1"))
	require.ErrorIs(t, err, cause)

	// Reads go on.
	f.requireValue("before", "1")
	f.requireValue("doubtful", absent)
	requireWritingHasStopped(t, f, cause)

	// There has been no power cut yet, so Open may well see the doubtful record.
	// If it does, it has to make that record durable.
	f.open()
	doubtful := f.get("doubtful")
	f.put("after", "1")
	f.crashAndRecover(powerCut)

	f.requireValue("before", "1")
	f.requireValue("doubtful", doubtful)
	f.requireValue("refused", absent)
	f.requireValue("after", "1")
}

// requireWritingHasStopped checks that each kind of write gets the earlier failure,
// although the disk works again, and leaves the WAL alone. It closes the database.
func requireWritingHasStopped(t *testing.T, f *fixture, cause error) {
	t.Helper()
	f.disk.SetHook(func(op simdisk.Op) error {
		if op.Is(simdisk.Write, ".wal") || op.Is(simdisk.Sync, ".wal") {
			t.Errorf("after a failure the WAL must be left alone, and the database tried: %v", op)
		}
		return nil
	})
	defer f.disk.SetHook(nil)

	require.ErrorIs(t, f.db.Put([]byte("refused"), nil), cause, "Put, after a failure")
	require.ErrorIs(t, f.db.Delete([]byte("before")), cause, "Delete, after a failure")
	require.ErrorIs(t, f.db.Sync(), cause, "Sync, after a failure")
	require.ErrorIs(t, f.db.Close(), cause, "Close, after a failure")
	require.Zero(t, f.disk.OpenFiles(), "open files, after a failure and Close")
	require.ErrorIs(t, f.db.Put([]byte("refused"), nil), f.ErrClosed, "Put, after a failure and Close")
}
