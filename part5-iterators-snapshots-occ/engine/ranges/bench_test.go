package ranges_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// BenchmarkSet adds single keys in random order, as a large transaction does, and
// then asks for all of them in order.
func BenchmarkSet(b *testing.B) {
	for _, count := range []int{1000, 50_000} {
		var points []ranges.Range
		random := rand.New(rand.NewPCG(1, 2))
		for _, number := range random.Perm(count) {
			points = append(points, ranges.Point(numberedKey(number)))
		}

		b.Run(fmt.Sprintf("ranges=%d/plain", count), func(b *testing.B) {
			for b.Loop() {
				var sorted []ranges.Range
				for _, point := range points {
					sorted = insertInOrder(sorted, point)
				}
			}
		})
		b.Run(fmt.Sprintf("ranges=%d/optimised", count), func(b *testing.B) {
			for b.Loop() {
				var set ranges.Set
				for _, point := range points {
					set.Add(point)
				}
				set.All()
			}
		})
	}
}

// insertInOrder is the plain idea. It has to move all the ranges after the new one.
func insertInOrder(sorted []ranges.Range, r ranges.Range) []ranges.Range {
	place, _ := slices.BinarySearchFunc(sorted, r, func(a, b ranges.Range) int {
		return cmp.Compare(a.Lower, b.Lower)
	})
	return slices.Insert(sorted, place, r)
}
