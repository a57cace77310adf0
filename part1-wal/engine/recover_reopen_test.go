package engine

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
)

// dbWithLogOfZeros returns a DB that has not been recovered. Its log is size zeros.
func dbWithLogOfZeros(t *testing.T, size int64) (*DB, *simdisk.Disk) {
	t.Helper()
	return dbWithLog(t, make([]byte, size))
}

func TestTheDBTellsReplayHowMuchWasSynced(t *testing.T) {
	db, _ := dbWithLogOfZeros(t, 50)
	extent, err := db.replay(0)
	require.NoError(t, err, "DB.replay(0), of a log that is 50 zeros")
	require.Equal(t, wal.Extent{Torn: 50}, extent)

	_, err = db.replay(50)
	require.ErrorIs(t, err, ErrCorrupt, "DB.replay(50), of a log that is 50 zeros, must pass the 50 on to wal.Replay")
}

func TestALogIsCopiedOnlyIfItIsTornOrMayBeUnsynced(t *testing.T) {
	cases := []struct {
		extent     wal.Extent
		syncedSize int64
		noSync     bool
		wantCopy   bool
	}{
		{wal.Extent{Intact: 0, Torn: 0}, 0, false, false},
		{wal.Extent{Intact: 50, Torn: 0}, 50, false, false},
		{wal.Extent{Intact: 0, Torn: 1}, 0, false, true},
		{wal.Extent{Intact: 50, Torn: 1}, 50, false, true},
		{wal.Extent{Intact: 50, Torn: 0}, 25, false, true},
		{wal.Extent{Intact: 50, Torn: 9}, 0, false, true},
		{wal.Extent{Intact: 50, Torn: 0}, 49, false, true},
		{wal.Extent{Intact: 50, Torn: 0}, 0, false, true},
		{wal.Extent{Intact: 50, Torn: 0}, 25, true, true},
		{wal.Extent{Intact: 50, Torn: 0}, 50, true, false},
	}
	for _, c := range cases {
		db, disk := dbWithLogOfZeros(t, c.extent.Intact+c.extent.Torn)
		db.opts.NoSync = c.noSync
		copied := false
		disk.OnNext(simdisk.Create, "", func() error {
			copied = true
			return nil
		})

		require.NoError(t, db.reopenLog(c.extent, c.syncedSize))
		require.Equal(t, c.wantCopy, copied, "is the log copied, for %+v, syncedSize %d and NoSync %v?", c.extent, c.syncedSize, c.noSync)
		require.Equal(t, c.extent.Intact, disk.Used(), "the size of the file, for %+v", c.extent)
		require.NotNil(t, db.log, "reopenLog must set db.log")
		require.Equal(t, c.extent.Intact, db.log.Size(), "the offset of the next record, for %+v", c.extent)
	}
}

func TestReopenLogReportsEachErrorOfTheDisk(t *testing.T) {
	db, disk := dbWithLogOfZeros(t, 50)
	disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	require.ErrorIs(t, db.reopenLog(wal.Extent{Intact: 50}, 0), simdisk.ErrIO, "reopenLog, when the copy cannot be synced")
	require.Zero(t, disk.OpenFiles(), "open files, after the copy could not be synced")

	db, disk = dbWithLogOfZeros(t, 50)
	disk.FailNext(simdisk.Open, "", simdisk.ErrIO)
	require.ErrorIs(t, db.reopenLog(wal.Extent{Intact: 50}, 50), simdisk.ErrIO, "reopenLog, when the log cannot be opened")
}
