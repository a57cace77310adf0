package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// firstOwnSeq is beyond any real sequence number. A transaction numbers its
// own writes from here, so that in a merge they count as the newest versions.
const firstOwnSeq = keys.Latest / 2

// sortedWrites is a transaction's writes in a memtable of their own, for its
// iterators. A transaction that opens none never makes one.
type sortedWrites struct {
	*memtable.Memtable
	last  keys.Seq
	bytes int
}

func (s *sortedWrites) count() int { return int(s.last - firstOwnSeq) }

func (s *sortedWrites) add(w record.Write) {
	s.last = s.last + 1
	s.bytes = s.bytes + sizeOf(w)
	s.Add(keys.New(w.Key, s.last, w.Kind), w.Value)
}

// keepSorted adds a write to the sorted copy, if there is one. Once most of
// that is overwritten, it is dropped, and the next iterator makes a new one.
func (b *writeBuffer) keepSorted(w record.Write) {
	if b.sorted == nil {
		return
	}
	b.sorted.add(w)
	if b.sorted.count() > 2*len(b.bufferedWriteMap) || b.sorted.bytes > 2*b.size {
		b.sorted = nil
	}
}

// newIterator returns an iterator over the buffered writes, and the number of
// the last of them. By stopping at that, a loop that writes does not run into
// its own output.
func (b *writeBuffer) newIterator() (iterator.Iterator, keys.Seq) {
	if b.sorted == nil {
		b.sorted = &sortedWrites{Memtable: memtable.New(), last: firstOwnSeq}
		for _, w := range b.bufferedWriteMap {
			b.sorted.add(w)
		}
	}
	return b.sorted.NewIterator(), b.sorted.last
}
