package engine

// These methods let the tests reach the tree's costs from outside the package.

func (db *DB) InnerMemtableGarbage() int64        { return db.tree.costs.memtableGarbage.Load() }
func (db *DB) InnerAddMemtableGarbage(size int64) { db.tree.addMemtableGarbage(size) }
func (db *DB) InnerShouldEstimatePut()            { db.tree.shouldEstimatePut([]byte("a")) }
func (db *DB) InnerL0ReadCost() int64             { return db.tree.costs.l0ReadCost.Load() }
