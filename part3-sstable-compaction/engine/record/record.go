// Package record says what the engine puts in its log.
//
//	PUT      0x01  key  value
//	DELETE   0x02  key
//
// Keys and values are length-prefixed (see package codec). A delete has a kind
// of its own, so that an empty value is a value like any other.
package record

import (
	"errors"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/codec"
)

// ErrMalformed means that bytes are not a record.
var ErrMalformed = errors.New("malformed record")

// Kind says what a write does.
type Kind byte

// No kind is zero, so a stretch of zeros is never a record.
const (
	Put    Kind = 1
	Delete Kind = 2
)

// Write is one change to one key.
type Write struct {
	Kind  Kind
	Key   []byte
	Value []byte // nil for a Delete
}

// maxOverhead is room for the kind and the two lengths.
const maxOverhead = 8

// Append appends the encoding of w to dst.
func Append(dst []byte, w Write) []byte {
	dst = append(slices.Grow(dst, maxOverhead+len(w.Key)+len(w.Value)), byte(w.Kind))
	dst = codec.AppendBytes(dst, w.Key)
	if w.Kind == Put {
		dst = codec.AppendBytes(dst, w.Value)
	}
	return dst
}

// Decode is the reverse of Append. The result points into payload.
func Decode(payload []byte) (Write, error) {
	r := codec.NewReader(payload)
	w := readWrite(&r)
	if !r.Done() {
		return Write{}, ErrMalformed
	}
	return w, nil
}

func readWrite(r *codec.Reader) Write {
	switch r.Uvarint() {
	case uint64(Put):
		return Write{Kind: Put, Key: r.Bytes(), Value: r.Bytes()}
	case uint64(Delete):
		return Write{Kind: Delete, Key: r.Bytes()}
	default:
		r.Fail()
		return Write{}
	}
}
