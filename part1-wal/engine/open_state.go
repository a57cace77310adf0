package engine

import (
	"fmt"

	"example.com/terrace/part1-wal/engine/state"
)

// part says which part of the course this engine belongs to. STATE records it, so that
// an earlier part does not misread what a later one has written.
const part = 1

// readState reads the STATE file. If there is no database yet, the result says so.
func (d *directory) readState() (state.State, error) {
	saved, err := state.Read(d.fs, d.path, part)
	if err != nil {
		return state.State{}, err
	}
	if saved.IsNew() && d.readOnly {
		return state.State{}, fmt.Errorf("%w, and none is made when opening read-only", ErrNoDatabase)
	}
	return saved, nil
}

// writeState records in STATE how many bytes of each named file are durable.
func (d *directory) writeState(syncedSizes map[string]int64) error {
	return state.Write(d.fs, d.path, state.State{Part: part, Synced: syncedSizes})
}

// markAsOurs writes an empty STATE, which means "a new database is being made here".
// If we crash while making it, the next Open knows that the files it finds are ours.
func (d *directory) markAsOurs() error {
	return state.Write(d.fs, d.path, state.State{})
}
