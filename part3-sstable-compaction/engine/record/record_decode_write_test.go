package record

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
)

// Part 4 puts several writes in one record, and reads them one after another.
func TestDecodeWriteReadsOneWriteAndLeavesTheRest(t *testing.T) {
	const twoWrites = "\x01\x01a\x02hi" + "\x02\x01b"
	r := codec.NewReader([]byte(twoWrites))

	first := Write{Kind: Put, Key: []byte("a"), Value: []byte("hi")}
	require.Equal(t, first, decodeWrite(&r), "the first write of % x", twoWrites)
	require.False(t, r.Failed(), "bytes after a write are a matter for Decode, and not for decodeWrite")

	second := Write{Kind: Delete, Key: []byte("b")}
	require.Equal(t, second, decodeWrite(&r), "the second write of % x", twoWrites)
	require.True(t, r.Done(), "both writes have been read")
}

func TestDecodeWriteFailsTheReaderForAnUnknownKind(t *testing.T) {
	r := codec.NewReader([]byte("\x09\x01a"))
	decodeWrite(&r)
	require.True(t, r.Failed(), "there is no kind 9")
}

func TestDecodeWriteFailsTheReaderUnlessAWholeWriteIsThere(t *testing.T) {
	for _, data := range []string{"", "\x00", "\x00\x01a", "\x09", "\x01", "\x01\x01", "\x01\x01a", "\x01\x01a\x02h", "\x02", "\x02\x02a"} {
		r := codec.NewReader([]byte(data))
		decodeWrite(&r)
		require.True(t, r.Failed(), "decodeWrite of [% x] must fail the reader", data)
	}
}

func TestDecodeWriteReadsNothingAfterTheKeyOfADelete(t *testing.T) {
	const data = "\x02\x01a" + "\x01\x01b\x00"
	r := codec.NewReader([]byte(data))
	require.Equal(t, Write{Kind: Delete, Key: []byte("a")}, decodeWrite(&r), "the first write of % x", data)
	require.Equal(t, "b", string(decodeWrite(&r).Key), "the key of the second write of % x", data)
	require.True(t, r.Done(), "both writes have been read")
}
