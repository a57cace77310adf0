package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part2-memtable/engine/record"
	"example.com/terrace/shared/testkit/fuzztest"
)

// Any bytes are either refused, or are a write that survives being encoded again.
func FuzzRecord(f *testing.F) {
	for _, example := range examples {
		f.Add([]byte(example.encoded))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		fuzztest.Frugal(t, len(payload), func() {
			write, err := record.Decode(payload)
			if err != nil {
				require.ErrorIs(t, err, record.ErrMalformed, "Decode has only one way to fail")
				return
			}
			again, err := record.Decode(record.Append(nil, write))
			require.NoError(t, err, "what Append makes must decode")
			require.Equal(t, write, again, "Decode must be the reverse of Append")
		})
	})
}
