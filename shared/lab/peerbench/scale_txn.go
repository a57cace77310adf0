package main

import (
	"errors"

	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

// A terraceTxn is one of Terrace's transactions, of either kind.
type terraceTxn interface {
	txn
	NewIterator(lower, upper []byte) *engine.DBIter
	Commit() error
	Rollback()
}

func begin(db *engine.DB, kind txnKind) terraceTxn {
	if kind == optimistic {
		return db.BeginOptimistic()
	}
	return db.Begin()
}

// title returns the kind as it stands at the start of a row.
func (kind txnKind) title() string {
	if kind == optimistic {
		return "Optimistic"
	}
	return "Locking"
}

// An access is one thing that a transaction does to entry i.
type access func(tx terraceTxn, i int) error

// readEntry reads an entry, which need not exist.
func readEntry(tx terraceTxn, i int) error {
	var buf keyBuffer
	_, err := tx.Get(buf.storedKey(i))
	if errors.Is(err, engine.ErrNotFound) {
		return nil
	}
	return err
}

func writeEmptyValue(tx terraceTxn, i int) error {
	var buf keyBuffer
	return tx.Put(buf.storedKey(i), nil)
}

func readAndWriteEntry(tx terraceTxn, i int) error {
	var buf keyBuffer
	key := buf.storedKey(i)
	if _, err := tx.Get(key); err != nil {
		return err
	}
	return tx.Put(key, valueOf(i, valueSize))
}

// scanEntry scans a range that holds one entry, and touches no other entry's range.
func scanEntry(tx terraceTxn, i int) error {
	var lower, upper keyBuffer
	it := tx.NewIterator(lower.storedKey(i), upper.absentKey(i))
	it.First()
	return it.Close()
}
