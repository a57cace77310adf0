package wal

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheChecksumIsCRC32C(t *testing.T) {
	require.Equal(t, uint32(0x2a94b2e9), checksum([]byte("one")), `checksum of "one"`)
}

func TestAPositionIsTheChecksumOfTheNameAndAnOffset(t *testing.T) {
	want := position{nameCRC: 0x560a2680, offset: 23}
	require.Equal(t, want, positionIn("000001.wal", 23), "offset 23 of 000001.wal")
	require.Equal(t, want, positionIn("db/000001.wal", 23), "offset 23 of db/000001.wal")
	require.Equal(t, want, positionIn("/home/me/db/000001.wal", 23), "offset 23 of /home/me/db/000001.wal")
	require.EqualValues(t, int64(1<<40), positionIn("000001.wal", 1<<40).offset, "a position keeps all of its offset")
}

func TestAHeaderHoldsLargeNumbers(t *testing.T) {
	at := positionIn("000001.wal", 0x01_02_03_04_05)
	record := encodeRecord(at, 0x01_02_03_04_00, make([]byte, 0x01_02_03))

	require.Equal(t, HeaderSize+0x01_02_03, len(record), "the size of the record")
	require.Equal(t, []byte{3, 2, 1, 0}, record[lengthAt:syncedAt], "the length field, for 0x010203 bytes")
	require.Equal(t, []byte{0, 4, 3, 2, 1, 0, 0, 0}, record[syncedAt:payloadCRCAt], "the synced field, for 0x0102030400")
	require.Equal(t, uint32(0xe58090ad), header(record).headerCRC(), "the header's CRC, at offset 0x0102030405")
}

func TestAHeaderIsIntactOnlyIfUnchangedAndInItsPlace(t *testing.T) {
	at := positionIn("000001.wal", 23)
	h := header(encodeRecord(at, 23, []byte("two"))[:HeaderSize])
	require.True(t, h.isIntact(at), "a header at the position for which it was made")
	require.False(t, h.isIntact(positionIn("000001.wal", 24)), "a header at another offset")
	require.False(t, h.isIntact(positionIn("000002.wal", 23)), "a header in another log")

	for i := range HeaderSize {
		changed := header(bytes.Clone(h))
		changed[i] ^= 1
		require.False(t, changed.isIntact(at), "a header whose byte %d has changed", i)
	}
}

// Inspect uses a header that has more bytes after it.
func TestAHeaderChecksumStopsAtTheEndOfTheHeader(t *testing.T) {
	at := positionIn("000001.wal", 0)
	wholeRecord := header(encodeRecord(at, 0, []byte("one")))
	require.Equal(t, uint32(0x426a3baa), wholeRecord.checksum(at), "the checksum must cover bytes 4 to 19, and not the payload")
	require.True(t, wholeRecord.isIntact(at), "a header with its payload after it")
}
