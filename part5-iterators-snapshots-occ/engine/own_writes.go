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
// iterators. It is only made for a transaction that has any.
type sortedWrites struct {
	*memtable.Memtable
	last keys.Seq
}

func (s *sortedWrites) add(w record.Write) {
	s.last++
	s.Add(keys.New(w.Key, s.last, w.Kind), w.Value)
}

// newIterator returns an iterator over the buffered writes, and the number of
// the last of them. By stopping at that, a loop that writes does not run into
// its own output.
func (b *writeBuffer) newIterator() (iterator.Iterator, keys.Seq) {
	if b.sorted == nil {
		b.sorted = &sortedWrites{memtable.New(), firstOwnSeq}
		for _, w := range b.bufferedWriteMap {
			b.sorted.add(w)
		}
	}
	return b.sorted.NewIterator(), b.sorted.last
}

// openIterators is a transaction's iterators, which end when it does.
type openIterators []*DBIter

func (open *openIterators) add(it *DBIter) *DBIter {
	*open = append(*open, it)
	return it
}

func (open *openIterators) close(reason error) {
	for _, it := range *open {
		it.close(reason)
	}
	*open = nil
}
