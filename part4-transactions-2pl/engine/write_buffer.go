package engine

import (
	"bytes"
	"maps"
	"slices"

	"example.com/terrace/part4-transactions-2pl/engine/record"
)

// A writeBuffer holds a transaction's writes until it commits. Nobody else
// can see them there, and to roll back is to forget them.
type writeBuffer struct {
	bufferedWriteMap map[string]record.Write // the last write to each key
	size             int
}

// check reports whether add may be called with w.
func (b *writeBuffer) check(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	return checkSize("transaction", b.sizeWith(w), MaxBatchSize)
}

func (b *writeBuffer) sizeWith(w record.Write) int {
	return b.size + sizeOf(w) - sizeOf(b.bufferedWriteMap[string(w.Key)])
}

func (b *writeBuffer) add(w record.Write) {
	if b.bufferedWriteMap == nil {
		b.bufferedWriteMap = map[string]record.Write{}
	}
	b.size = b.sizeWith(w)
	b.bufferedWriteMap[string(w.Key)] = cloneWrite(w)
}

func (b *writeBuffer) has(key []byte) bool {
	_, ok := b.bufferedWriteMap[string(key)]
	return ok
}

// get answers a read of a key that the buffer has.
func (b *writeBuffer) get(key []byte) ([]byte, error) {
	w := b.bufferedWriteMap[string(key)]
	if w.Kind == record.Delete {
		return nil, ErrNotFound
	}
	return append([]byte{}, w.Value...), nil
}

// writes lists the writes in key order, so that the same ones give the same record.
func (b *writeBuffer) writes() []record.Write {
	writes := slices.AppendSeq(make([]record.Write, 0, len(b.bufferedWriteMap)), maps.Values(b.bufferedWriteMap))
	slices.SortFunc(writes, func(x, y record.Write) int { return bytes.Compare(x.Key, y.Key) })
	return writes
}
