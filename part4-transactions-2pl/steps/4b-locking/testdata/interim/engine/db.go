package engine

import "example.com/terrace/part4-transactions-2pl/engine/lock"

func newDB(dir *directory, opts Options) *DB {
	db := &DB{opts: opts, dir: dir, trace: opts.Trace}
	db.status = &status{readOnly: opts.ReadOnly}
	db.counters = &counters{}
	db.tree = newTree(db.status, opts)
	db.tables = newTableStore(db)
	db.background = newBackground(db)
	db.commits = newCommitQueue(db.writeGroup)
	db.locks = lock.NewTransactionManager(0, nil)
	db.locks.Trace = db.trace.forLocks()
	return db
}
