package anomalies

import (
	"errors"
	"slices"

	"example.com/terrace/part4-transactions-2pl/commands"
	"example.com/terrace/part4-transactions-2pl/engine"
)

var noIsolation = protocol{
	name:    "no-isolation",
	summary: "no isolation: each write goes straight to the database",
	setUp: func(h host) beginFunc {
		return func() commands.Txn { return &inPlace{db: h.DB} }
	},
}

// inPlace is a transaction in name only. It writes at once, for all to see,
// and to roll back it writes the old values again.
type inPlace struct {
	db      *engine.DB
	undoLog []undoRecord
}

// An undoRecord is what a key held before a write.
type undoRecord struct {
	key     []byte
	value   []byte
	existed bool
}

func (t *inPlace) ID() uint64                              { return 0 }
func (t *inPlace) Get(key []byte) ([]byte, error)          { return t.db.Get(key) }
func (t *inPlace) GetForUpdate(key []byte) ([]byte, error) { return t.db.Get(key) }
func (t *inPlace) Commit() error                           { return nil }

func (t *inPlace) Put(key, value []byte) error {
	if err := t.rememberOldValue(key); err != nil {
		return err
	}
	return t.db.Put(key, value)
}

func (t *inPlace) Delete(key []byte) error {
	if err := t.rememberOldValue(key); err != nil {
		return err
	}
	return t.db.Delete(key)
}

func (t *inPlace) rememberOldValue(key []byte) error {
	value, err := t.db.Get(key)
	if err != nil && !errors.Is(err, engine.ErrNotFound) {
		return err
	}
	t.undoLog = append(t.undoLog, undoRecord{key: key, value: value, existed: err == nil})
	return nil
}

// Rollback has to write, so it can fail, and nobody is told. That is one more
// thing wrong with this design.
func (t *inPlace) Rollback() {
	for _, old := range slices.Backward(t.undoLog) {
		if old.existed {
			_ = t.db.Put(old.key, old.value)
		} else {
			_ = t.db.Delete(old.key)
		}
	}
	t.undoLog = nil
}
