package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/record"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Any bytes are either refused, or are writes that survive being encoded again.
func FuzzBatch(f *testing.F) {
	f.Add([]byte(encodedTransaction))
	f.Add([]byte("\x03\xff\xff\xff\xff\xff\xff\xff\x7f")) // The count is huge, and no write follows.
	f.Fuzz(func(t *testing.T, payload []byte) {
		fuzztest.Frugal(t, len(payload), func() {
			writes, err := record.DecodeAll(payload)
			if err != nil {
				require.ErrorIs(t, err, record.ErrMalformed, "DecodeAll has only one way to fail")
				return
			}
			again, err := record.DecodeAll(record.AppendTransaction(nil, writes))
			require.NoError(t, err, "what AppendTransaction makes must decode")
			require.Equal(t, writes, again, "DecodeAll must be the reverse of AppendTransaction")
		})
	})
}
