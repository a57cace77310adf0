package table

import (
	"bytes"

	"example.com/terrace/part3-sstable-compaction/engine/bloom"
	"example.com/terrace/part3-sstable-compaction/engine/keys"
)

// This file estimates how much space a key takes in a table, for package garbage.
//
// It would be slow to read a block for every key. So we look up only one key in
// 32, and count it 32 times. The others count as nothing. Each answer is wrong, but
// their sum over many different keys is about right.
//
// A sample would miss most large entries. So we count them all: the index has their sizes.

const sampleRate = 32

// IsSampled reports whether a key is one of those that are looked up.
func IsSampled(user []byte) bool {
	return bloom.Hash(user)%sampleRate == 0
}

// EntrySize returns about how many bytes an entry takes in a table.
func EntrySize(user, value []byte) int64 {
	const overhead = 8 // for its lengths, its trailer and its bits in the filter
	return int64(len(user) + len(value) + overhead)
}

// Estimate is what we can cheaply learn about one key.
type Estimate struct {
	// Bytes is what to count for the key's newest version. It is zero for most keys.
	Bytes int64
	// MayExist is false only if there certainly is no version of the key.
	MayExist bool
}

// Estimate estimates the size of a key's newest version in the table.
func (r *Reader) Estimate(user []byte) Estimate {
	if !r.filter.MayContain(bloom.Hash(user)) {
		return Estimate{MayExist: false}
	}
	i := r.findBlock(keys.At(user, keys.Latest))
	if i == len(r.index) || r.index[i].isLargeEntryOfOtherKey(user) {
		return Estimate{MayExist: false}
	}
	if r.index[i].large || r.index[i].endsWithUnmarkedLargeEntry(user) {
		return Estimate{Bytes: r.index[i].length(), MayExist: true}
	}
	if !IsSampled(user) {
		return Estimate{MayExist: true}
	}

	lookup, err := r.Get(user, keys.Latest)
	if err != nil {
		return Estimate{MayExist: true} // A block that cannot be read rules nothing out.
	}
	if !lookup.Found {
		return Estimate{MayExist: false}
	}
	size := EntrySize(user, lookup.Entry.Value)
	return Estimate{Bytes: sampleRate * size, MayExist: true}
}

// endsWithUnmarkedLargeEntry is for tables from an old release, so a first reading can skip it.
//
// Those tables have no largeMark. A large entry ends a very long block there, and the index
// has its exact key. We report whether this looks like such a block, for the given key.
func (e indexEntry) endsWithUnmarkedLargeEntry(user []byte) bool {
	// A block can also be long because its key is. It is then about blockToKeyRatio times
	// as long as the key. To tell the two apart, we ask for twice that.
	tooLongForKey := 2 * blockToKeyRatio * int64(len(user))
	isVeryLong := e.length() >= max(largeValueSize, tooLongForKey)
	return isVeryLong && bytes.Equal(e.limit.User, user)
}
