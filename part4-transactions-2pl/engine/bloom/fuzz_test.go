package bloom

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzFilter(f *testing.F) {
	f.Add([]byte{}, []byte("apple"))
	f.Add([]byte{0xff}, []byte{})
	f.Fuzz(func(t *testing.T, stored, key []byte) {
		Filter(stored).MayContain(Hash(key)) // any bytes are a filter
		require.True(t, New([]uint64{Hash(stored), Hash(key)}).MayContain(Hash(key)))
	})
}
