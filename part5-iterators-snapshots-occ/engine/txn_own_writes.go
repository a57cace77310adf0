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

// ownMemtable is that private memtable.
type ownMemtable struct {
	mem *memtable.Memtable
	// An iterator notes lastSeq when it is made, and ignores later writes. A loop
	// that writes as it goes then does not run into its own output.
	lastSeq keys.Seq

	count int // the number of entries, including those that are overwritten
	size  int // the bytes of their keys and values
}

// add gives w the next made-up sequence number, and adds it to the memtable.
func (s *ownMemtable) add(w record.Write) {
	s.lastSeq++
	s.count++
	s.size += w.Size()
	s.mem.Add(keys.New(w.Key, s.lastSeq, w.Kind), w.Value)
}

// asMemtable returns the buffered writes as a memtable. It builds that when it is
// first called, so a transaction that opens no iterator never pays for that.
func (b *writeBuffer) asMemtable() *ownMemtable {
	if b.own == nil {
		b.own = &ownMemtable{mem: memtable.New(), lastSeq: ownSeqBase}
		for _, w := range b.bufferedWriteMap {
			b.own.add(w)
		}
	}
	return b.own
}

// addToMemtable keeps the private memtable up to date, if there is one.
func (b *writeBuffer) addToMemtable(w record.Write) {
	if b.own == nil {
		return
	}
	b.own.add(w)

	// A memtable keeps overwritten entries. Once they make up more than half of it, we
	// drop the whole memtable to save memory. The next iterator builds a new one.
	tooManyEntries := b.own.count > 2*len(b.bufferedWriteMap)
	tooManyBytes := b.own.size > 2*b.size
	if tooManyEntries || tooManyBytes {
		b.own = nil
	}
}
