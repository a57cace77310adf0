package commands

import (
	"example.com/terrace/part4-transactions-2pl/engine"
	"example.com/terrace/shared/lab/crashlab"
)

func init() {
	registerForCrashes(func(db *engine.DB, store *crashlab.Store) {
		store.Commits = append(store.Commits,
			batchCommit(db, "a batch", engine.WriteOptions{}),
			batchCommit(db, "an unsynced batch", engine.WriteOptions{NoSync: true}),
		)
	})
}

func batchCommit(db *engine.DB, name string, options engine.WriteOptions) crashlab.Commit {
	commit := func(fill func(crashlab.Writable) error) error {
		var batch engine.Batch
		if err := fill(writableBatch{&batch}); err != nil {
			return err
		}
		return db.Write(&batch, options)
	}
	return crashlab.Commit{Name: name, Unsynced: options.NoSync, Do: commit}
}

// writableBatch gives a Batch the methods of a transaction, which return errors.
type writableBatch struct{ batch *engine.Batch }

func (w writableBatch) Put(key, value []byte) error {
	w.batch.Put(key, value)
	return nil
}

func (w writableBatch) Delete(key []byte) error {
	w.batch.Delete(key)
	return nil
}
