package engine

import "sync/atomic"

// These methods let the tests reach the tree's costs from outside the package.

func (db *DB) InnerMemtableGarbage() int64                  { return db.tree.costs.memtableGarbage.Load() }
func (db *DB) InnerAddMemtableGarbage(size int64)           { db.tree.addMemtableGarbage(size) }
func (db *DB) InnerAddCost(total *atomic.Int64, cost int64) { db.tree.addCost(total, cost) }
func (db *DB) InnerShouldEstimatePut(key string) bool       { return db.tree.shouldEstimatePut([]byte(key)) }
func (db *DB) InnerL0ReadCost() int64                       { return db.tree.costs.l0ReadCost.Load() }
func (db *DB) InnerSetL0ReadCost(cost int64)                { db.tree.costs.l0ReadCost.Store(cost) }
func (db *DB) InnerHidesTooMuch() bool                      { return db.tree.isTrueNow(db.tree.memtableHidesTooMuch) }
