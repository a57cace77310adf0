package wal_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/testkit/fuzztest"
)

func TestAnEmptyLogHasNoRecords(t *testing.T) {
	payloads, extent, err := replay(diskWithLog(t, ""))
	require.NoError(t, err)
	require.Empty(t, payloads)
	require.Equal(t, wal.Extent{}, extent)
}

func TestReplayHandsOverEachRecordToKeep(t *testing.T) {
	disk := diskWithLog(t, firstRecord+secondRecord)
	var records []wal.Record
	extent, err := wal.Replay(disk, logName, 0, func(r wal.Record) error {
		records = append(records, r)
		return nil
	})
	require.NoError(t, err)

	want := []wal.Record{
		{Offset: 0, Header: []byte(firstRecord[:wal.HeaderSize]), Payload: []byte("one")},
		{Offset: recordSize, Header: []byte(secondRecord[:wal.HeaderSize]), Payload: []byte("two")},
	}
	require.Equal(t, want, records, "each record must have its offset, and slices that no later record overwrites")
	require.Equal(t, wal.Extent{Intact: 2 * recordSize}, extent, "an undamaged log has no torn tail")
	require.Zero(t, disk.OpenFiles(), "Replay must close the file")
}

func TestRecordsReplayInOrder(t *testing.T) {
	// Some records are larger than a reader's buffer, and some lie across its end.
	var want []string
	for i, length := range []int{1, 4000, 200, 70_000, 1, 5000} {
		letter := string(rune('a' + i))
		want = append(want, strings.Repeat(letter, length))
	}
	disk, log := newLog(t)
	appendAll(t, log, want...)

	got, extent, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, len(want), len(got), "the number of records")
	for i := range want {
		require.True(t, want[i] == got[i], "record %d, of %d bytes, must come back as it was written", i, len(want[i]))
	}
	require.Equal(t, wal.Extent{Intact: log.Size()}, extent, "an undamaged log has no torn tail")
}

func TestReplayStopsAtARecordThatIsCutShort(t *testing.T) {
	for kept := range recordSize {
		disk := diskWithLog(t, firstRecord+secondRecord[:kept])
		payloads, extent, err := replay(disk)
		require.NoError(t, err, "the second record has only %d of its 23 bytes", kept)
		require.Equal(t, []string{"one"}, payloads, "the second record has only %d of its 23 bytes", kept)
		require.Equal(t, wal.Extent{Intact: recordSize, Torn: int64(kept)}, extent)
		require.Len(t, readFile(t, disk), recordSize+kept, "Replay must not change the file")
	}
}

func TestReplayStopsAtADamagedRecord(t *testing.T) {
	for i := range recordSize {
		disk, log := newLog(t)
		appendAll(t, log, "one", "two", "six")
		flipBit(t, disk, recordSize+i)

		// A damaged length must be noticed before that many bytes are allocated.
		fuzztest.Frugal(t, 3*recordSize, func() {
			payloads, extent, err := replay(disk)
			require.NoError(t, err, "byte %d of the second record is damaged", i)
			require.Equal(t, []string{"one"}, payloads, "byte %d of the second record is damaged", i)
			require.Equal(t, wal.Extent{Intact: recordSize, Torn: 2 * recordSize}, extent, "byte %d of the second record is damaged", i)
		})
		require.Equal(t, 1, disk.OpenFiles(), "open files, with the writer's, after a Replay that has met damage")
	}
}

func TestDamageAnywhereInALargePayloadIsNoticed(t *testing.T) {
	const length = 200_000
	for _, i := range []int{0, length / 2, length - 1} {
		disk, log := newLog(t)
		require.NoError(t, log.Append(make([]byte, length)))
		flipBit(t, disk, wal.HeaderSize+i)

		_, extent, err := replay(disk)
		require.NoError(t, err)
		require.Equal(t, wal.Extent{Torn: log.Size()}, extent, "byte %d of a payload of %d is damaged", i, length)
	}
}

func TestReplayStopsAtZeros(t *testing.T) {
	zeros := string(make([]byte, 100))
	payloads, extent, err := replay(diskWithLog(t, firstRecord+zeros))
	require.NoError(t, err)
	require.Equal(t, []string{"one"}, payloads, "one record, and then 100 zeros")
	require.Equal(t, wal.Extent{Intact: recordSize, Torn: 100}, extent)
}

func TestRecordsOfAnotherLogAreNotReplayed(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	require.NoError(t, log.Close())
	require.NoError(t, disk.Rename(logName, "000002.wal"))

	extent, err := wal.Replay(disk, "000002.wal", 0, ignoreRecord)
	require.NoError(t, err)
	require.Equal(t, wal.Extent{Torn: recordSize}, extent, "a record must be intact only in the log that it was written for")
}

func TestAnErrorFromVisitEndsTheReplay(t *testing.T) {
	disk := diskWithLog(t, firstRecord+secondRecord)
	errEnough := fmt.Errorf("visit misses a file of its own: %w", fs.ErrNotExist)
	visits := 0
	_, err := wal.Replay(disk, logName, 0, func(wal.Record) error {
		visits++
		return errEnough
	})
	require.ErrorIs(t, err, errEnough, "Replay must return the error of visit")
	require.NotErrorIs(t, err, corrupt.Err, "an error of visit says nothing about the log")
	require.Equal(t, 1, visits, "the number of visits, if the first one fails")
	require.Zero(t, disk.OpenFiles(), "Replay must close the file")
}

func TestReplayReadsManySmallRecordsAtATime(t *testing.T) {
	disk, log := newLog(t)
	for range 1000 {
		appendAll(t, log, "one")
	}

	reads := countOps(disk, simdisk.Read, 0)
	payloads, _, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, 1000, len(payloads), "the number of records")
	require.Less(t, *reads, 100, "the number of reads from the file, for 1000 records of 23 bytes")
}

func TestAFailedReadIsNotTheEndOfTheLog(t *testing.T) {
	// With these sizes, the reads fall on both headers and payloads.
	disk, log := newLog(t)
	appendAll(t, log, strings.Repeat("a", 4070), strings.Repeat("b", 10_000), "one")
	requireEachFailedReadIsReported(t, disk)
}

func TestALogThatCannotBeOpenedIsNotCorrupt(t *testing.T) {
	for _, cause := range []error{simdisk.ErrIO, fs.ErrPermission} {
		disk := diskWithLog(t, firstRecord)
		disk.FailNext(simdisk.Open, "", cause)

		_, _, err := replay(disk)
		require.ErrorIs(t, err, cause)
		require.NotErrorIs(t, err, corrupt.Err, "only a log that does not exist is corrupt")
	}
}

func TestAMissingLogIsCorrupt(t *testing.T) {
	_, _, err := replay(simdisk.New())
	require.ErrorIs(t, err, corrupt.Err, "a log that is gone must not pass for an empty one")
	require.ErrorContains(t, err, logName, "the error must name the file")
}
