package anomalies

import (
	"errors"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
)

var noIsolation = protocol{"no-isolation", "no isolation: each write goes straight to the database", func(b bench) func() commands.Txn {
	return func() commands.Txn { return newInPlace(b.DB) }
}}

// inPlace is a transaction in name only. It writes at once, for all to see,
// and to roll back it writes the old values again.
type inPlace struct {
	db   *engine.DB
	undo []func() error
}

func newInPlace(db *engine.DB) commands.Txn { return &inPlace{db: db} }

func (t *inPlace) ID() uint64                              { return 0 }
func (t *inPlace) Get(key []byte) ([]byte, error)          { return t.db.Get(key) }
func (t *inPlace) GetForUpdate(key []byte) ([]byte, error) { return t.db.Get(key) }
func (t *inPlace) Commit() error                           { return nil }

func (t *inPlace) Put(key, value []byte) error {
	return t.change(key, func() error { return t.db.Put(key, value) })
}

func (t *inPlace) Delete(key []byte) error {
	return t.change(key, func() error { return t.db.Delete(key) })
}

func (t *inPlace) change(key []byte, write func() error) error {
	switch old, err := t.db.Get(key); {
	case errors.Is(err, engine.ErrNotFound):
		t.undo = append(t.undo, func() error { return t.db.Delete(key) })
	case err != nil:
		return err
	default:
		t.undo = append(t.undo, func() error { return t.db.Put(key, old) })
	}
	return write()
}

func (t *inPlace) Rollback() {
	for _, undo := range slices.Backward(t.undo) {
		_ = undo() // a rollback that can fail is one more thing wrong with this design
	}
	t.undo = nil
}
