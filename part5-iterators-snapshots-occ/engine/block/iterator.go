package block

import (
	"encoding/binary"
	"fmt"
	"sort"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/codec"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/corrupt"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
)

// errMalformed is for a block that has passed its checksum and still makes no sense.
var errMalformed = fmt.Errorf("%w: malformed block", corrupt.Err)

// Iterator walks over one block, and never changes its bytes. Once it has found the
// block to be malformed, it is never valid again.
type Iterator struct {
	entries  []byte // the block up to the offsets of the restarts
	restarts []byte // the offsets of the restarts, still encoded

	rest  codec.Reader // the entries after the current one
	key   keys.Internal
	value []byte
	valid bool
	err   error
}

// NewIterator returns an iterator over a block that Builder.Finish has made. The
// iterator is not yet at an entry. If the block is too short for its list of restarts,
// the iterator has an error.
func NewIterator(block []byte) *Iterator {
	// We take the block apart from its end: first the count, and then the offsets.
	countAt := int64(len(block)) - uint32Size
	if countAt < 0 {
		return &Iterator{err: errMalformed}
	}
	restartCount := int64(binary.LittleEndian.Uint32(block[countAt:]))
	restartsAt := countAt - restartCount*uint32Size
	if restartsAt < 0 {
		return &Iterator{err: errMalformed}
	}
	return &Iterator{entries: block[:restartsAt], restarts: block[restartsAt:countAt]}
}

// First moves to the first entry, if there is one.
func (it *Iterator) First() {
	it.startAt(0)
}

// Seek moves to the first entry at or after target, if there is one.
func (it *Iterator) Seek(target keys.Internal) {
	// A binary search counts the restarts that come before target.
	restartCount := len(it.restarts) / uint32Size
	restartsBefore := sort.Search(restartCount, func(i int) bool {
		it.startAt(it.restartOffset(i))
		return !it.isBefore(target)
	})

	// We start at the last of those, and walk the rest of the way.
	if restartsBefore == 0 {
		it.First()
	} else {
		it.startAt(it.restartOffset(restartsBefore - 1))
	}
	for it.isBefore(target) {
		it.Next()
	}
}

// isBefore reports whether the iterator is at an entry that sorts before target.
func (it *Iterator) isBefore(target keys.Internal) bool {
	return it.valid && keys.Compare(it.key, target) < 0
}

// restartOffset returns the offset of restart i, counted from 0.
func (it *Iterator) restartOffset(i int) int64 {
	return int64(binary.LittleEndian.Uint32(it.restarts[i*uint32Size:]))
}

// startAt moves to the entry at offset, which must be a restart. An offset beyond
// the entries makes the block malformed.
func (it *Iterator) startAt(offset int64) {
	if it.err != nil || offset > int64(len(it.entries)) {
		it.fail()
		return
	}
	it.rest = codec.NewReader(it.entries[offset:])
	it.key.User = it.key.User[:0]
	it.readEntry()
}

// Next moves to the next entry. It does nothing unless the iterator is at an entry.
func (it *Iterator) Next() {
	if it.valid {
		it.readEntry()
	}
}

// readEntry decodes the next entry, if there is one.
func (it *Iterator) readEntry() {
	if !it.rest.More() {
		it.valid = false
		return
	}
	shared := it.rest.Uvarint()
	suffix := it.rest.Bytes()
	trailer := it.rest.Uvarint()
	value := it.rest.Bytes()
	if it.rest.Failed() || shared > uint64(len(it.key.User)) {
		it.fail()
		return
	}

	// The new key keeps the shared bytes of the old one, and overwrites the rest.
	it.key.User = append(it.key.User[:shared], suffix...)
	it.key.Trailer = trailer
	it.value = value
	it.valid = true
}

// fail stops the iterator with errMalformed.
func (it *Iterator) fail() {
	it.valid = false
	it.err = errMalformed
}

// Valid reports whether the iterator is at an entry.
func (it *Iterator) Valid() bool { return it.valid }

// Key is the entry's key. It lasts until the iterator moves.
func (it *Iterator) Key() keys.Internal { return it.key }

// Value is the entry's value. It points into the block.
func (it *Iterator) Value() []byte { return it.value }

// Err returns an error if the block has turned out to be malformed.
func (it *Iterator) Err() error { return it.err }
