package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/corrupt"
	"example.com/terrace/part1-wal/engine/wal"
)

func TestDamageToUnsyncedBytesIsATornTailEvenWithGoodRecordsAfterIt(t *testing.T) {
	for i := range recordSize {
		disk, log := newLog(t)
		appendAll(t, log, "one")
		require.NoError(t, log.Sync())
		appendAll(t, log, "two", "six")
		flipBit(t, disk, recordSize+i)

		payloads, extent, err := replay(disk)
		require.NoError(t, err, "byte %d of the second record was never synced, so its damage is no error", i)
		require.Equal(t, []string{"one"}, payloads, "replay must stop at damage to byte %d of the second record", i)
		require.Equal(t, wal.Extent{Intact: recordSize, Torn: 2 * recordSize}, extent, "the torn tail must start at the damaged record")
	}
}

func TestDamageIsCorruptionIfALaterHeaderSaysThatItWasSynced(t *testing.T) {
	for i := range recordSize {
		disk, log := newLog(t)
		appendAll(t, log, "one", "two", "six")
		require.NoError(t, log.Sync())
		appendAll(t, log, "ten") // Only this record's header knows of the sync.
		flipBit(t, disk, recordSize+i)

		_, _, err := replay(disk)
		require.ErrorIs(t, err, corrupt.Err, "byte %d of the second record had been synced, so it must not be dropped in silence", i)
		require.ErrorContains(t, err, "000001.wal at offset 23", "the error must say where the damaged record starts")
	}
}

func TestAHeaderInsideAValueSaysNothingAboutWhatWasSynced(t *testing.T) {
	innerDisk, inner := newLog(t)
	appendAll(t, inner, "one")
	require.NoError(t, inner.Sync())
	appendAll(t, inner, "two")

	// The only record of this log holds a copy of the other log, and is never synced.
	disk, log := newLog(t)
	require.NoError(t, log.Append(readFile(t, innerDisk)))
	flipBit(t, disk, 0)

	payloads, _, err := replay(disk)
	require.NoError(t, err, "a user's value must not turn a torn tail into corruption")
	require.Empty(t, payloads, "the records inside a value must not be replayed")
}
