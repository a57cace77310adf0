package commands

import (
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/crashlab"
)

func init() {
	registerForCrashes(func(db *engine.DB, store *crashlab.Store) {
		store.Chores = append(store.Chores,
			crashlab.Chore{Name: "Rotate", Do: db.Rotate},
			crashlab.Chore{Name: "Flush", Do: db.Flush},
		)
	})
}
