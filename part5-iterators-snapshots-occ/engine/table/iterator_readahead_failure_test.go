package table

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
	"example.com/terrace/shared/simdisk"
)

// A scribblingFile can fail a read after it has overwritten the caller's buffer.
type scribblingFile struct {
	io.ReaderAt
	isBroken bool
}

func (f *scribblingFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if f.isBroken {
		clear(buffer)
		return 0, simdisk.ErrIO
	}
	return f.ReaderAt.ReadAt(buffer, offset)
}

func TestAReadaheadDoesNotTrustItsBufferAfterAFailedRead(t *testing.T) {
	disk := simdisk.New()
	out, err := disk.Create("table")
	require.NoError(t, err)
	w := NewWriter(out, 1)
	for i := range 16 {
		// Each of these fills a block, and eight blocks fill the buffer.
		w.Add(keys.New(fmt.Appendf(nil, "%02d", i), 1, record.Put), make([]byte, 4000))
	}
	meta, err := w.Finish()
	require.NoError(t, err, "Finish")
	in, err := disk.Open("table")
	require.NoError(t, err)
	file := &scribblingFile{ReaderAt: in}
	reader, err := NewReader(file, "table", meta.Size)
	require.NoError(t, err, "NewReader")

	for _, block := range []int{0, 8} {
		want, _, err := reader.readBlock(block)
		require.NoError(t, err, "Reader.readBlock")
		var a readahead
		_, err = a.readBlock(reader, 0)
		require.NoError(t, err, "reading block 0")

		file.isBroken = true
		_, err = a.readBlock(reader, 8)
		require.ErrorIs(t, err, simdisk.ErrIO, "block 8 was not in the buffer, and the read has failed")

		file.isBroken = false
		got, err := a.readBlock(reader, block)
		require.NoError(t, err, "after the failed read, block %d must be read afresh", block)
		require.True(t, bytes.Equal(want, got), "after the failed read, block %d must have the bytes that are in the file", block)
	}
}
