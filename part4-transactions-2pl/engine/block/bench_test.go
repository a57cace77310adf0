package block_test

import (
	"testing"

	"example.com/terrace/part4-transactions-2pl/engine/block"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// BenchmarkFindInBlock finds each entry of a block of about 4 KiB in turn: by walking
// from the first entry, and with Seek.
func BenchmarkFindInBlock(b *testing.B) {
	entries := numberedEntries(480)
	it := block.NewIterator(buildBlock(entries))

	b.Run("walk", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			target := entries[i%len(entries)].Key
			it.First()
			for it.Valid() && keys.Compare(it.Key(), target) < 0 {
				it.Next()
			}
		}
	})
	b.Run("seek", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			it.Seek(entries[i%len(entries)].Key)
		}
	})
}
