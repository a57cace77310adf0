package record_test

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Any bytes are either refused, or are writes that survive being encoded again.
func FuzzBatch(f *testing.F) {
	f.Add([]byte(encodedTransaction))
	f.Add([]byte(""))
	f.Add([]byte("\x03"))

	// These have a count of about a million, of 2^56 and of 2^64, and no write follows.
	f.Add([]byte("\x03\xff\xff\x3f"))
	f.Add([]byte("\x03\xff\xff\xff\xff\xff\xff\xff\x7f"))
	f.Add([]byte("\x03\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"))

	f.Fuzz(func(t *testing.T, payload []byte) {
		if f.Failed() {
			t.Skip("a decoder that believes a count of a million could fill the memory with the next")
		}
		fuzztest.Frugal(t, len(payload), func() {
			writes, err := record.DecodeAll(payload)
			if err != nil {
				require.ErrorIs(t, err, record.ErrMalformed, "DecodeAll has only one way to fail")
				return
			}
			require.Less(t, len(writes), len(payload), "% x is too short for that many writes", payload)
			if record.Kind(payload[0]) == record.Transaction {
				count, _ := binary.Uvarint(payload[1:])
				require.Equal(t, count, uint64(len(writes)), "% x must give as many writes as its count says", payload)
			}
			again, err := record.DecodeAll(record.AppendTransaction(nil, writes))
			require.NoError(t, err, "what AppendTransaction makes must decode")
			require.Equal(t, writes, again, "DecodeAll must be the reverse of AppendTransaction")
		})
	})
}
