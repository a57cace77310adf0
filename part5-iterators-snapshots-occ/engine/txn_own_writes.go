package engine

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/memtable"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// A transaction's iterators must show its own writes, in key order. So the
// transaction copies them to a private memtable, which joins the iterator's merge.
//
// Entries of a memtable need sequence numbers, and uncommitted writes have none.
// They get made-up ones, which count up from ownSeqBase. That is higher than any
// real number, so in the merge they are the newest versions of their keys.
const ownSeqBase = keys.Latest / 2

// sortedWrites is that private memtable.
type sortedWrites struct {
	mem *memtable.Memtable
	// An iterator notes lastSeq when it is made, and ignores later writes. A loop
	// that writes as it goes then does not run into its own output.
	lastSeq keys.Seq

	count int // the number of entries, including those that are overwritten
	size  int // the bytes of their keys and values
}

func (s *sortedWrites) add(w record.Write) {
	s.lastSeq++
	s.count++
	s.size += w.Size()
	s.mem.Add(keys.New(w.Key, s.lastSeq, w.Kind), w.Value)
}

// sortedWrites returns the buffered writes in key order. It sorts them when it is
// first called, so a transaction that opens no iterator never pays for that.
func (b *writeBuffer) sortedWrites() *sortedWrites {
	if b.sorted == nil {
		b.sorted = &sortedWrites{mem: memtable.New(), lastSeq: ownSeqBase}
		for _, w := range b.bufferedWriteMap {
			b.sorted.add(w)
		}
	}
	return b.sorted
}

// addToSorted keeps the sorted copy up to date, if there is one.
func (b *writeBuffer) addToSorted(w record.Write) {
	if b.sorted == nil {
		return
	}
	b.sorted.add(w)

	// A memtable keeps overwritten entries. If they are more than half of it, we
	// drop it to save memory, and the next iterator makes a new one.
	tooManyEntries := b.sorted.count > 2*len(b.bufferedWriteMap)
	tooManyBytes := b.sorted.size > 2*b.size
	if tooManyEntries || tooManyBytes {
		b.sorted = nil
	}
}
