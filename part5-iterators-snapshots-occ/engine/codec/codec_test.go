package codec

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFieldsReadBackInOrder(t *testing.T) {
	r := NewReader(AppendBytes(binary.AppendUvarint(AppendBytes(nil, []byte("a b")), 300), nil))
	require.Equal(t, "a b", string(r.Bytes()))
	require.EqualValues(t, 300, r.Uvarint())
	require.False(t, r.Done(), "a field is left")
	require.Empty(t, r.Bytes())
	require.True(t, r.Done())
}

func TestALengthPastTheEndFailsForGood(t *testing.T) {
	r := NewReader([]byte{5, 1, 'a'})
	require.Nil(t, r.Bytes())
	require.Zero(t, r.Uvarint())
	require.False(t, r.More())
	require.False(t, r.Done())
}
