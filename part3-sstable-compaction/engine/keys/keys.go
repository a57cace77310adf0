// Package keys gives every version of a key a name of its own.
//
// Each write gets the next sequence number. The user's key, that number and
// the kind of write make an internal key, which is never written twice.
// Internal keys sort by user key and then newest first:
//
//	apple@7 PUT   apple@2 PUT   banana@9 DELETE   banana@4 PUT
//
// So the value of k at moment s is found by a single search: it is the first
// entry at or after k@s. A delete is an entry too, a tombstone, which says
// "look no further".
package keys

import (
	"bytes"
	"cmp"

	"example.com/terrace/part3-sstable-compaction/engine/record"
)

// Seq is a sequence number: a write's place in the order of all writes,
// counted from 1. It also names the moment just after that write.
type Seq uint64

// Latest is a moment after every write.
const Latest Seq = 1<<56 - 1

// Internal is one version of a key.
type Internal struct {
	User    []byte
	Trailer uint64 // seq<<8 | kind
}

// New returns the internal key of a write.
func New(user []byte, seq Seq, kind record.Kind) Internal {
	return Internal{user, uint64(seq)<<8 | uint64(kind)}
}

// At returns the key to search for to read user at the given moment. It sorts
// after all newer versions and before all others, whatever their kind.
func At(user []byte, moment Seq) Internal { return New(user, moment, 0xff) }

// Seq is the number of the write that made this version.
func (k Internal) Seq() Seq { return Seq(k.Trailer >> 8) }

// IsTombstone reports whether this version is a delete.
func (k Internal) IsTombstone() bool { return record.Kind(k.Trailer) == record.Delete }

// Compare orders internal keys by user key, and then newest first.
func Compare(a, b Internal) int {
	if c := bytes.Compare(a.User, b.User); c != 0 {
		return c
	}
	return cmp.Compare(b.Trailer, a.Trailer)
}

// Entry is one version of a key, with its value.
type Entry struct {
	Key   Internal
	Value []byte
}
