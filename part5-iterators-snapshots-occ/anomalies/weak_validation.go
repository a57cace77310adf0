package anomalies

import (
	"fmt"
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/shared/shell"
)

// These exhibits read from a snapshot, as the engine's OCC does, and each
// validates less than the engine when it commits.
var (
	noValidation = protocol{
		name:    "no-validation",
		summary: "a snapshot to read from, and no check at all",
		setUp:   validates(noKeys),
	}
	snapshotIsolation = protocol{
		name:    "snapshot-isolation",
		summary: "snapshot isolation: the commit checks only the keys that it writes",
		level:   "Repeatable read",
		setUp:   validates(writeSet),
	}
	pointValidation = protocol{
		name:    "point-validation",
		summary: "point validation: the commit checks the keys that were read, but no ranges",
		setUp:   validates(readSet),
	}
)

// A keySet picks the keys that a commit validates.
type keySet func(*validating) []string

func noKeys(*validating) []string     { return nil }
func writeSet(t *validating) []string { return slices.Sorted(maps.Keys(t.writes)) }
func readSet(t *validating) []string  { return t.reads }

func validates(keys keySet) func(host) beginFunc {
	return func(h host) beginFunc {
		return func() commands.Txn { return newValidating(h.DB, keys) }
	}
}

// validating reads from a snapshot, and commits only if certain keys have not
// changed since it was taken.
type validating struct {
	*buffered
	snapshot       *engine.Snapshot
	reads          []string
	keysToValidate keySet
}

func newValidating(db *engine.DB, keys keySet) *validating {
	return &validating{buffered: newBuffered(db), snapshot: db.GetSnapshot(), keysToValidate: keys}
}

func (t *validating) Get(key []byte) ([]byte, error) {
	if _, written := t.writes[string(key)]; written {
		return t.buffered.Get(key)
	}
	t.reads = append(t.reads, string(key))
	return t.snapshot.Get(key)
}

func (t *validating) GetForUpdate(key []byte) ([]byte, error) {
	return t.Get(key)
}

// Scan notes the keys that it finds, but not the gaps between them.
func (t *validating) Scan(lower, upper []byte) ([]shell.Row, error) {
	rows, err := t.scanOver(t.snapshot, lower, upper)
	for _, row := range rows {
		t.reads = append(t.reads, row.Key)
	}
	return rows, err
}

func (t *validating) Commit() error {
	defer t.snapshot.Release()
	if len(t.writes) == 0 {
		return nil
	}

	for _, key := range t.keysToValidate(t) {
		stamp, err := stampOf(t.db, key)
		if err != nil {
			return err
		}
		if stamp > t.snapshot.Seq() {
			return fmt.Errorf("%w: key %q has changed", engine.ErrConflict, key)
		}
	}
	return t.buffered.Commit()
}

func (t *validating) Rollback() {
	t.snapshot.Release()
}
