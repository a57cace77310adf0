package arena_test

import (
	"bytes"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/arena"
)

// BenchmarkClone copies the keys and values of a scan of 100 rows.
func BenchmarkClone(b *testing.B) {
	const rows = 100
	key := make([]byte, 16)
	value := make([]byte, 100)
	keyCopies := make([][]byte, rows)
	valueCopies := make([][]byte, rows)

	b.Run("plain", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			for row := range rows {
				keyCopies[row] = bytes.Clone(key)
				valueCopies[row] = bytes.Clone(value)
			}
		}
	})
	b.Run("optimised", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			var a arena.Arena
			for row := range rows {
				keyCopies[row] = a.Clone(key)
				valueCopies[row] = a.Clone(value)
			}
		}
	})
}
