package bloom_test

import (
	"fmt"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/bloom"
)

// BenchmarkAbsentKey asks a filter of 100,000 keys about keys that it does not hold.
func BenchmarkAbsentKey(b *testing.B) {
	const count = 100_000
	var hashes []uint64
	var absent [][]byte
	for i := range count {
		hashes = append(hashes, bloom.Hash(fmt.Append(nil, "user", 2*i)))
		absent = append(absent, fmt.Append(nil, "user", 2*i+1))
	}
	filter := bloom.New(hashes)

	falsePositives := 0
	for i := 0; b.Loop(); i++ {
		if filter.MayContain(bloom.Hash(absent[i%count])) {
			falsePositives++
		}
	}
	b.ReportMetric(100*float64(falsePositives)/float64(b.N), "%false-positives")
	b.ReportMetric(float64(len(filter)), "filter-bytes")
}
