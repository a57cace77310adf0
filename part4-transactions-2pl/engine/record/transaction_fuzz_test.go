package record

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzBatch(f *testing.F) {
	f.Add([]byte("\x03\x02\x01\x01a\x011\x02\x01b"))
	f.Add([]byte("\x03\xff\xff\xff\xff\xff\xff\xff\x7f"))
	f.Fuzz(func(t *testing.T, payload []byte) {
		fuzztest.Frugal(t, len(payload), func() {
			if writes, err := DecodeAll(payload); err == nil {
				again, err := DecodeAll(AppendTransaction(nil, writes))
				require.NoError(t, err)
				require.Equal(t, writes, again)
			}
		})
	})
}
