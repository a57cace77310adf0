package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/iterator"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// A key that is written often has many versions, and a scan wants only one of
// them. It would be correct to step over all the others with Next. This file is
// an optimisation, which jumps over them if there are many; see BenchmarkScanHotKey.

// skip moves past the current entry, which the caller should not see. It may also
// pass further versions of the same key that the caller should not see either.
func (it *DBIter) skip(key keys.Internal, verdict Verdict) {
	if verdict == Shadowed || verdict == Deleted {
		it.countDeadEntry(key)
		it.skipper.stepTowardsNextKey(it.entries)
		return
	}

	// The entry is too new, so we move towards the newest version that is visible.
	isOwnWrite := key.Seq() > ownSeqBase
	if isOwnWrite {
		it.skipper.stepTowards(it.entries, it.lastOwnSeq)
	} else {
		it.skipper.stepTowards(it.entries, it.view.readSeq)
	}
}

// stepsBeforeSeek is about how many calls of Next cost as much as one Seek.
const stepsBeforeSeek = 16

// A versionSkipper moves through the versions of one key. It uses Next at first,
// because most keys have few versions. If they go on and on, it uses Seek.
type versionSkipper struct {
	key   []byte
	steps int // how many versions of key it has stepped over in a row
}

// stepTowards heads for the version of the current key that a read at seq would see. It
// takes one step. After many steps in the same key, it jumps straight there.
func (s *versionSkipper) stepTowards(entries iterator.Iterator, seq keys.Seq) {
	key := entries.Key().User
	if !bytes.Equal(key, s.key) {
		s.key = append(s.key[:0], key...)
		s.steps = 0
	}
	s.steps++
	if s.steps < stepsBeforeSeek {
		entries.Next()
		return
	}
	s.steps = 0
	entries.Seek(keys.At(s.key, seq))
}

// stepTowardsNextKey is like stepTowards, but heads for the first entry of the next key.
func (s *versionSkipper) stepTowardsNextKey(entries iterator.Iterator) {
	// Sequence numbers start at 1, so a seek to 0 passes every version of the key.
	s.stepTowards(entries, 0)
}
