package bloom_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part4-transactions-2pl/engine/bloom"
)

// Any bytes can be asked as a filter, and any key that was added is found.
func FuzzFilter(f *testing.F) {
	f.Add([]byte{}, []byte("apple"))
	f.Add([]byte{0xff}, []byte{})
	f.Fuzz(func(t *testing.T, data, key []byte) {
		// The answer may be either, but asking must not panic.
		mayContain(bloom.Filter(data), string(key))

		filter := filterOf(string(data), string(key))
		require.True(t, mayContain(filter, string(key)), "a filter must never rule out a key that was added")
	})
}
