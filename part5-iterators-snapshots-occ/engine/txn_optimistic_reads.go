package engine

import (
	"bytes"
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/lock"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/ranges"
)

// A readSet is all that an optimistic transaction has read. The zero readSet is
// empty and ready.
type readSet struct {
	keysRead map[string]bool
	scanned  ranges.Set
}

// addKey notes that key has been read, whether or not it had a value.
func (s *readSet) addKey(key []byte) {
	if s.keysRead == nil {
		s.keysRead = map[string]bool{}
	}
	s.keysRead[string(key)] = true
}

// claims returns a shared claim for each key and each range that was read.
func (s *readSet) claims() []lock.Claim {
	var claims []lock.Claim
	for _, key := range slices.Sorted(maps.Keys(s.keysRead)) {
		claims = append(claims, lock.Claim{Key: key, Mode: lock.Shared})
	}
	for _, r := range s.scanned.All() {
		claims = append(claims, lock.Claim{Range: &r, Mode: lock.Shared})
	}
	return claims
}

// A scanTracker follows one iterator, and adds to a read set the ranges that the
// iterator really passes over.
//
// Say the iterator may go from "a" to "z", but the caller seeks to "c" and stops
// at "f". Only "c" to "f" has been read, so a write to "m" is no conflict.
type scanTracker struct {
	reads *readSet

	// Since its last Seek, the iterator has read from lower up to, but not
	// including, upper. A nil upper means that it has read to the end of all keys.
	hasRange bool
	lower    []byte
	upper    []byte
}

// startAt begins a new range, for a Seek to key.
func (t *scanTracker) startAt(key []byte) {
	t.finish()
	t.hasRange = true
	t.lower = bytes.Clone(key)

	// So far the range is only this key. The iterator will extend it as it goes.
	t.extendThrough(key)
}

// extendThrough makes the range end just after key.
func (t *scanTracker) extendThrough(key []byte) {
	// No key lies between key and the same bytes with a zero added.
	t.upper = append(t.upper[:0], key...)
	t.upper = append(t.upper, 0)
}

// extendTo makes the range end at the iterator's upper bound. It is called when the iterator
// has run out of keys, or has failed. A range that is too long is safe.
func (t *scanTracker) extendTo(upperBound []byte) {
	t.upper = bytes.Clone(upperBound)
}

// finish adds the current range to the read set.
func (t *scanTracker) finish() {
	if !t.hasRange {
		return
	}
	t.hasRange = false
	if r, ok := ranges.New(t.lower, t.upper); ok {
		t.reads.scanned.Add(r)
	}
}
