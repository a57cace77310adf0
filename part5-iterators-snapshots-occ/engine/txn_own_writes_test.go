package engine

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

func TestTheOwnMemtableCountsEveryWriteAndIsDroppedExactlyAtItsLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 70 {
		var buffer writeBuffer
		var own *ownMemtable
		var count, size int
		story := ""
		for range 30 {
			if random.IntN(3) == 0 {
				story += " asMemtable;"
				got := buffer.asMemtable()
				if own == nil {
					own = got
					count = len(buffer.bufferedWriteMap)
					size = buffer.size
				}
				require.True(t, got == own, "asMemtable must not build a memtable while it has one, after%s", story)
			}

			w := record.Write{Kind: record.Delete, Key: []byte{byte('a' + random.IntN(1+round%5))}}
			if random.IntN(3) > 0 {
				w.Kind = record.Put
				w.Value = bytes.Repeat([]byte("v"), random.IntN(1+round%7))
			}
			story += fmt.Sprintf(" %v %s %q;", w.Kind, w.Key, w.Value)
			buffer.add(w)
			count++
			size += w.Size()
			if count > 2*len(buffer.bufferedWriteMap) || size > 2*buffer.size {
				own = nil
			}

			require.Equal(t, own != nil, buffer.own != nil, "whether there is an own memtable after%s", story)
			if own != nil {
				require.Equal(t, count, own.count, "count after%s", story)
				require.Equal(t, size, own.size, "size after%s", story)
				require.Equal(t, ownSeqBase+keys.Seq(count), own.lastSeq, "lastSeq after%s", story)
			}
		}
	}
}

// A search at every addition would take quadratic time.
func TestTheListOfIteratorsLosesItsReleasedOnesExactlyWhenItIsFull(t *testing.T) {
	newOpen := func() *DBIter { return &DBIter{db: &DB{}, entries: iterator.Merge(keys.Compare)} }
	released := &DBIter{closeReason: ErrClosed}
	open := newOpen()
	failed := newOpen()
	failed.err = ErrClosed
	iterators := txnIterators{list: make([]*DBIter, 0, 5)}
	for _, it := range []*DBIter{released, open, released, released, failed} {
		iterators.add(it)
	}
	require.Len(t, iterators.list, 5, "the list had room for five")

	last := newOpen()
	iterators.add(last)

	require.Len(t, iterators.list, 3, "three of the five had been released")
	require.Contains(t, iterators.list, failed, "an iterator that has failed still has its view")
}
