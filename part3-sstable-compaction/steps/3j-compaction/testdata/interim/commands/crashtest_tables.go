package commands

import (
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/crashlab"
)

func init() {
	registerForCrashes(func(db *engine.DB, store *crashlab.Store) {
		compactL1 := func() error {
			return db.CompactLevel(1)
		}
		store.Chores = append(store.Chores,
			crashlab.Chore{Name: "Rotate", Do: db.Rotate},
			crashlab.Chore{Name: "Flush", Do: db.Flush},
			crashlab.Chore{Name: "Compact", Do: db.Compact},
			crashlab.Chore{Name: "a compaction of L1", Do: compactL1},
		)
	})
}
