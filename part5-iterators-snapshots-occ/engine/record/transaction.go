package record

import (
	"bytes"
	"encoding/binary"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/codec"
)

// Transaction is the first byte of a record that holds the writes of a batch or transaction:
//
//	TRANSACTION   0x03  count  write...
//
// That is all it takes to make them atomic. One checksum covers the record,
// so recovery finds all of its writes or none.
const Transaction Kind = 3

// AppendTransaction appends one record that holds all the writes.
func AppendTransaction(dst []byte, writes []Write) []byte {
	dst = append(dst, byte(Transaction))
	dst = binary.AppendUvarint(dst, uint64(len(writes)))
	for _, w := range writes {
		dst = Append(dst, w)
	}
	return dst
}

// DecodeAll returns the writes in a record of any kind. They point into payload. If the
// bytes are not a record, it returns ErrMalformed.
func DecodeAll(payload []byte) ([]Write, error) {
	isTransaction := len(payload) > 0 && Kind(payload[0]) == Transaction
	if isTransaction {
		return decodeTransaction(payload[1:])
	}
	w, err := Decode(payload)
	if err != nil {
		return nil, err
	}
	return []Write{w}, nil
}

// decodeTransaction decodes what follows the first byte of a TRANSACTION record. Unless that
// is a count and exactly so many writes, it returns ErrMalformed and no writes.
func decodeTransaction(body []byte) ([]Write, error) {
	r := codec.NewReader(body)
	count := r.Uvarint()

	// The count may be nonsense, so we do not allocate that many writes in advance.
	var writes []Write
	for range count {
		w := decodeWrite(&r)
		if r.Failed() {
			return nil, ErrMalformed
		}
		writes = append(writes, w)
	}
	if !r.Done() {
		return nil, ErrMalformed
	}
	return writes, nil
}

// Size returns the number of bytes in the key and the value together.
func (w Write) Size() int {
	return len(w.Key) + len(w.Value)
}

// Clone returns a copy that shares no memory with w. A batch or transaction keeps
// such copies, because the caller may reuse its slices before the commit.
func (w Write) Clone() Write {
	return Write{Kind: w.Kind, Key: bytes.Clone(w.Key), Value: bytes.Clone(w.Value)}
}
