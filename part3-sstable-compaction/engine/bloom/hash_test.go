package bloom_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part3-sstable-compaction/engine/bloom"
)

// Filters are stored. With another hash, old tables would hide their keys.
func TestTheHashOfAKeyNeverChanges(t *testing.T) {
	hashes := []struct {
		key  string
		want uint64
	}{
		{"", 0x8570e250fe4c2473},
		{"apple", 0x278ed1e57286ae15},
		{"user1", 0x5f9112b1988339d3},
		{"user2", 0x54424f3c2bdb18f1},
	}
	for _, known := range hashes {
		require.Equal(t, known.want, bloom.Hash([]byte(known.key)), "the hash of %q is part of the stored format", known.key)
	}
}
