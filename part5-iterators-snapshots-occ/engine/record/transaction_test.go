package record

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestATransactionIsACountAndThenItsWrites(t *testing.T) {
	writes := []Write{{Put, []byte("a"), []byte("1")}, {Delete, []byte("b"), nil}}
	payload := AppendTransaction(nil, writes)
	require.Equal(t, "\x03\x02"+"\x01\x01a\x011"+"\x02\x01b", string(payload))
	decoded, err := DecodeAll(payload)
	require.NoError(t, err)
	require.Equal(t, writes, decoded)

	for cut := range payload {
		_, err := DecodeAll(payload[:cut])
		require.ErrorIs(t, err, ErrMalformed, "cut at %d", cut)
	}
}

func TestDecodeAllReadsTheRecordsOfEarlierParts(t *testing.T) {
	for encoded, w := range examples {
		decoded, err := DecodeAll([]byte(encoded))
		require.NoError(t, err)
		require.Equal(t, []Write{w}, decoded)
	}
}
