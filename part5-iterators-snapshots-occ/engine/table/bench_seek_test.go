package table

import (
	"math/rand/v2"
	"testing"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// BenchmarkSeek makes an iterator, seeks to a random key, and takes ten steps.
func BenchmarkSeek(b *testing.B) {
	b.Run("plain", func(b *testing.B) {
		reader := openRealTable(b)
		random := rand.New(rand.NewPCG(1, 2))
		b.ReportAllocs()
		for b.Loop() {
			segments := alwaysReadahead{&blockSegments{reader: reader}}
			shortScan(b, iterator.Chain(segments), random)
		}
	})
	b.Run("optimised", func(b *testing.B) {
		reader := openRealTable(b)
		random := rand.New(rand.NewPCG(1, 2))
		b.ReportAllocs()
		for b.Loop() {
			shortScan(b, reader.NewIterator(), random)
		}
	})
}

// alwaysReadahead is the plain idea. After a seek, it reads as in any other scan.
type alwaysReadahead struct {
	*blockSegments
}

func (s alwaysReadahead) Find(target keys.Internal) int {
	return s.reader.findBlock(target)
}

func shortScan(b *testing.B, it iterator.Iterator, random *rand.Rand) {
	const steps = 10
	start := benchKey(random.IntN(benchEntries - steps))
	it.Seek(keys.At(start, keys.Latest))
	for range steps {
		it.Next()
	}
	if !it.Valid() {
		b.Fatalf("the scan from %s has ended too soon, with the error %v", start, it.Err())
	}
}
