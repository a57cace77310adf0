package record

import (
	"encoding/binary"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/codec"
)

// Transaction starts a record of several writes:
//
//	TRANSACTION   0x03  count  write...
//
// That is all it takes to make them atomic. One checksum covers the record,
// so recovery finds all of its writes or none.
const Transaction Kind = 3

// AppendTransaction appends one record that holds all the writes.
func AppendTransaction(dst []byte, writes []Write) []byte {
	dst = binary.AppendUvarint(append(dst, byte(Transaction)), uint64(len(writes)))
	for _, w := range writes {
		dst = Append(dst, w)
	}
	return dst
}

// DecodeAll returns the writes in a record of any kind. They point into payload.
func DecodeAll(payload []byte) (writes []Write, err error) {
	if len(payload) == 0 || Kind(payload[0]) != Transaction {
		w, err := Decode(payload)
		return []Write{w}, err
	}
	r := codec.NewReader(payload[1:])
	for count := r.Uvarint(); count > 0 && !r.Failed(); count-- {
		writes = append(writes, readWrite(&r))
	}
	if !r.Done() {
		return nil, ErrMalformed
	}
	return writes, nil
}
