package block

import (
	"encoding/binary"
	"fmt"
	"sort"

	"example.com/terrace/part4-transactions-2pl/engine/codec"
	"example.com/terrace/part4-transactions-2pl/engine/corrupt"
	"example.com/terrace/part4-transactions-2pl/engine/keys"
)

// errMalformed is for a block that passed its checksum and still makes no sense.
var errMalformed = fmt.Errorf("%w: malformed block", corrupt.Err)

// Iterator walks over one block.
type Iterator struct {
	entries  []byte
	restarts []byte

	rest  codec.Reader // the entries after the current one
	key   keys.Internal
	value []byte
	valid bool
	err   error
}

// NewIterator returns an iterator over what Builder.Finish returned.
func NewIterator(block []byte) *Iterator {
	end := int64(len(block)) - 4
	if end < 0 {
		return &Iterator{err: errMalformed}
	}
	start := end - 4*int64(binary.LittleEndian.Uint32(block[end:]))
	if start < 0 {
		return &Iterator{err: errMalformed}
	}
	return &Iterator{entries: block[:start], restarts: block[start:end]}
}

// First moves to the first entry.
func (it *Iterator) First() { it.startAt(0) }

// Seek moves to the first entry at or after target.
func (it *Iterator) Seek(target keys.Internal) {
	after := sort.Search(len(it.restarts)/4, func(i int) bool {
		it.startAt(it.restart(i))
		return !it.valid || keys.Compare(it.key, target) >= 0
	})
	// The entry is at that restart, or in the run that leads up to it.
	if after == 0 {
		it.First()
	} else {
		it.startAt(it.restart(after - 1))
	}
	for it.valid && keys.Compare(it.key, target) < 0 {
		it.Next()
	}
}

func (it *Iterator) restart(i int) int64 {
	return int64(binary.LittleEndian.Uint32(it.restarts[4*i:]))
}

// startAt moves to the entry at offset, which shares nothing with the one before.
func (it *Iterator) startAt(offset int64) {
	if offset > int64(len(it.entries)) {
		it.err = errMalformed
	}
	it.valid = it.err == nil
	if it.valid {
		it.rest = codec.NewReader(it.entries[offset:])
		it.key.User = it.key.User[:0]
		it.Next()
	}
}

// Next moves to the next entry.
func (it *Iterator) Next() {
	it.valid = it.valid && it.rest.More()
	if !it.valid {
		return
	}
	shared := it.rest.Uvarint()
	suffix := it.rest.Bytes()
	it.key.Trailer = it.rest.Uvarint()
	it.value = it.rest.Bytes()
	if it.rest.Failed() || shared > uint64(len(it.key.User)) {
		it.valid = false
		it.err = errMalformed
		return
	}
	it.key.User = append(it.key.User[:shared], suffix...)
}

// Valid reports whether the iterator is at an entry.
func (it *Iterator) Valid() bool { return it.valid }

// Key is the entry's key. It lasts until the iterator moves.
func (it *Iterator) Key() keys.Internal { return it.key }

// Value is the entry's value. It points into the block.
func (it *Iterator) Value() []byte { return it.value }

// Err reports a malformed block.
func (it *Iterator) Err() error { return it.err }
