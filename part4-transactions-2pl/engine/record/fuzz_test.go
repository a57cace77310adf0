package record

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/shared/testkit/fuzztest"
)

func FuzzRecord(f *testing.F) {
	for encoded := range examples {
		f.Add([]byte(encoded))
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		fuzztest.Frugal(t, len(payload), func() {
			if w, err := Decode(payload); err == nil {
				again, err := Decode(Append(nil, w))
				require.NoError(t, err)
				require.Equal(t, w, again)
			}
		})
	})
}
