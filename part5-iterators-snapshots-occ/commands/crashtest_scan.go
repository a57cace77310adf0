package commands

import (
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/lab/crashlab"
)

func init() {
	registerForCrashes(func(db *engine.DB, store *crashlab.Store) {
		store.Scan = func(visit func(key, value []byte)) error {
			it := db.NewIterator(nil, nil)
			for key, value := range it.All() {
				visit(key, value)
			}
			return it.Close()
		}
	})
}
