// Package codec writes and reads the fields that records are made of.
//
// A field of bytes is its length, then the bytes. No separator is needed, so
// no byte is special: ("a b", "c") cannot be mistaken for ("a", "b c").
// Numbers are varints, which take one byte up to 127.
package codec

import "encoding/binary"

// AppendBytes appends one length-prefixed field to dst.
func AppendBytes(dst, field []byte) []byte {
	dst = binary.AppendUvarint(dst, uint64(len(field)))
	return append(dst, field...)
}

// Reader takes fields off the front of a slice. Once a field does not fit,
// it and all later ones read as zero, so a caller checks once, at the end.
type Reader struct {
	rest   []byte
	failed bool
}

// NewReader returns a Reader of data.
func NewReader(data []byte) Reader { return Reader{rest: data} }

// Uvarint reads a number.
func (r *Reader) Uvarint() uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.Fail()
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

// Bytes reads a length-prefixed field. The result points into the data.
func (r *Reader) Bytes() []byte {
	n := r.Uvarint()
	if n > uint64(len(r.rest)) {
		r.Fail()
		return nil
	}
	field := r.rest[:n:n]
	r.rest = r.rest[n:]
	return field
}

// Fail marks the data as malformed.
func (r *Reader) Fail() {
	r.rest = nil
	r.failed = true
}

// Failed reports whether the data has turned out malformed.
func (r *Reader) Failed() bool { return r.failed }

// More reports whether there is anything left to read.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Done reports whether every field fitted and nothing is left over.
func (r *Reader) Done() bool { return !r.Failed() && !r.More() }
