package anomalies

import (
	"fmt"
	"maps"
	"slices"

	"example.com/terrace/part5-iterators-snapshots-occ/commands"
	"example.com/terrace/part5-iterators-snapshots-occ/engine"
	"example.com/terrace/part5-iterators-snapshots-occ/engine/keys"
	"example.com/terrace/shared/shell"
)

var optimistic = protocol{"optimistic", "the engine, optimistic", func(b bench) func() commands.Txn { return b.BeginOptimistic }}

// These exhibits read from a snapshot, as the engine does, and each checks
// less than the engine when it commits.
var (
	noValidation = protocol{"no-validation", "a snapshot to read from, and no check at all",
		validatedBy(func(*validating) error { return nil })}
	snapshotIsolation = protocol{"snapshot-isolation", "snapshot isolation: the commit checks only the keys that it writes",
		validatedBy(func(t *validating) error { return t.unchanged(slices.Sorted(maps.Keys(t.writes))) })}
	pointValidation = protocol{"point-validation", "point validation: the commit checks the keys that were read, but no ranges",
		validatedBy(func(t *validating) error { return t.unchanged(t.reads) })}
)

func validatedBy(validate func(*validating) error) func(bench) func() commands.Txn {
	return func(b bench) func() commands.Txn {
		return func() commands.Txn { return newValidating(b.DB, validate) }
	}
}

type validating struct {
	*buffered
	snapshot *engine.Snapshot
	reads    []string
	validate func(*validating) error
}

func newValidating(db *engine.DB, validate func(*validating) error) *validating {
	return &validating{buffered: &buffered{db: db, writes: map[string][]byte{}}, snapshot: db.GetSnapshot(), validate: validate}
}

func (t *validating) Get(key []byte) ([]byte, error) {
	if _, written := t.writes[string(key)]; written {
		return t.buffered.Get(key)
	}
	t.reads = append(t.reads, string(key))
	return t.snapshot.Get(key)
}

func (t *validating) GetForUpdate(key []byte) ([]byte, error) { return t.Get(key) }

func (t *validating) Scan(lower, upper []byte) ([]shell.Row, error) {
	rows, err := t.scanOver(t.snapshot, lower, upper)
	for _, row := range rows {
		t.reads = append(t.reads, row.Key)
	}
	return rows, err
}

func (t *validating) Commit() error {
	defer t.Rollback()
	if len(t.writes) == 0 {
		return nil
	}
	if err := t.validate(t); err != nil {
		return err
	}
	return t.buffered.Commit()
}

func (t *validating) Rollback() { t.snapshot.Release() }

// unchanged gives a conflict if one of the keys was written after the snapshot.
func (t *validating) unchanged(keys []string) error {
	for _, key := range keys {
		seq, err := stamp(t.db.Explain([]byte(key)))
		if err != nil {
			return err
		}
		if seq > t.snapshot.Seq() {
			return fmt.Errorf("%w: key %q has changed", engine.ErrConflict, key)
		}
	}
	return nil
}

// stamp is the sequence number of the version that a read found, or zero.
func stamp(probes []engine.Probe, err error) (keys.Seq, error) {
	if err != nil {
		return 0, err
	}
	return probes[len(probes)-1].Entry.Key.Seq(), nil
}
