package codec_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/codec"
)

func TestAFieldIsItsLengthAndThenItsBytes(t *testing.T) {
	data := codec.AppendBytes(nil, []byte("a b"))
	data = codec.AppendBytes(data, []byte("c"))
	require.Equal(t, "\x03a b\x01c", string(data), "each field must follow its length")
}

func TestFieldsReadBackInOrder(t *testing.T) {
	data := codec.AppendBytes(nil, []byte("a b"))
	data = binary.AppendUvarint(data, 300)
	data = codec.AppendBytes(data, nil)

	r := codec.NewReader(data)
	require.Equal(t, "a b", string(r.Bytes()), "the first field")
	require.EqualValues(t, 300, r.Uvarint(), "the second field")
	require.False(t, r.Done(), "the reader is not done while a field is left, even an empty one")
	require.Empty(t, r.Bytes(), "the third field")
	require.True(t, r.Done(), "the reader must be done after the last field")
}

func TestALengthPastTheEndFailsForGood(t *testing.T) {
	// The length is 5, but only two bytes follow. By themselves they would be a good field.
	r := codec.NewReader([]byte{5, 1, 'a'})

	require.Nil(t, r.Bytes(), "a field that does not fit must read as nil")
	require.True(t, r.Failed(), "a field that does not fit must fail the reader")
	require.Zero(t, r.Uvarint(), "after a failure, every field must read as zero")
	require.False(t, r.More(), "after a failure, nothing is left to read")
	require.False(t, r.Done(), "a reader that has failed must never report success")
}

func TestAppendingToAFieldLeavesTheNextOneAlone(t *testing.T) {
	r := codec.NewReader([]byte("\x01a\x01b"))
	first := r.Bytes()
	_ = append(first, "xx"...)
	require.Equal(t, "b", string(r.Bytes()), "an append to one field must not overwrite the next")
}
