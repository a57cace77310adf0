package engine

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"example.com/terrace/part3-sstable-compaction/engine/corrupt"
	"example.com/terrace/part3-sstable-compaction/engine/filename"
	"example.com/terrace/part3-sstable-compaction/engine/record"
	"example.com/terrace/part3-sstable-compaction/engine/state"
	"example.com/terrace/part3-sstable-compaction/engine/version"
	"example.com/terrace/part3-sstable-compaction/engine/wal"
)

// A liveLog is a log whose writes are not yet in tables.
type liveLog struct {
	name   string
	synced int64 // how much of it is known to have been durable
}

// survey finds out what the directory holds, and checks that it is all there.
// It writes nothing.
func (db *DB) survey(found state.State) (manifest version.History, logs []liveLog, err error) {
	manifest, err = db.readManifest(found)
	if err != nil {
		return manifest, nil, err
	}
	names, err := db.opts.FS.List(db.dir)
	if err != nil {
		return manifest, nil, err
	}
	for _, name := range neededFiles(found, manifest.Latest) {
		_, present := slices.BinarySearch(names, name)
		if !present {
			return manifest, nil, corrupt.File(db.path(name), "the file is missing")
		}
	}

	var numbers []uint64
	for _, name := range names {
		n := filename.Number(name)
		if name == filename.Log(n) || name == filename.Table(n) {
			db.lastFile.Store(max(db.lastFile.Load(), n))
		}
		if name == filename.Log(n) && n >= manifest.Latest.Log {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	for _, n := range numbers {
		name := filename.Log(n)
		logs = append(logs, liveLog{name, found.Synced[name]})
	}
	return manifest, logs, db.checkLogs(logs)
}

func (db *DB) readManifest(found state.State) (version.History, error) {
	path := db.path(filename.Manifest)
	if found.Part >= 3 {
		return version.ReadManifest(db.opts.FS, path, found.Synced[filename.Manifest])
	}

	// A new database has no manifest, nor has one from part 1 or 2.
	noTables := &version.Version{}
	if !found.IsNew() {
		noTables.Log = 1
	}
	return version.History{Latest: noTables, Previous: noTables}, db.checkNameIsFree(path)
}

// checkNameIsFree keeps our first manifest from replacing somebody else's file.
// One that reads as a manifest is ours, from an Open that was interrupted.
func (db *DB) checkNameIsFree(path string) error {
	file, err := db.opts.FS.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	file.Close()
	_, err = version.ReadManifest(db.opts.FS, path, 0)
	if errors.Is(err, ErrCorrupt) {
		return fmt.Errorf("%s is not the database's, which needs that name; move the file elsewhere", path)
	}
	return err
}

func neededFiles(found state.State, v *version.Version) (names []string) {
	if v.Log != 0 {
		names = append(names, filename.Log(v.Log))
	}
	for name := range found.Synced {
		flushedSince := name != filename.Manifest && filename.Number(name) < v.Log
		if !flushedSince {
			names = append(names, name)
		}
	}
	for _, t := range v.All() {
		names = append(names, filename.Table(t.Number))
	}
	return names
}

// checkLogs reads the logs through. A log is synced before the next one gets
// its first byte, so only the last that has any bytes may be torn.
func (db *DB) checkLogs(logs []liveLog) error {
	var tornEarlier error
	for _, log := range logs {
		extent, err := db.replay(log, func(record.Write) error { return nil })
		switch {
		case err != nil:
			return err
		case tornEarlier != nil && extent != wal.Extent{}:
			return tornEarlier
		case extent.Torn > 0:
			tornEarlier = corrupt.At(db.path(log.name), extent.Intact, "a record is damaged, and a later log shows that it had been synced")
		}
	}
	return nil
}

// replay calls visit with each write of a log.
func (db *DB) replay(log liveLog, visit func(record.Write) error) (wal.Extent, error) {
	return wal.Replay(db.opts.FS, db.path(log.name), log.synced, func(r wal.Record) error {
		w, err := record.Decode(r.Payload)
		if err != nil {
			return corrupt.At(db.path(log.name), r.Offset, err.Error())
		}
		return visit(w)
	})
}
