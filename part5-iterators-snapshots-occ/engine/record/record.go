// Package record says what the engine puts in the payload of each log record.
//
//	PUT      0x01  key  value
//	DELETE   0x02  key
//
// Keys and values are length-prefixed; see package codec. For example:
//
//	PUT "a" "hi"   01  01 61  02 68 69
//	DELETE "a"     02  01 61
//
// A delete has a kind of its own, so an empty value is a value like any other.
//
// A third kind of record holds several writes; see Transaction.
package record

import (
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/codec"
)

// ErrMalformed means that some bytes are not a record.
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

// Append appends the encoding of w to dst.
func Append(dst []byte, w Write) []byte {
	dst = append(dst, byte(w.Kind))
	dst = codec.AppendBytes(dst, w.Key)
	if w.Kind == Put {
		dst = codec.AppendBytes(dst, w.Value)
	}
	return dst
}

// Decode is the reverse of Append. The result points into payload. Anything but
// exactly one write is ErrMalformed.
func Decode(payload []byte) (Write, error) {
	r := codec.NewReader(payload)
	w := decodeWrite(&r)
	if !r.Done() {
		return Write{}, ErrMalformed
	}
	return w, nil
}

// decodeWrite reads one write. If the bytes are not a write, it makes r fail.
func decodeWrite(r *codec.Reader) Write {
	// A kind is less than 128, so its one byte is also a varint.
	kind := r.Uvarint()
	switch kind {
	case uint64(Put):
		key := r.Bytes()
		value := r.Bytes()
		return Write{Kind: Put, Key: key, Value: value}
	case uint64(Delete):
		key := r.Bytes()
		return Write{Kind: Delete, Key: key}
	default:
		r.Fail()
		return Write{}
	}
}
