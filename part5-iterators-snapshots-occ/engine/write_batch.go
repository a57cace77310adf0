package engine

import "example.com/terrace/part5-iterators-snapshots-occ/engine/record"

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
	err    error // why the first refused write was refused
}

// Put adds a put. If it is past a limit, DB.Write refuses the whole batch.
func (b *Batch) Put(key, value []byte) {
	b.add(record.Write{Kind: record.Put, Key: key, Value: value})
}

// Delete adds a delete.
func (b *Batch) Delete(key []byte) {
	b.add(record.Write{Kind: record.Delete, Key: key})
}

// add appends a copy of w, or notes in b.err why it cannot. Once there is an error, it does nothing.
func (b *Batch) add(w record.Write) {
	if b.err != nil {
		return
	}
	b.err = b.check(w)
	if b.err != nil {
		return
	}
	b.size += w.Size()
	b.writes = append(b.writes, w.Clone())
}

// check returns an error if w is past a limit, or would take the batch past one.
func (b *Batch) check(w record.Write) error {
	if err := checkWrite(w); err != nil {
		return err
	}
	return checkSize("batch", b.size+w.Size(), MaxBatchSize)
}

// Write applies a batch atomically: readers, and recovery, see all of it or
// none. It waits for locks as Put does, and leaves the batch as it was.
func (db *DB) Write(b *Batch, o WriteOptions) error {
	if b == nil {
		b = &Batch{}
	}
	if b.err != nil {
		return b.err
	}
	if len(b.writes) == 0 {
		return db.status.checkWritable()
	}
	return db.lockAndCommit(db.newCommit(b.writes, o))
}

// newCommit packs several writes into one log record.
func (db *DB) newCommit(writes []record.Write, o WriteOptions) *commit {
	noSync := db.opts.NoSync || o.NoSync
	return &commit{
		writes:  writes,
		payload: record.AppendTransaction(nil, writes),
		sync:    !noSync,
	}
}
