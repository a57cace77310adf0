package commands

import (
	"context"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/crashlab"
)

func init() {
	registerForCrashes(func(db *engine.DB, store *crashlab.Store) {
		commit := func(fill func(crashlab.Writable) error) error {
			return db.UpdateOptimistic(context.Background(), func(txn *engine.OptimisticTxn) error {
				return fill(txn)
			})
		}
		store.Commits = append(store.Commits, crashlab.Commit{Name: "an optimistic transaction", Do: commit})
	})
}
