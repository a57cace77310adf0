package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/wal"
	"example.com/terrace/shared/simdisk"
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
	disk := diskWithOldLog(t)
	disk.FailNext(simdisk.Write, "", simdisk.ErrFull)

	_, err := wal.Replace(disk, logName, []byte("new"))
	require.ErrorIs(t, err, simdisk.ErrFull, "Replace must report a failed write")

	payloads, _, err := replay(disk)
	require.NoError(t, err)
	require.Equal(t, []string{"old"}, payloads, "a failed Replace must leave the old log")
}
