package anomalies

import "example.com/terrace/part5-iterators-snapshots-occ/engine"

// buffered keeps its writes to itself, and commits them as one batch. That
// makes it atomic, but it does nothing to keep other transactions away.
type buffered struct {
	db     *engine.DB
	batch  engine.Batch
	writes map[string][]byte // nil is a delete
}

func newBuffered(db *engine.DB) *buffered {
	return &buffered{db: db, writes: map[string][]byte{}}
}

func (t *buffered) ID() uint64 {
	return 0
}

func (t *buffered) Get(key []byte) ([]byte, error) {
	value, written := t.writes[string(key)]
	switch {
	case !written:
		return t.db.Get(key)
	case value == nil:
		return nil, engine.ErrNotFound
	default:
		return value, nil
	}
}

func (t *buffered) GetForUpdate(key []byte) ([]byte, error) {
	return t.Get(key)
}

func (t *buffered) Put(key, value []byte) error {
	t.batch.Put(key, value)
	t.writes[string(key)] = append([]byte{}, value...) // Even an empty value is not nil.
	return nil
}

func (t *buffered) Delete(key []byte) error {
	t.batch.Delete(key)
	t.writes[string(key)] = nil
	return nil
}

func (t *buffered) Commit() error {
	return t.db.Write(&t.batch, engine.WriteOptions{})
}

// Rollback has nothing to undo, since nothing has reached the database.
func (t *buffered) Rollback() {}
