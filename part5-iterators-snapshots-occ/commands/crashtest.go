package commands

import (
	"context"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/vfs"
)

// Crashes is the engine as crashtest drives it, with every way that it has to
// reach the disk.
var Crashes = crashlab.Subject{Open: openForCrashes, ErrNotFound: engine.ErrNotFound, ErrCorrupt: engine.ErrCorrupt}

func openForCrashes(fsys vfs.FS, dir string, mode crashlab.Mode) (*crashlab.Store, error) {
	db, err := engine.Open(dir, &engine.Options{
		FS: fsys, NoSync: mode.NoSync, ReadOnly: mode.ReadOnly,
		MemtableSize: 500, TableSize: 60, MaxOpenTables: 4, ManualWork: true,
	})
	if err != nil {
		return nil, err
	}
	store := &crashlab.Store{DB: db}
	store.Chores = []crashlab.Chore{
		{Name: "Rotate", Do: db.Rotate},
		{Name: "Flush", Do: db.Flush},
		{Name: "Compact", Do: db.Compact},
		{Name: "a compaction of L1", Do: func() error { return db.CompactLevel(1) }},
		{Name: "Step", Do: func() error {
			_, err := db.Step()
			return err
		}},
	}
	store.Commits = []crashlab.Commit{
		batchCommit(db, "a batch", engine.WriteOptions{}),
		batchCommit(db, "an unsynced batch", engine.WriteOptions{NoSync: true}),
		{Name: "a locking transaction", Do: func(fill func(crashlab.Writable) error) error {
			return db.Update(context.Background(), func(txn *engine.LockingTxn) error { return fill(txn) })
		}},
		{Name: "an optimistic transaction", Do: func(fill func(crashlab.Writable) error) error {
			return db.UpdateOptimistic(context.Background(), func(txn *engine.OptimisticTxn) error { return fill(txn) })
		}},
	}
	store.Scan = func(visit func(key, value []byte)) error {
		it := db.NewIterator(nil, nil)
		for key, value := range it.All() {
			visit(key, value)
		}
		return it.Close()
	}
	return store, nil
}

func batchCommit(db *engine.DB, name string, o engine.WriteOptions) crashlab.Commit {
	return crashlab.Commit{Name: name, Unsynced: o.NoSync, Do: func(fill func(crashlab.Writable) error) error {
		var b batch
		if err := fill(&b); err != nil {
			return err
		}
		return db.Write(&b.Batch, o)
	}}
}

// batch gives a Batch the methods of a transaction.
type batch struct{ engine.Batch }

func (b *batch) Put(key, value []byte) error { b.Batch.Put(key, value); return nil }
func (b *batch) Delete(key []byte) error     { b.Batch.Delete(key); return nil }
