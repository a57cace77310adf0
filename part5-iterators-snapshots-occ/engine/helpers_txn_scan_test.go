package engine_test

import "example.com/terrace/part5-iterators-snapshots-occ/engine"

// A transaction is either kind: locking (2PL) or optimistic (OCC).
type transaction interface {
	readWriter
	iterable
	Commit() error
	Rollback()
}

// A txnKind lets one test run on both kinds of transaction.
type txnKind struct {
	name  string
	begin func(db *testDB) transaction
	// update calls Update or UpdateOptimistic.
	update func(db *testDB, fn func(transaction) error) error
}

var txnKinds = []txnKind{
	{
		name: "locking",
		begin: func(db *testDB) transaction {
			return db.Begin()
		},
		update: func(db *testDB, fn func(transaction) error) error {
			return db.Update(db.t.Context(), func(txn *engine.LockingTxn) error {
				return fn(txn)
			})
		},
	},
	{
		name: "optimistic",
		begin: func(db *testDB) transaction {
			return db.BeginOptimistic()
		},
		update: func(db *testDB, fn func(transaction) error) error {
			return db.UpdateOptimistic(db.t.Context(), func(txn *engine.OptimisticTxn) error {
				return fn(txn)
			})
		},
	},
}
