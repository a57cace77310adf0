package wal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

// A fileInMemory is a vfs.Reader that counts the bytes that are read from it.
type fileInMemory struct {
	*bytes.Reader
	bytesRead int
}

func newFileInMemory(content []byte) *fileInMemory {
	return &fileInMemory{Reader: bytes.NewReader(content)}
}

func (f *fileInMemory) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.Reader.ReadAt(p, offset)
	f.bytesRead += n
	return n, err
}

func (f *fileInMemory) Close() error { return nil }

// withRecord adds a record to the content of the log 000001.wal.
func withRecord(content []byte, synced int64, payload []byte) []byte {
	at := positionIn("000001.wal", int64(len(content)))
	return append(content, encodeRecord(at, synced, payload)...)
}

func TestReadRecordReadsOneRecordHoweverItsBytesArrive(t *testing.T) {
	for _, offset := range []int64{0, 23, 1 << 33} {
		at := positionIn("000001.wal", offset)
		encoded := encodeRecord(at, offset, []byte("one"))
		in := bytes.NewReader(append(encoded, "more"...))

		got, err := readRecord(iotest.OneByteReader(in), at, offset+in.Size())
		require.NoError(t, err, "a record at offset %d, when each Read gives one byte", offset)
		require.Equal(t, Record{Offset: offset, Header: encoded[:HeaderSize], Payload: []byte("one")}, got)
		require.Equal(t, len("more"), in.Len(), "the bytes that are still unread after the record")
	}
}

func TestReadRecordAllocatesNothingForALengthThatItCannotTrust(t *testing.T) {
	const offset = 1 << 33
	at := positionIn("000001.wal", offset)
	cases := []struct {
		length    uint32
		isIntact  bool
		bytesLeft int64
	}{
		{length: 16 << 20, isIntact: false, bytesLeft: 32 << 20},
		{length: 16 << 20, isIntact: true, bytesLeft: HeaderSize + 16<<20 - 1},
		{length: math.MaxUint32, isIntact: true, bytesLeft: 100},
	}
	for _, c := range cases {
		h := header(encodeRecord(at, 0, []byte("one")))
		binary.LittleEndian.PutUint32(h[lengthAt:], c.length)
		if c.isIntact {
			binary.LittleEndian.PutUint32(h[headerCRCAt:], h.checksum(at))
		}
		fuzztest.Frugal(t, len(h), func() {
			_, err := readRecord(bytes.NewReader(h), at, offset+c.bytesLeft)
			require.ErrorIs(t, err, errNoRecord, "a header with %+v", c)
		})
	}
}

func TestReadRecordReturnsTheErrorOfAReadWhateverItIs(t *testing.T) {
	encoded := withRecord(nil, 0, []byte("one"))
	for _, cause := range []error{errors.New("a bad sector"), io.ErrUnexpectedEOF} {
		for good := range encoded {
			in := io.MultiReader(bytes.NewReader(encoded[:good]), iotest.ErrReader(cause))
			_, err := readRecord(in, positionIn("000001.wal", 0), int64(len(encoded)))
			require.ErrorIs(t, err, cause, "the file has all 23 bytes, but reading fails after %d", good)
			require.NotErrorIs(t, err, errNoRecord, "the file has all 23 bytes, but reading fails after %d", good)
		}
	}
}

func TestVisitRecordsStartsWhereItIsToldTo(t *testing.T) {
	content := withRecord([]byte("junk"), 0, []byte("one"))
	content = withRecord(content, 0, []byte("two"))

	var offsets []int64
	end, err := visitRecords(newFileInMemory(content), positionIn("000001.wal", 4), func(r Record) error {
		offsets = append(offsets, r.Offset)
		clear(r.Header) // The slices are the receiver's.
		clear(r.Payload)
		return nil
	})
	require.NoError(t, err)
	require.Equal(t, []int64{4, 27}, offsets, "the records from offset 4 on, for a visit that overwrites their bytes")
	require.Equal(t, positionIn("000001.wal", 50), end, "the position after the last record")
}

func TestVisitRecordsStopsReadingAtAnyErrorFromVisit(t *testing.T) {
	var content []byte
	for range 100 {
		content = withRecord(content, 0, make([]byte, 2000))
	}
	for _, cause := range []error{io.EOF, errNoRecord} {
		file := newFileInMemory(content)
		_, err := visitRecords(file, positionIn("000001.wal", 0), func(Record) error { return cause })
		require.ErrorIs(t, err, cause, "an error from visit is never the end of the log")
		require.Less(t, file.bytesRead, len(content)/2, "the bytes that were read to visit the first of 100 records")
	}
}
