package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestRecordsReplayInOrder(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	require.NoError(t, log.Sync())
	appendAll(t, log, "", "two")

	payloads, extent, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "", "two"}, payloads, "every record must come back, even an empty one")
	require.Equal(t, wal.Extent{Intact: 2*recordSize + wal.HeaderSize}, extent, "an undamaged log has no torn tail")
}

func TestALogShorterThanItWasSyncedIsCorrupt(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")

	_, err := wal.Replay(disk, logName, recordSize, ignoreRecord)
	require.NoError(t, err, "all the bytes that had been synced are there")

	_, err = wal.Replay(disk, logName, recordSize+1, ignoreRecord)
	require.ErrorIs(t, err, corrupt.Err, "a byte that had been synced is gone")
}

func TestAMissingLogIsCorrupt(t *testing.T) {
	_, _, err := replay(simdisk.New())
	require.ErrorIs(t, err, corrupt.Err, "a log that is gone must not pass for an empty one")
}
