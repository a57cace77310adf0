package wal_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/wal"
	"example.com/terrace/shared/simdisk"
	"example.com/terrace/shared/vfs"
)

// These are the two records of a log named 000001.wal, which was synced between them.
const (
	firstRecord = "\xaa\x3b\x6a\x42" + // the header's CRC
		"\x03\x00\x00\x00" + // the length
		"\x00\x00\x00\x00\x00\x00\x00\x00" + // Nothing had been synced.
		"\xe9\xb2\x94\x2a" + // the payload's CRC
		"one"
	secondRecord = "\xd2\xce\xc0\x9e" +
		"\x03\x00\x00\x00" +
		"\x17\x00\x00\x00\x00\x00\x00\x00" + // The 23 bytes of the first record had been synced.
		"\xa3\xb3\xd8\x52" +
		"two"
)

func TestARecordHasAFixedEncoding(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	require.Equal(t, []byte(firstRecord), readFile(t, disk), `the log after Append("one")`)

	require.NoError(t, log.Sync())
	appendAll(t, log, "two")
	require.Equal(t, []byte(firstRecord+secondRecord), readFile(t, disk), `the log after Append("one"), Sync and Append("two")`)
}

func TestALogMayBeMovedToAnotherDirectory(t *testing.T) {
	disk := simdisk.New()
	require.NoError(t, disk.Mkdir("elsewhere"))
	path := filepath.Join("elsewhere", logName)
	log, err := wal.Create(disk, path)
	require.NoError(t, err)
	appendAll(t, log, "one")

	data, err := vfs.ReadFile(disk, path)
	require.NoError(t, err)
	require.Equal(t, []byte(firstRecord), data, "the checksum must depend on the file's name, and not on its directory")
}
