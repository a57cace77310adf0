package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

const (
	logName = "000001.wal"

	// recordSize is the size of a record with a payload of three letters, as most are here.
	recordSize = wal.HeaderSize + 3
)

// newLog starts an empty log on an empty disk.
func newLog(t testing.TB) (*simdisk.Disk, *wal.Writer) {
	t.Helper()
	disk := simdisk.New()
	log, err := wal.Create(disk, logName)
	require.NoError(t, err, "Create")
	return disk, log
}

// appendAll appends one record for each payload. It does not sync.
func appendAll(t testing.TB, log *wal.Writer, payloads ...string) {
	t.Helper()
	for _, payload := range payloads {
		require.NoError(t, log.Append([]byte(payload)), "Append")
	}
}

// replay returns the payloads of the log's intact records. The caller claims no
// knowledge of what had been synced.
func replay(disk *simdisk.Disk) ([]string, wal.Extent, error) {
	var payloads []string
	extent, err := wal.Replay(disk, logName, 0, func(r wal.Record) error {
		payloads = append(payloads, string(r.Payload))
		return nil
	})
	return payloads, extent, err
}

func ignoreRecord(wal.Record) error {
	return nil
}

func readFile(t testing.TB, disk *simdisk.Disk) []byte {
	t.Helper()
	data, err := vfs.ReadFile(disk, logName)
	require.NoError(t, err, "the log must exist")
	return data
}

// flipBit damages the log's byte at an offset.
func flipBit(t *testing.T, disk *simdisk.Disk, offset int) {
	t.Helper()
	err := disk.Edit(logName, func(data []byte) []byte {
		data[offset] ^= 0x80
		return data
	})
	require.NoError(t, err)
}

// diskWithLog returns a disk whose log holds exactly these bytes.
func diskWithLog(t *testing.T, content string) *simdisk.Disk {
	t.Helper()
	disk := simdisk.New()
	file, err := disk.Create(logName)
	require.NoError(t, err)
	_, err = file.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, file.Close())

	// Whatever survives a crash is durable, and this crash keeps everything.
	return disk.Crash(simdisk.Loss{Data: simdisk.DataKept, Names: simdisk.NamesKept})
}

// countOps counts the disk's operations of one kind from here on. The one whose
// number is failAt fails. They are numbered from 1, so 0 lets all of them through.
func countOps(disk *simdisk.Disk, kind simdisk.Kind, failAt int) *int {
	count := 0
	disk.SetHook(func(op simdisk.Op) error {
		if op.Kind != kind {
			return nil
		}
		count++
		if count == failAt {
			return simdisk.ErrIO
		}
		return nil
	})
	return &count
}

// requireEachFailedReadIsReported fails the first read of a replay, then the second
// of another, and so on until a replay needs no more.
func requireEachFailedReadIsReported(t *testing.T, disk *simdisk.Disk) {
	t.Helper()
	for nth := 1; ; nth++ {
		reads := countOps(disk, simdisk.Read, nth)
		openBefore := disk.OpenFiles()
		_, _, err := replay(disk)
		require.Equal(t, openBefore, disk.OpenFiles(), "Replay must close the file")
		if *reads < nth {
			require.NoError(t, err, "no read has failed")
			return
		}
		require.ErrorIs(t, err, simdisk.ErrIO, "read %d failed, so nobody knows how the log ends", nth)
		require.NotErrorIs(t, err, corrupt.Err, "read %d failed, which does not show that the log is damaged", nth)
	}
}
