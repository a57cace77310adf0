package engine

import (
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/state"
)

// part says which part of the course this engine belongs to. STATE records it, so that
// an earlier part does not misread what a later one has written.
const part = 4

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

// prepareStateForRecovery writes STATE before recovery writes any other file. In a new
// directory, that marks the directory as ours. In an old one, it forgets the manifest's size.
func (d *directory) prepareStateForRecovery(saved state.State) error {
	// STATE may have the old manifest's size. Recovery is about to write a new manifest,
	// which may be shorter. After a crash, the old size would make the new one look cut off.
	delete(saved.Synced, filename.Manifest)
	return state.Write(d.fs, d.path, saved)
}

// recordThisPart notes in STATE that this part has taken the directory over.
func (d *directory) recordThisPart(saved state.State) error {
	if saved.Part == part {
		return nil
	}
	// The old logs are in tables now, so their sizes no longer matter.
	return d.writeState(nil)
}
