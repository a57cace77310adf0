package wal_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
)

func TestASalvagedLogIsDurableAndTakesNewRecords(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one", "two")
	require.NoError(t, log.Close())

	require.NoError(t, wal.Salvage(disk, logName, recordSize))
	disk = disk.Crash(simdisk.Loss{})

	log, err := wal.Resume(disk, logName, recordSize)
	require.NoError(t, err)
	appendAll(t, log, "six")

	payloads, _, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"one", "six"}, payloads, "the salvaged record must survive, and the new one must follow it directly")
}

func TestSalvageKeepsExactlyTheBytesThatItIsToldTo(t *testing.T) {
	content := strings.Repeat("0123456789", 10_000)
	for _, size := range []int{0, 1, 23, 70_000, len(content)} {
		disk := diskWithLog(t, content)
		require.NoError(t, wal.Salvage(disk, logName, int64(size)), "Salvage of %d bytes", size)
		require.Zero(t, disk.OpenFiles(), "Salvage must close every file")

		kept := string(readFile(t, disk.Crash(simdisk.Loss{})))
		require.Equal(t, size, len(kept), "the size of the file, after Salvage and a power cut")
		require.True(t, kept == content[:size], "the first %d bytes must stay as they were", size)
	}
}

func TestSalvageSavesRecordsWhoseSyncHadFailed(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	disk.FailNext(simdisk.Sync, "", simdisk.ErrIO)
	require.Error(t, log.Sync())
	require.NoError(t, log.Close())

	require.NoError(t, wal.Salvage(disk, logName, recordSize))
	require.Equal(t, []byte(firstRecord), readFile(t, disk.Crash(simdisk.Loss{})), "after a failed sync, only bytes that are written anew reach the disk")
}

func TestASalvageThatCannotReadLeavesTheLogAsItWas(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Open, simdisk.Read} {
		disk := diskWithLog(t, firstRecord+"torn")
		disk.FailNext(kind, logName, simdisk.ErrIO)

		require.ErrorIs(t, wal.Salvage(disk, logName, recordSize), simdisk.ErrIO, "Salvage, when the %s of the old log fails", kind)
		require.Zero(t, disk.OpenFiles(), "open files, after the %s has failed", kind)
		require.Equal(t, []byte(firstRecord+"torn"), readFile(t, disk), "the log, after the %s has failed", kind)
	}
}

func TestSalvageFailsIfTheLogIsTooShort(t *testing.T) {
	disk := diskWithLog(t, firstRecord)
	require.Error(t, wal.Salvage(disk, logName, recordSize+1), "Salvage of 24 bytes, from a log of 23")
	require.Equal(t, []byte(firstRecord), readFile(t, disk), "the log, after that Salvage")
	require.Zero(t, disk.OpenFiles(), "open files, after that Salvage")

	require.Error(t, wal.Salvage(simdisk.New(), logName, 0), "Salvage of 0 bytes, from a log that does not exist")
}

func TestSalvageReportsEveryReadThatFails(t *testing.T) {
	content := strings.Repeat("0123456789", 10_000)
	for nth := 1; ; nth++ {
		disk := diskWithLog(t, content)
		reads := countOps(disk, simdisk.Read, nth)
		err := wal.Salvage(disk, logName, int64(len(content)))
		if *reads < nth {
			require.NoError(t, err, "no read has failed")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "Salvage, when read %d fails", nth)
		require.True(t, content == string(readFile(t, disk)), "the log must stay as it was when read %d fails", nth)
	}
}

func TestSalvageReportsAFailureToSaveTheCopy(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Write, simdisk.Sync, simdisk.SyncDir} {
		disk := diskWithLog(t, firstRecord+"torn")
		disk.FailNext(kind, "", simdisk.ErrIO)
		require.ErrorIs(t, wal.Salvage(disk, logName, recordSize), simdisk.ErrIO, "Salvage, when a %s fails", kind)
		require.Zero(t, disk.OpenFiles(), "open files, after a %s has failed", kind)
	}
}
