package engine

import (
	"bytes"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// A writeBuffer holds a transaction's writes until it commits. Nobody else can
// see them there, so a rollback only has to forget them. The zero writeBuffer is
// empty and ready.
type writeBuffer struct {
	bufferedWriteMap map[string]record.Write // the last write to each key
	size             int                     // the bytes of those writes
	own              *ownMemtable            // a sorted copy, or nil until an iterator needs one
}

// check returns an error if w is past a limit, or would take the buffer past one.
func (b *writeBuffer) check(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	return checkSize("transaction", b.sizeWith(w), MaxBatchSize)
}

// sizeWith returns the size that the buffer would have after adding w.
func (b *writeBuffer) sizeWith(w record.Write) int {
	size := b.size + w.Size()
	if replaced, ok := b.bufferedWriteMap[string(w.Key)]; ok {
		size -= replaced.Size()
	}
	return size
}

// add buffers a copy of w, in place of any earlier write to its key.
func (b *writeBuffer) add(w record.Write) {
	if b.bufferedWriteMap == nil {
		b.bufferedWriteMap = map[string]record.Write{}
	}
	b.size = b.sizeWith(w)
	b.bufferedWriteMap[string(w.Key)] = w.Clone()
	b.addToMemtable(w)
}

// has reports whether the transaction has written key.
func (b *writeBuffer) has(key []byte) bool {
	_, ok := b.bufferedWriteMap[string(key)]
	return ok
}

// get reads a key that the transaction has written. The caller owns the result.
func (b *writeBuffer) get(key []byte) ([]byte, error) {
	w := b.bufferedWriteMap[string(key)]
	if w.Kind == record.Delete {
		return nil, ErrNotFound
	}
	value := make([]byte, len(w.Value))
	copy(value, w.Value)
	return value, nil
}

// writes lists the writes in key order. A map's order is random, and we want the
// same transaction to give the same log record each time.
func (b *writeBuffer) writes() []record.Write {
	writes := make([]record.Write, 0, len(b.bufferedWriteMap))
	for _, w := range b.bufferedWriteMap {
		writes = append(writes, w)
	}
	slices.SortFunc(writes, func(x, y record.Write) int {
		return bytes.Compare(x.Key, y.Key)
	})
	return writes
}
