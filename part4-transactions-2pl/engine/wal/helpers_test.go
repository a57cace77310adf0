package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/wal"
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
