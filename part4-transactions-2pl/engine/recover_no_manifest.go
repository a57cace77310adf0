package engine

import (
	"errors"
	"fmt"
	"io/fs"

	"example.com/terrace/part4-transactions-2pl/engine/filename"
	"example.com/terrace/part4-transactions-2pl/engine/state"
	"example.com/terrace/part4-transactions-2pl/engine/version"
)

// hasManifest is false for a new database, and for one from part 1 or part 2.
func hasManifest(saved state.State) bool {
	return saved.Part >= 3
}

// historyWithoutManifest describes a database that has no tables yet.
func (d *directory) historyWithoutManifest(saved state.State) (version.History, error) {
	if err := d.checkManifestNameIsFree(); err != nil {
		return version.History{}, err
	}
	noTables := &version.Version{}
	if !saved.IsNew() {
		noTables.Log = 1 // Parts 1 and 2 keep all their data in log number 1.
	}
	return version.History{Latest: noTables, Previous: noTables}, nil
}

// checkManifestNameIsFree keeps our first manifest from replacing a file of the
// user's. A file that can be read as a manifest is ours: an interrupted Open left it.
func (d *directory) checkManifestNameIsFree() error {
	path := d.pathOf(filename.Manifest)
	file, err := d.fs.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	file.Close()

	_, err = version.ReadManifest(d.fs, path, 0)
	if errors.Is(err, ErrCorrupt) {
		return fmt.Errorf("the database needs the name %s, and another file has it; move the file elsewhere", path)
	}
	return err
}
