package commands

import (
	"example.com/terrace/part3-sstable-compaction/engine"
	"example.com/terrace/shared/lab/crashlab"
	"example.com/terrace/shared/vfs"
)

// Crashes is the engine as crashtest drives it, with every way that it has to
// reach the disk.
var Crashes = crashlab.Subject{
	Open:        openForCrashes,
	ErrNotFound: engine.ErrNotFound,
	ErrCorrupt:  engine.ErrCorrupt,
}

func openForCrashes(fsys vfs.FS, dir string, mode crashlab.Mode) (*crashlab.Store, error) {
	db, err := engine.Open(dir, &engine.Options{
		FS:       fsys,
		NoSync:   mode.NoSync,
		ReadOnly: mode.ReadOnly,

		// With tiny sizes, a short workload reaches every kind of background work.
		MemtableSize:  500,
		TableSize:     60,
		MaxOpenTables: 4,
		ManualWork:    true,
	})
	if err != nil {
		return nil, err
	}
	store := &crashlab.Store{DB: db}
	for _, addOperations := range crashOperationSets {
		addOperations(db, store)
	}
	return store, nil
}

// A crashOperationSet gives the crash lab more to do than Put, Delete and Get.
type crashOperationSet func(db *engine.DB, store *crashlab.Store)

var crashOperationSets []crashOperationSet

// registerForCrashes is like register, for the crash lab's operations.
func registerForCrashes(set crashOperationSet) {
	crashOperationSets = append(crashOperationSets, set)
}
