package engine

import (
	"bytes"

	"example.com/terrace/part5-iterators-snapshots-occ/engine/record"
)

// MaxBatchSize is the most bytes of keys and values in a batch or transaction.
const MaxBatchSize = 256 << 20

// WriteOptions adjust one Write. The zero value makes it as durable as a Put.
type WriteOptions struct {
	// NoSync is Options.NoSync for this write alone.
	NoSync bool
}

// Batch is a list of writes that take effect together, in order. The zero
// Batch is empty and ready. It is not safe for concurrent use.
type Batch struct {
	writes []record.Write
	size   int
	err    error // the first write that was refused
}

// Put adds a put. If it is past a limit, DB.Write refuses the whole batch.
func (b *Batch) Put(key, value []byte) { b.add(record.Write{Kind: record.Put, Key: key, Value: value}) }

// Delete adds a delete.
func (b *Batch) Delete(key []byte) { b.add(record.Write{Kind: record.Delete, Key: key}) }

func (b *Batch) add(w record.Write) {
	if b.err == nil {
		b.err = checkWrite(w)
	}
	if b.err == nil {
		b.size += sizeOf(w)
		b.err = checkSize("batch", b.size, MaxBatchSize)
	}
	if b.err == nil {
		b.writes = append(b.writes, cloneWrite(w))
	}
}

// Write applies a batch atomically: readers, and recovery, see all of it or
// none. It waits for locks as Put does, and leaves the batch as it was.
func (db *DB) Write(b *Batch, o WriteOptions) error {
	if b == nil || b.err == nil && len(b.writes) == 0 {
		return db.writable()
	}
	if b.err != nil {
		return b.err
	}
	return db.lockAndCommit(record.AppendTransaction(nil, b.writes), b.writes, o)
}

func sizeOf(w record.Write) int { return len(w.Key) + len(w.Value) }

func cloneWrite(w record.Write) record.Write {
	return record.Write{Kind: w.Kind, Key: bytes.Clone(w.Key), Value: bytes.Clone(w.Value)}
}
