package wal_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// diskWithOldLog returns a disk whose log is closed, and has one durable record.
func diskWithOldLog(t *testing.T) *simdisk.Disk {
	t.Helper()
	disk, log := newLog(t)
	appendAll(t, log, "old")
	require.NoError(t, log.Sync())
	require.NoError(t, log.Close())
	return disk
}

func TestAReplacedLogIsDurableAndTakesMoreRecords(t *testing.T) {
	disk := diskWithOldLog(t)
	log, err := wal.Replace(disk, logName, []byte("new"))
	require.NoError(t, err)

	payloads, _, err := replay(disk.AfterCrash(simdisk.Loss{}))
	require.NoError(t, err)
	require.Equal(t, []string{"new"}, payloads, "once Replace has returned, its record must be durable")

	appendAll(t, log, "two")
	payloads, _, err = replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"new", "two"}, payloads, "the Writer must go on after the first record")
}

func TestAReplacedLogHasTheBytesOfOneThatWasAppendedToAndSynced(t *testing.T) {
	plainDisk, plain := newLog(t)
	appendAll(t, plain, "new")
	require.NoError(t, plain.Sync())
	appendAll(t, plain, "two")

	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("db"))
	path := filepath.Join("db", logName)
	log, err := wal.Replace(disk, path, []byte("new"))
	require.NoError(t, err, "Replace must also work where there is no old file")
	require.EqualValues(t, recordSize, log.Size(), "the size of a log with one record")
	appendAll(t, log, "two")

	data, err := vfs.ReadFile(disk, path)
	require.NoError(t, err)
	require.Equal(t, readFile(t, plainDisk), data, "the first header must say that 0 bytes were synced, and the second that the first record was")
}

func TestACrashDuringReplaceLeavesTheOldLogOrTheNew(t *testing.T) {
	disk := diskWithOldLog(t)

	// The hook runs before each operation on the disk.
	disk.SetHook(func(op simdisk.Op) error {
		for seed := range uint64(8) {
			loss := simdisk.Loss{Data: simdisk.DataTorn, Names: simdisk.NamesSome, Seed: seed}
			payloads, _, err := replay(disk.AfterCrash(loss))
			require.NoError(t, err, "a power cut before %v must leave a log", op)
			require.Contains(t, [][]string{{"old"}, {"new"}}, payloads, "a power cut before %v must leave one of the two logs whole", op)
		}
		return nil
	})
	_, err := wal.Replace(disk, logName, []byte("new"))
	require.NoError(t, err)
}

func TestAFailedReplaceKeepsTheOldLog(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.Create, simdisk.Write, simdisk.Sync, simdisk.Rename} {
		disk := diskWithOldLog(t)
		disk.FailNext(kind, "", simdisk.ErrFull)

		_, err := wal.Replace(disk, logName, []byte("new"))
		require.ErrorIs(t, err, simdisk.ErrFull, "Replace must report a failed %s", kind)
		require.Zero(t, disk.OpenFiles(), "the files that stay open after a failed %s", kind)

		payloads, _, err := replay(disk)
		require.NoError(t, err)
		require.Equal(t, []string{"old"}, payloads, "a failed %s must leave the old log", kind)
	}
}

func TestReplaceReportsAFailureAfterTheRenameToo(t *testing.T) {
	for _, kind := range []simdisk.Kind{simdisk.SyncDir, simdisk.Open} {
		disk := diskWithOldLog(t)
		disk.FailNext(kind, "", simdisk.ErrIO)
		_, err := wal.Replace(disk, logName, []byte("new"))
		require.ErrorIs(t, err, simdisk.ErrIO, "Replace must report a failed %s", kind)
		require.Zero(t, disk.OpenFiles(), "the files that stay open after a failed %s", kind)
	}
}
