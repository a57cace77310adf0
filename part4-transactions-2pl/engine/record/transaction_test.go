package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/record"
)

const encodedTransaction = "\x03\x02" + // This is a transaction of two writes.
	"\x01\x01a\x011" + // The first puts "a" with the value "1".
	"\x02\x01b" // The second deletes "b".

func TestATransactionIsACountAndThenItsWrites(t *testing.T) {
	writes := []record.Write{put("a", "1"), deletion("b")}

	payload := record.AppendTransaction(nil, writes)
	require.Equal(t, encodedTransaction, string(payload), "the stored format must not change")

	decoded, err := record.DecodeAll(payload)
	require.NoError(t, err)
	require.Equal(t, writes, decoded, "DecodeAll must be the reverse of AppendTransaction")
}

func TestPartOfATransactionIsMalformed(t *testing.T) {
	for length := range len(encodedTransaction) {
		payload := encodedTransaction[:length]
		_, err := record.DecodeAll([]byte(payload))
		require.ErrorIs(t, err, record.ErrMalformed, "%q must not pass for a shorter transaction", payload)
	}
}

func TestDecodeAllReadsTheRecordsOfEarlierParts(t *testing.T) {
	for _, example := range examples {
		decoded, err := record.DecodeAll([]byte(example.encoded))
		require.NoError(t, err, "decoding %q", example.encoded)
		require.Equal(t, []record.Write{example.write}, decoded, "a single write must decode as a list of one")
	}
}
