package wal_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part1-wal/engine/wal"
)

func TestARecordHasAFixedEncoding(t *testing.T) {
	disk, log := newLog(t)
	appendAll(t, log, "one")
	require.NoError(t, log.Sync())
	appendAll(t, log, "two")

	first := "\xaa\x3b\x6a\x42" + // the header's CRC
		"\x03\x00\x00\x00" + // the length
		"\x00\x00\x00\x00\x00\x00\x00\x00" + // Nothing had been synced.
		"\xe9\xb2\x94\x2a" + // the payload's CRC
		"one"
	second := "\xd2\xce\xc0\x9e" +
		"\x03\x00\x00\x00" +
		"\x17\x00\x00\x00\x00\x00\x00\x00" + // The 23 bytes of the first record had been synced.
		"\xa3\xb3\xd8\x52" +
		"two"
	require.Equal(t, []byte(first+second), readFile(t, disk), "the stored format must not change")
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
