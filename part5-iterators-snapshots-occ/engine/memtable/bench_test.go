package memtable_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// BenchmarkFill shows how the cost of one Add grows with the number of entries.
func BenchmarkFill(b *testing.B) {
	for _, count := range []int{1000, 10_000, 200_000} {
		var shuffled []keys.Internal
		for i, number := range rand.New(rand.NewPCG(1, 1)).Perm(count) {
			user := fmt.Appendf(nil, "key-%07d", number)
			shuffled = append(shuffled, keys.New(user, keys.Seq(i+1), record.Put))
		}

		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				m := memtable.New()
				for _, key := range shuffled {
					m.Add(key, nil)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/Add")
		})
	}
}
