package wal_test

import (
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestSizeCountsHeadersAndPayloads(t *testing.T) {
	_, log := newLog(t)
	require.Zero(t, log.Size(), "the size of a new log")
	appendAll(t, log, "one", "two")
	require.EqualValues(t, 2*recordSize, log.Size(), "the size of two records of 3 bytes, synced or not")
}

func TestCreateReplacesAnOldFileDurably(t *testing.T) {
	disk := diskWithLog(t, "old")
	_, err := wal.Create(disk, logName)
	require.NoError(t, err, "Create, where there is a file already")
	require.Empty(t, readFile(t, disk.Crash(simdisk.Loss{})), "the log after Create and a power cut")
}

func TestAResumedLogGoesOnWhereItEnded(t *testing.T) {
	disk := diskWithLog(t, firstRecord)
	log, err := wal.Resume(disk, logName, recordSize)
	require.NoError(t, err)
	require.EqualValues(t, recordSize, log.Size(), "the size after Resume")

	appendAll(t, log, "two")
	require.Equal(t, []byte(firstRecord+secondRecord), readFile(t, disk), "the new header must have offset 23 in its checksum, and say synced=23")
}

func TestARecordGoesToTheFileInOneWrite(t *testing.T) {
	disk, log := newLog(t)
	writes := countOps(disk, simdisk.Write, 0)
	appendAll(t, log, "one")
	require.Equal(t, 1, *writes, "the number of writes to the file for one Append")

	require.NoError(t, log.Append(make([]byte, 2<<20)))
	require.Equal(t, 2, *writes, "the number of writes to the file, after another Append of 2 MiB")
}

func TestAppendLeavesItsCallersBufferAlone(t *testing.T) {
	const text = "one, and the bytes that follow it in the buffer"
	buffer := []byte(text)
	_, log := newLog(t)
	require.NoError(t, log.Append(buffer[:3]))
	require.Equal(t, text, string(buffer), "a buffer whose first 3 bytes were appended")
}

func TestResumeMakesNoFile(t *testing.T) {
	_, err := wal.Resume(simdisk.New(), logName, 0)
	require.ErrorIs(t, err, fs.ErrNotExist, "Resume of a log that does not exist")
}

func TestACreateThatFailsSaysSoAndLeavesNoFileOpen(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Create, simdisk.Sync, simdisk.Close, simdisk.SyncDir, simdisk.Open} {
		disk := diskWithLog(t, "old")
		disk.FailNext(kind, "", simdisk.ErrIO)
		_, err := wal.Create(disk, logName)
		require.ErrorIs(t, err, simdisk.ErrIO, "Create, when a %s fails", kind)
		require.Zero(t, disk.OpenFiles(), "open files, after a %s has failed in Create", kind)
	}
}

func TestOnlySyncSyncsAndOnlyIfThereIsSomethingNew(t *testing.T) {
	disk, log := newLog(t)
	syncs := countOps(disk, simdisk.Sync, 0)

	require.NoError(t, log.Sync())
	appendAll(t, log, "one", "two")
	require.Equal(t, 0, *syncs, "syncs of the file, after a Sync of an empty log and two Appends")

	require.NoError(t, log.Sync())
	require.NoError(t, log.Sync())
	require.Equal(t, 1, *syncs, "syncs of the file, after two Syncs in a row")

	appendAll(t, log, "six")
	require.NoError(t, log.Close())
	require.Equal(t, 1, *syncs, "Close must not sync")
	require.Zero(t, disk.OpenFiles(), "open files after Close")
}

func TestAWriterReportsEachErrorOfTheDisk(t *testing.T) {
	disk, log := newLog(t)
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)
	require.ErrorIs(t, log.Append([]byte("one")), simdisk.ErrFull, "Append, when the write fails")

	disk, log = newLog(t)
	appendAll(t, log, "one")
	disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	require.ErrorIs(t, log.Sync(), simdisk.ErrIO, "Sync, when the sync fails")

	disk.FailNext(simdisk.Close, "", simdisk.ErrIO)
	require.ErrorIs(t, log.Close(), simdisk.ErrIO, "Close, when closing the file fails")

	disk = diskWithLog(t, "")
	disk.FailNext(simdisk.Open, "", simdisk.ErrIO)
	_, err := wal.Resume(disk, logName, 0)
	require.ErrorIs(t, err, simdisk.ErrIO, "Resume, when the file cannot be opened")

	disk.FailNext(simdisk.SyncDir, "", simdisk.ErrIO)
	_, err = wal.Create(disk, logName)
	require.ErrorIs(t, err, simdisk.ErrIO, "Create, when the file's name cannot be made durable")
}

func TestAPowerCutKeepsTheRecordsThatWereSynced(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one", "two")
	require.NoError(t, log.Sync())
	appendAll(t, log, "six")

	payloads, _, err := replay(disk.Crash(simdisk.Loss{}))
	require.NoError(t, err, "Create must make the log's name durable")
	require.Equal(t, []string{"one", "two"}, payloads, "Sync must save the records before it, and Append must not sync")
}
