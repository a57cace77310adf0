package iterator_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// BenchmarkMergeByChildren merges the same entries, dealt out to more and more children.
func BenchmarkMergeByChildren(b *testing.B) {
	const entryCount = 10_000
	for _, childCount := range []int{1, 4, 16, 64} {
		hands := make([][]keys.Entry, childCount)
		for i := range entryCount {
			hand := i % childCount
			hands[hand] = append(hands[hand], put(fmt.Sprintf("%08d", i), 1))
		}
		var children []iterator.Iterator
		for _, hand := range hands {
			children = append(children, over(hand...))
		}

		b.Run(fmt.Sprint("children=", childCount), func(b *testing.B) {
			it := merge(children...)
			for b.Loop() {
				passed := 0
				for it.First(); it.Valid(); it.Next() {
					passed++
				}
				require.Equal(b, entryCount, passed, "a merge must pass every entry")
			}
		})
	}
}
