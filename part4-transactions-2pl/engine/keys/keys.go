// Package keys gives every version of a key a name of its own. It is the basis of
// multi-version concurrency control (MVCC).
//
// Each write gets the next sequence number. The user's key, that number and
// the kind of write make an internal key, which is never written twice.
// Internal keys sort by user key and then newest first:
//
//	apple@7 PUT   apple@2 PUT   banana@9 DELETE   banana@4 PUT
//
// Each read has a read sequence number, and sees only the writes up to it. A single
// search finds the version that it should see. To read apple at 5, take the first
// entry at or after apple@5. Since newer sorts first, that is apple@2.
//
// A delete is an entry too. It is called a tombstone, and says "look no further".
package keys

import (
	"bytes"
	"cmp"

	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// Seq is a sequence number: a write's place in the order of all writes, counted from 1.
type Seq uint64

// Internal is an internal key, which names one version of a user's key.
type Internal struct {
	User []byte
	// Trailer has the kind of write in its lowest byte, and the sequence number in
	// the other seven. For example, a put with the number 7 has 0x0701. Packed like
	// this, they are only one number to store and to compare.
	Trailer uint64
}

// kindBits is how many of a trailer's bits hold the kind.
const kindBits = 8

// Latest is the highest sequence number that fits in a trailer. A read at Latest
// sees every write.
const Latest Seq = 1<<56 - 1

// New returns the internal key of a write. It does not copy user.
func New(user []byte, seq Seq, kind record.Kind) Internal {
	trailer := uint64(seq)<<kindBits | uint64(kind)
	return Internal{User: user, Trailer: trailer}
}

// At returns the internal key to search for, to read a key at a read sequence
// number. It sorts after the versions that are too new, and before all the others.
func At(user []byte, readSeq Seq) Internal {
	// 0xff is no real kind. Higher trailers sort first, so it puts the search key just
	// before apple@5. A read at 5 then finds apple@5, and does not step over it.
	const highestKind = 0xff
	return New(user, readSeq, highestKind)
}

// Seq is the sequence number of the write that made this version.
func (k Internal) Seq() Seq {
	return Seq(k.Trailer >> kindBits)
}

// IsTombstone reports whether this version is a delete.
func (k Internal) IsTombstone() bool {
	kind := record.Kind(k.Trailer & 0xff)
	return kind == record.Delete
}

// Compare orders internal keys by user key, and then by trailer, highest first. The result
// is negative if a comes first, positive if b does, and zero if they are the same.
func Compare(a, b Internal) int {
	order := bytes.Compare(a.User, b.User)
	if order != 0 {
		return order
	}
	// The arguments are swapped, so that the higher sequence number comes first.
	return cmp.Compare(b.Trailer, a.Trailer)
}

// Entry is one version of a key, with its value.
type Entry struct {
	Key   Internal
	Value []byte
}
