package wal_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/enginetest"
)

func TestALogShorterThanItWasSyncedIsCorrupt(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")

	_, err := wal.Replay(disk, logName, recordSize, ignoreRecord)
	require.NoError(t, err, "all the bytes that had been synced are there")

	_, err = wal.Replay(disk, logName, recordSize+1, ignoreRecord)
	require.ErrorIs(t, err, corrupt.Err, "a byte that had been synced is gone")
}

func TestDamageIsCorruptionIfTheCallerKnowsThatItWasSynced(t *testing.T) {
	disk := diskWithLog(t, firstRecord+secondRecord)
	flipBit(t, disk, 2*recordSize-1)

	extent, err := wal.Replay(disk, logName, recordSize, ignoreRecord)
	require.NoError(t, err, "with syncedSize 23, the damaged record at offset 23 is a torn tail")
	require.Equal(t, wal.Extent{Intact: recordSize, Torn: recordSize}, extent)

	_, err = wal.Replay(disk, logName, 2*recordSize, ignoreRecord)
	require.ErrorIs(t, err, corrupt.Err, "with syncedSize 46, the damaged record at offset 23 had been synced")
	require.ErrorContains(t, err, "000001.wal at offset 23", "the error must say where the damaged record starts")
	require.Zero(t, disk.OpenFiles(), "Replay must close the file")
}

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

func TestAHeaderIsEvidenceEvenIfItsPayloadIsLost(t *testing.T) {
	for kept := wal.HeaderSize - 1; kept < recordSize; kept++ {
		disk := diskWithLog(t, firstRecord+secondRecord[:kept])
		flipBit(t, disk, 0)

		_, _, err := replay(disk)
		if kept < wal.HeaderSize {
			require.NoError(t, err, "19 bytes of a header show nothing")
		} else {
			require.ErrorIs(t, err, corrupt.Err, "the file ends %d bytes into a record whose header says synced=23", kept)
		}
	}
}

func TestEvidenceIsFoundAtAnyDistance(t *testing.T) {
	// The lengths around 4076 put the second header across the end of a buffer of 4 KiB.
	// The longest does that for a buffer of any power of two.
	lengths := []int{1, 2, 8170, 65_510, 2<<20 - 30}
	for length := 4050; length <= 4080; length++ {
		lengths = append(lengths, length)
	}
	slices.Sort(lengths)

	for _, length := range lengths {
		disk, log := newLog(t)
		appendAll(t, log, strings.Repeat("x", length))
		require.NoError(t, log.Sync())
		appendAll(t, log, "two")
		flipBit(t, disk, 4) // This is the first record's length.

		_, _, err := replay(disk)
		require.ErrorIs(t, err, corrupt.Err, "the header at offset %d says that the damaged first record had been synced", wal.HeaderSize+length)
	}
}

func TestEvidenceIsFoundBeyondMoreDamage(t *testing.T) {
	disk, log := newLog(t)
	for _, payload := range []string{"one", "two", "six"} {
		appendAll(t, log, payload)
		require.NoError(t, log.Sync())
	}
	err := disk.Edit(logName, func(data []byte) []byte {
		clear(data[:2*recordSize])
		return data
	})
	require.NoError(t, err)

	_, _, err = replay(disk)
	require.ErrorIs(t, err, corrupt.Err, "two records are zeros, and the third says that they had been synced")
}

func TestADamagedHeaderIsNoEvidence(t *testing.T) {
	disk := diskWithLog(t, firstRecord+secondRecord)
	flipBit(t, disk, 0)
	flipBit(t, disk, recordSize)

	_, extent, err := replay(disk)
	require.NoError(t, err, "the second header says synced=23, but its checksum is wrong")
	require.Equal(t, wal.Extent{Torn: 2 * recordSize}, extent)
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

// diskWithLongTornTail returns a disk whose log is one damaged record of 20,000 bytes.
func diskWithLongTornTail(t *testing.T) *simdisk.Disk {
	t.Helper()
	disk, log := newLog(t)
	require.NoError(t, log.Append(make([]byte, 20_000)))
	flipBit(t, disk, 0)
	return disk
}

func TestTheSearchForEvidenceReadsManyBytesAtATime(t *testing.T) {
	disk := diskWithLongTornTail(t)
	reads := countOps(disk, simdisk.Read, 0)

	_, _, err := replay(disk)
	require.NoError(t, err)
	require.Less(t, *reads, 100, "the number of reads from the file, for a torn tail of 20,000 bytes")
}

func TestAFailedReadDuringTheSearchIsNotALackOfEvidence(t *testing.T) {
	requireEachFailedReadIsReported(t, diskWithLongTornTail(t))
}

func TestCorruptionIsReportedWithTheWholePath(t *testing.T) {
	disk := enginetest.DiskWith(t, "db", fstest.MapFS{logName: {Data: []byte(firstRecord)}})
	path := filepath.Join("db", logName)
	_, err := wal.Replay(disk, path, 100, ignoreRecord)
	require.ErrorContains(t, err, path+" at offset 23", "a log of 23 bytes, of which 100 had been synced")

	_, err = wal.Replay(diskWithLog(t, ""), logName, 1, ignoreRecord)
	require.ErrorIs(t, err, corrupt.Err, "an empty log, of which a byte had been synced")
}
