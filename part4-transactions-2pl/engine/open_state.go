package engine

import (
	"fmt"

	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/state"
)

// part is this engine's chapter in the course. STATE records it, so that an
// earlier chapter's engine does not misread what a later one has written.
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

// prepareStateForRecovery writes the saved STATE back, without the manifest's size.
// Recovery is about to write a new manifest. If that is shorter, and we then crash,
// the old size would make it look corrupt.
//
// In a new directory this writes the first STATE, which marks the directory as ours.
func (d *directory) prepareStateForRecovery(saved state.State) error {
	delete(saved.Synced, filename.Manifest)
	return state.Write(d.fs, d.path, saved)
}

// recordThisPart notes in STATE that this chapter's engine has taken the directory over.
func (d *directory) recordThisPart(saved state.State) error {
	if saved.Part == part {
		return nil
	}
	// There are no sizes to keep. The old logs are in tables now, and the new one is empty.
	return d.writeState(nil)
}
