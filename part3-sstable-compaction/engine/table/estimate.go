package table

import (
	"example.com/terrace/part3-sstable-compaction/engine/bloom"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// sampleRate says that the size of one ordinary entry in so many is looked up.
const sampleRate = 32

// EntrySize is about what an entry takes in a table.
func EntrySize(user, value []byte) int64 {
	const overhead = 8 // its lengths, its trailer and its bits in the filter
	return int64(len(user) + len(value) + overhead)
}

// IsSampled reports whether EstimateSize looks a key up. For any other key it
// gives zero, unless the table has large entries.
func IsSampled(user []byte) bool { return bloom.Hash(user)%sampleRate == 0 }

// EstimateSize says about how many bytes the newest version of a key takes in
// the table. If mayHold is false, the table certainly has no version of it.
//
// To read a block for every key would be slow. So only one key in 32 is looked
// up, and counts 32 times; the others count as nothing. Each answer is wrong,
// but their sum over many different keys is about right. Large entries are too few for
// that, and the index gives their size exactly.
func (r *Reader) EstimateSize(user []byte) (size int64, mayHold bool) {
	if !r.filter.MayContain(bloom.Hash(user)) {
		return 0, false
	}
	i := r.findBlock(keys.At(user, keys.Latest))
	switch {
	case i == len(r.index) || r.index[i].isLargeEntryOfAnother(user):
		return 0, false
	case r.index[i].large || r.index[i].endsWithUnmarkedLargeEntry(user):
		return r.index[i].length(), true
	case !IsSampled(user):
		return 0, true
	}

	result, err := r.Get(user, keys.Latest)
	if err != nil {
		return 0, true // a block that cannot be read rules nothing out
	}
	if !result.Found {
		return 0, false
	}
	return sampleRate * EntrySize(user, result.Entry.Value), true
}
