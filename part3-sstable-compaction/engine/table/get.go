package table

import (
	"bytes"
	"sort"

	"example.com/terrace/part3-sstable-compaction/engine/block"
	"example.com/terrace/part3-sstable-compaction/engine/bloom"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// Lookup is the result of a Get, and the work that it took.
type Lookup struct {
	Entry keys.Entry
	Found bool

	RuledOut bool // whether the Bloom filter showed that the key is not there
	Searched bool // whether a block was searched
	Block    int  // the number of that block
	Cached   bool // whether that block was in the block cache
}

// Get returns the newest version of a key that a read at readSeq can see. That may
// be a tombstone. The caller must not change its bytes.
func (r *Reader) Get(user []byte, readSeq keys.Seq) (Lookup, error) {
	if !r.filter.MayContain(bloom.Hash(user)) {
		return Lookup{RuledOut: true}, nil
	}

	target := keys.At(user, readSeq)
	i := r.findBlock(target)
	if i == len(r.index) || r.index[i].isLargeEntryOfOtherKey(user) {
		return Lookup{}, nil
	}
	data, wasCached, err := r.readBlock(i)
	if err != nil {
		return Lookup{}, err
	}

	lookup := Lookup{Searched: true, Block: i, Cached: wasCached}
	it := block.NewIterator(data)
	it.Seek(target)
	if it.Valid() && bytes.Equal(it.Key().User, user) {
		lookup.Entry = keys.Entry{Key: it.Key(), Value: it.Value()}
		lookup.Found = true
	}
	return lookup, it.Err()
}

// findBlock returns the number of the first block whose limit is at or after
// target. If there is none, it returns the number of blocks.
func (r *Reader) findBlock(target keys.Internal) int {
	return sort.Search(len(r.index), func(i int) bool {
		return keys.Compare(r.index[i].limit, target) >= 0
	})
}

// readBlock returns block i, from the block cache or else from the file. It adds a
// block that it has read and checked to the cache.
func (r *Reader) readBlock(i int) (data []byte, wasCached bool, err error) {
	if cached, found := r.cache.get(i); found {
		return cached, true, nil
	}
	data, err = r.readSection(r.index[i].span)
	if err != nil {
		return nil, false, err
	}
	r.cache.add(i, data)
	return data, false, nil
}
