// Package codec writes and reads the fields that records are made of.
//
// A field of bytes is its length, then the bytes. No separator is needed, so
// no byte is special: ("a b", "c") cannot be mistaken for ("a", "b c").
//
//	"a b", "c"   03 61 20 62  01 63
//	"a", "b c"   01 61  03 62 20 63
//
// Numbers are varints, which take one byte up to 127, and more bytes after that.
package codec

import (
	"encoding/binary"
	"slices"
)

// AppendBytes appends one length-prefixed field to dst.
func AppendBytes(dst, field []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(field)))
	return append(dst, field...)
}

// Reader takes fields off the front of a slice. If a field does not fit, it and
// all later fields read as zero. So the caller need check only once, at the end.
type Reader struct {
	rest   []byte
	failed bool
}

// NewReader returns a Reader of data.
func NewReader(data []byte) Reader {
	return Reader{rest: data}
}

// Uvarint reads a number. If the data does not go on with a whole varint of at most
// 64 bits, it fails the reader and returns 0.
func (r *Reader) Uvarint() uint64 {
	number, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.rest = r.rest[size:]
	return number
}

// Bytes reads a length-prefixed field. The result points into the data, but an
// append to it never changes the data. If the field does not fit, Bytes fails the
// reader and returns nil.
func (r *Reader) Bytes() []byte {
	length := r.Uvarint()
	if length > uint64(len(r.rest)) {
		r.Fail()
		return nil
	}
	field := r.rest[:length]
	r.rest = r.rest[length:]

	// Without Clip, an append to the field would overwrite the bytes after it.
	return slices.Clip(field)
}

// Fail marks the data as malformed. From then on, nothing is left to read.
func (r *Reader) Fail() {
	r.rest = nil
	r.failed = true
}

// Failed reports whether the data has turned out to be malformed.
func (r *Reader) Failed() bool { return r.failed }

// More reports whether there is anything left to read.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Done reports whether every field fitted and nothing is left over.
func (r *Reader) Done() bool { return !r.Failed() && !r.More() }
